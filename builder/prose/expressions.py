"""`{{ }}`: Jinja expressions over a page's public names, in a sandbox."""

import math
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, UndefinedError, nodes
from jinja2.environment import Template
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from builder.errors import suggest
from builder.figures.baked import Baked
from builder.prose import numbers
from builder.prose.ledger import ProseError
from builder.prose.placing import Placed
from builder.sources import limits

_NUMBER_FILTERS = {"fixed": numbers.fixed, "percent": numbers.percent, "commas": numbers.commas}
# Nearly every expression has this form, and compiling one costs as much as rendering five paragraphs.
_LOOK_UP = re.compile(r"(\w+)((?:\.[^\W\d]\w*)*)(?: *\| *(fixed|percent|commas)(?:\(([0-9]+)\))?)?")
_LONGEST_RESULT = 10_000


class Expressions:
    """Evaluates the expressions of one page."""

    def __init__(self, baked: Baked | None, blocks: dict[str, Placed]) -> None:
        self._baked = baked
        self._values: dict[str, Any] = {**(baked.values if baked else {}), **blocks}
        self._checked: dict[str, Any] = {}

    def value(self, source: str) -> str | Placed:
        """The result as text, or the figure that the expression names."""
        source = source.strip()
        try:
            if len(source) > limits.EXPRESSION_CHARACTERS:
                limit = f"{limits.EXPRESSION_CHARACTERS:,} characters"
                raise ProseError(f"is over the limit of {limit}. Compute it in figures.py.")
            result = self._evaluate(source)
            text = _show(result).encode().decode()  # Refuses half a surrogate pair, which no page can hold.
            return result if isinstance(result, Placed) else text
        except (ProseError, UndefinedError) as fault:
            reason = str(fault)
        except TemplateSyntaxError as fault:
            cause = str(fault.message).rstrip(".").replace("'end of template'", "end")
            reason = f"is not a valid expression: {cause}. Correct it, or write `\\{{{{` for plain braces."
        except Exception as fault:  # An expression can fail in any way that Python can.
            reason = f"failed with {type(fault).__name__}: {fault}. Correct it, or compute it in figures.py."
        raise ProseError(f"The expression `{' '.join(source[:80].split())}` {reason}")

    def _evaluate(self, source: str) -> object:
        match = _LOOK_UP.fullmatch(source)
        if match and match[1] in self._values:
            result = self._look_up(match[1])
            for attribute in match[2].split(".")[1:]:
                result = _sandbox().getattr(result, attribute)
            places = [int(match[4])] if match[4] else []
            return _NUMBER_FILTERS[match[3]](result, *places) if match[3] else result
        template, names = _compile(source)
        return vars(template.make_module({name: self._look_up(name) for name in names}))["result"]

    def _look_up(self, name: str) -> Any:
        if name not in self._values:
            return StrictUndefined(self._why_missing(name))
        if name not in self._checked:
            self._checked[name] = _finite(self._values[name])
        return self._checked[name]

    def _why_missing(self, name: str) -> str:
        if self._baked is None:
            return (
                f"uses `{name}`, but this page has no figures.py. Put one beside the page's index.md, "
                "or write `\\{{` for plain braces."
            )
        if name in self._baked.unavailable:
            return f"cannot use `{name}`: {self._baked.unavailable[name]}"
        hint = suggest(name, self._values, "names")
        return f"uses `{name}`, which is not a public name in figures.py. {hint}"


def _finite(value: object) -> object:
    """The value with each NaN and infinity made an error to use, so that none decides a comparison."""
    if isinstance(value, float) and not math.isfinite(value):
        return StrictUndefined(f"uses a value that {numbers.NOT_FINITE}")
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return [*map(_finite, value)] if isinstance(value, list | tuple) else value


def _show(value: object) -> str:
    if isinstance(value, str | bool | Undefined | Placed):
        return str(value)
    if isinstance(value, int | float):
        return numbers.plain(value)
    if isinstance(value, dict):
        raise ProseError(f"is a dict. Pick one entry. {suggest('', map(str, value), 'keys')}")
    if isinstance(value, Iterable):
        raise ProseError('is a list. Pick one item with `[0]`, or show them all with `| join(", ")`.')
    raise ProseError(f"is {'None' if value is None else 'a function'}. Prose can show only numbers and text.")


def _join(values: Iterable[object], separator: str = "") -> str:
    return separator.join(map(_show, values))


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A dict's keys come before its methods, so `d.items` can be data."""
        if isinstance(obj, dict) and (
            attribute in obj or attribute not in ("keys", "values", "items", "get")
        ):
            return self.getitem(obj, attribute)
        if isinstance(obj, Placed) and attribute not in ("number", "id", "at"):
            return StrictUndefined(f"asks a figure for `{attribute}`. It has `number`, `id` and `at(...)`.")
        if not isinstance(obj, Undefined) and not hasattr(obj, attribute):
            return StrictUndefined(f"asks a {type(obj).__name__} for `{attribute}`, which it does not have.")
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, dict):
            for key in (argument, str(argument)):
                if key in obj:
                    return obj[key]
            return StrictUndefined(
                f"has no key `{argument}`. {suggest(str(argument), map(str, obj), 'keys')}"
            )
        if isinstance(argument, str):
            return self.getattr(obj, argument)
        try:
            return obj[argument]
        except IndexError:
            return StrictUndefined(f"asks for item {argument} of {len(obj)}. Items count from 0.")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        size = 0
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            size = left.bit_length() * right
        for sequence, count in ((left, right), (right, left)):
            if isinstance(sequence, str | list | tuple) and isinstance(count, int):
                size = len(sequence) * count
        if size > _LONGEST_RESULT:
            raise ProseError("is too large to show. Compute it in figures.py.")
        return super().call_binop(context, operator, left, right)


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=StrictUndefined, optimized=False)
    sandbox.filters.update(_NUMBER_FILTERS, join=_join, string=_show)
    del sandbox.filters["random"]  # Two builds must give the same page.
    return sandbox


class _ConcatAsJoin(NodeTransformer):
    """Makes `~` show numbers as everything else does."""

    def visit_Concat(self, node: nodes.Concat) -> nodes.Filter:
        return nodes.Filter(nodes.List([*map(self.visit, node.nodes)]), "join", [], [], None, None, lineno=1)


class _Parser(Parser):
    def parse_pow(self) -> nodes.Expr:
        """As in Python and on paper, `-x**2` is `-(x**2)` and `a**b**c` is `a**(b**c)`. Jinja differs."""
        is_signed = self.stream.current.type == "sub"
        base = self.parse_unary()
        if not self.stream.skip_if("pow"):
            return base
        if is_signed and isinstance(base, nodes.Neg):
            return nodes.Neg(nodes.Pow(base.node, self.parse_pow(), lineno=1), lineno=1)
        return nodes.Pow(base, self.parse_pow(), lineno=1)


@lru_cache(maxsize=1024)
def _compile(source: str) -> tuple[Template, set[str]]:
    parser = _Parser(_sandbox(), source, state="variable")
    expression = _ConcatAsJoin().visit(parser.parse_expression())
    if not parser.stream.eos:
        parser.fail(f"unexpected `{parser.stream.current.value}`")
    tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), expression, lineno=1)], lineno=1)
    for node in tree.find_all(nodes.Filter):
        if node.name not in _sandbox().filters:
            hint = suggest(node.name, _sandbox().filters, "filters")
            raise ProseError(f"uses the unknown filter `{node.name}`. {hint}")
    names = {node.name for node in tree.find_all(nodes.Name) if node.ctx == "load"}
    return _sandbox().from_string(tree.set_environment(_sandbox())), names  # type: ignore[arg-type]
