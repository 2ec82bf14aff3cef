"""Join ES modules into one classic script, because browsers refuse modules on file://."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path

from builder.errors import error, suggest
from builder.sources.files import read_text

_IMPORT = re.compile(r"""^import\s*\{([^}]*)\}\s*from\s*["'](\.[^"']*)["'];?""", re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b", re.MULTILINE)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


def bundle(
    entry: str, locate: Callable[[str], Path], check: Callable[[str, Path], None] | None = None
) -> str:
    """A JavaScript expression that runs `entry` and gives its exports.

    `locate` finds a module's file. `check` is given the code of each, as it will run.
    """
    exported: dict[str, list[str]] = {}
    variables: dict[str, str] = {}
    definitions: list[str] = []

    def include(name: str, importers: tuple[str, ...]) -> str:
        if name in variables:
            return variables[name]
        file = locate(name)
        source = read_text(file)

        def link(match: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            line = source.count("\n", 0, match.start()) + 1
            if not locate(target).is_file():
                raise error(f"There is no module {match[2]}. Correct the path.", file, line)
            if target in (*importers, name):
                raise error(f"{match[2]} imports this module in turn. Move what both need out.", file, line)
            names = re.sub(r"\s+as\s+", ": ", match[1])
            variable = include(target, (*importers, name))
            for wanted in set(re.findall(r"(?:^|,)\s*([\w$]+)", names)) - set(exported[target]):
                remedy = suggest(wanted, exported[target], "exports")
                raise error(f"{match[2]} does not export `{wanted}`. {remedy}", file, line)
            return f"const {{{names}}} = {variable};"

        exports = exported[name] = [match[2] for match in _EXPORT.finditer(source)]
        body = _EXPORT.sub(r"\1", _IMPORT.sub(link, source))
        if other := _OTHER_FORM.search(body):
            raise error(
                'Write imports as `import { a, b } from "./file.js"`, and put `export` '
                "directly before `function`, `const` or `class`.",
                file,
                body.count("\n", 0, other.start()) + 1,
            )
        if check:
            check(body, file)
        variables[name] = f"module${len(variables)}"
        body = _DOC_COMMENT.sub("", body)
        definitions.append(
            f"const {variables[name]} = (() => {{\n{body}\nreturn {{{', '.join(exports)}}};\n}})();"
        )
        return variables[name]

    result = include(entry, ())
    return '(() => {\n"use strict";\n' + "\n".join(definitions) + f"\nreturn {result};\n}})()"
