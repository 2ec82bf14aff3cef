"""YAML settings read as typed: `title: 1.10` is the text "1.10", and every value knows its line."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from builder.errors import BuildError, Problem, error, suggest
from builder.sources import limits

if TYPE_CHECKING:
    import yaml

Kind = Literal["text", "number", "list", "switch", "names"]
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_BEFORE_VALUE = r"(?m)^[ \xa0-]*+(?:\w++[ \xa0]*+:[ \xa0]*+)?"
_CUT_SHORT = re.compile(r" +#\w")


class Field(NamedTuple):
    """Text, a float, a boolean, or a list of text fields."""

    value: Any
    line: int


def read_fields(
    text: str, file: Path, kinds: Mapping[str, Kind] | None, foreign: list[str] | None = None
) -> dict[str, Field]:
    """Read `key: value` settings, leaving out empty ones. Without `kinds`, any key holds text.

    A key that is unlike any of `kinds` is added to `foreign`, if that is given, and is otherwise an error.
    """
    if len(text) > limits.SETTINGS_CHARACTERS:
        limit = f"{limits.SETTINGS_CHARACTERS:,} characters"
        raise error(f"These settings are over the limit of {limit}. Shorten them.", file, _first_line(text))
    if "\xa0" in text:  # Pasted text has no-break spaces where YAML needs plain ones.
        text = re.sub(_BEFORE_VALUE, lambda match: match[0].replace("\xa0", " "), text)
    fields: dict[str, Field] = {}
    problems = []
    seen = set()
    for key, line, read in _yaml_entries(text, file):
        if kinds and foreign is not None and not _is_like(key, kinds):
            foreign.append(key)
            continue
        field = Field(read(kinds is not None and kinds.get(key) == "names"), line)
        try:
            if kinds and key not in kinds:
                raise ValueError(f"Unknown key `{key}`. {suggest(key, kinds, 'keys')}")
            if key in seen:
                raise ValueError(f"`{key}` is set twice. Remove one.")
            seen.add(key)
            if field.value != "":
                fields[key] = Field(_convert(key, field, kinds[key] if kinds else "text"), field.line)
        except ValueError as fault:
            problems.append(Problem(str(fault), file, field.line))
    if problems:
        raise BuildError(problems)
    return fields


def _is_like(key: str, known: Collection[str]) -> bool:
    if key in known:
        return True
    from difflib import get_close_matches

    return any(abs(len(key) - len(near)) < 2 for near in get_close_matches(key.lower(), known, cutoff=0.8))


def _first_line(text: str) -> int:
    return 1 + len(text) - len(text.lstrip("\n"))


def _convert(key: str, field: Field, kind: Kind) -> Any:
    if kind == "names":
        return ", ".join(item.value for item in field.value if item.value)
    if kind == "list":
        items = field.value if isinstance(field.value, list) else [field]
        if not all(isinstance(item.value, str) and item.value for item in items):
            raise ValueError(f"`{key}` must be a list of plain text, such as `{key}: [one, two]`.")
        return items
    if not isinstance(field.value, str):
        remedy = "Put it in quotes." if kind == "text" else "Take the brackets off."
        raise ValueError(f"`{key}` must be a single value, not a list or a mapping. {remedy}")
    if kind == "text":
        return field.value
    if kind == "switch":
        if field.value.lower() not in _SWITCHES:
            raise ValueError(f"`{key}` must be true or false, not `{field.value}`.")
        return _SWITCHES[field.value.lower()]
    try:
        number = float(field.value)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"`{key}` must be a number such as 3 or 2.5, not `{field.value}`.")
    return number


def _yaml_entries(text: str, file: Path) -> list[tuple[str, int, Callable[[bool], Any]]]:
    """Each key, its line, and a function that reads its value, as names or not."""
    import yaml

    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as fault:
        mark = fault.context_mark if "scanning" in (fault.context or "") else fault.problem_mark
        raise error(
            f"This is not valid YAML: {fault.problem}. Write `key: value`, indent with spaces, and put "
            "quotes around a value that holds `: ` or starts with a symbol.",
            file,
            1 + (mark.line if mark else 0),
        ) from None
    except yaml.reader.ReaderError as fault:
        line = 1 + text.count("\n", 0, fault.position)
        raise error("This line holds a control character. Remove it.", file, line) from None
    except RecursionError:
        raise error(
            "These settings are nested too deeply. Write `key: value`.", file, _first_line(text)
        ) from None
    if root is None:
        return []
    if not isinstance(root, yaml.MappingNode):
        message = "Write each setting as `key: value`, with a space after the colon."
        raise error(message, file, 1 + root.start_mark.line)

    def scalar(node: "yaml.Node") -> Field:
        line = 1 + node.start_mark.line
        if not isinstance(node, yaml.ScalarNode):
            return Field(None, line)
        if not node.style and _CUT_SHORT.match(text, node.end_mark.index):
            message = "YAML ends the value at `#`. Quote the value, or start a comment with `# `."
            raise error(message, file, line)
        return Field(node.value.strip(), line)

    def name(node: "yaml.Node") -> Field:
        named = (text for key, text in node.value if key.value == "name")
        return scalar(next(named, node) if isinstance(node, yaml.MappingNode) else node)

    def value(node: "yaml.Node", are_names: bool) -> Any:
        if isinstance(node, yaml.SequenceNode):
            return [*map(name if are_names else scalar, node.value)]
        return [name(node)] if are_names else scalar(node).value

    return [(str(scalar(key).value), scalar(key).line, partial(value, node)) for key, node in root.value]
