import pytest

from builder.errors import BuildError
from builder.sources.scripts import bundle


def bundled(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_bytes(source if isinstance(source, bytes) else source.encode())
    return bundle("main.js", folder.joinpath)


def test_a_module_imported_twice_is_included_once(tmp_path):
    uses = 'import { one as first } from "./shared.js";\r\n'
    script = bundled(
        tmp_path,
        main=f'\ufeff{uses}import {{ two }} from "./other.js";\nexport const three = first + two;',
        other=f"{uses}export const two = first * 2;",
        shared="export const one = 1;",
    )
    assert script.count("const one = 1") == 1
    assert "import" not in script


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('\nimport { a } from "./gone.js";', "main.js:2: There is no module ./gone.js"),
        ('import { a } from "./main.js";', "main.js:1: ./main.js imports this module in turn"),
        ("\n\nexport default 1;", "main.js:3: Write imports as"),
        ("// é".encode("cp1252"), "main.js:1: This file is not UTF-8"),
    ],
)
def test_what_cannot_be_joined_is_explained(tmp_path, source, message):
    with pytest.raises(BuildError, match=message):
        bundled(tmp_path, main=source)
