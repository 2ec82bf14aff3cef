"""Join ES modules into one classic script, because browsers refuse modules on file://."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path

from builder.errors import error

_IMPORT = re.compile(r"""^import\s*\{([^}]*)\}\s*from\s*["'](\.[^"']*)["'];?""", re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b", re.MULTILINE)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


def bundle(entry: str, locate: Callable[[str], Path]) -> str:
    """A JavaScript expression that runs `entry` and gives its exports. `locate` finds a module's file."""
    variables: dict[str, str] = {}
    definitions: list[str] = []

    def include(name: str, importers: tuple[str, ...]) -> str:
        if name in variables:
            return variables[name]
        file = locate(name)
        try:
            source = file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise error("This file is not UTF-8. Save it as UTF-8.", file) from None

        def link(match: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            line = source.count("\n", 0, match.start()) + 1
            if not locate(target).is_file():
                raise error(f"There is no module {match[2]}. Correct the path.", file, line)
            if target in (*importers, name):
                raise error(f"{match[2]} imports this module in turn. Move what both need out.", file, line)
            names = re.sub(r"\s+as\s+", ": ", match[1])
            return f"const {{{names}}} = {include(target, (*importers, name))};"

        exports = [match[2] for match in _EXPORT.finditer(source)]
        body = _EXPORT.sub(r"\1", _IMPORT.sub(link, source))
        if other := _OTHER_FORM.search(body):
            raise error(
                'Write imports as `import { a, b } from "./file.js"`, and put `export` '
                "directly before `function`, `const` or `class`.",
                file,
                body.count("\n", 0, other.start()) + 1,
            )
        variables[name] = f"module${len(variables)}"
        body = _DOC_COMMENT.sub("", body)
        definitions.append(
            f"const {variables[name]} = (() => {{\n{body}\nreturn {{{', '.join(exports)}}};\n}})();"
        )
        return variables[name]

    result = include(entry, ())
    return '(() => {\n"use strict";\n' + "\n".join(definitions) + f"\nreturn {result};\n}})()"
