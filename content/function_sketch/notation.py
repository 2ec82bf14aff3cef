"""Formulas as trees, and how each operation is written as plain text and as MathML."""

import ast
from collections.abc import Iterator
from typing import Any, TypeAlias

from .families import FAMILIES, Family

Tree: TypeAlias = "str | float | list[Any]"
"""A letter, a number, or an operation's name followed by its operands."""

PHASES = ("p", "q")
_OPERATORS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide", ast.Pow: "power"}


def _fenced(inside: str, left: str = "(", right: str = ")") -> str:
    fence = '<mo stretchy="false" lspace="0" rspace="0">{}</mo>'.format
    return f"<mrow>{fence(left)}{inside}{fence(right)}</mrow>"


def _named(name: str, shown: str | None = None, operands: tuple[str, ...] = ("{0}",)) -> tuple[str, str]:
    brackets = _fenced("<mo>,</mo>".join(operands))
    return f"{name}({', '.join(operands)})", f'<mrow class="named"><mi>{shown or name}</mi>{brackets}</mrow>'


# Operation: (text, MathML).
NOTATION = {
    "equation": ("y = {0}", '<math displaystyle="true"><mi>y</mi><mo>=</mo>{0}</math>'),
    # MathML never wraps, so a long sum is set as one element a term.
    "breakable": ("{0}", '{0}</math><wbr/><math displaystyle="true">'),
    "add": ("{0} + {1}", '{0}<mo form="infix">+</mo>{1}'),
    "subtract": ("{0} - {1}", '{0}<mo form="infix">−</mo>{1}'),
    "negate": ("-{0}", '<mo form="prefix">−</mo>{0}'),
    "multiply": ("{0}*{1}", "{0}{1}"),
    "divide": ("{0}/{1}", "<mfrac><mrow>{0}</mrow><mrow>{1}</mrow></mfrac>"),
    "power": ("{0}^{1}", "<msup><mrow>{0}</mrow><mrow>{1}</mrow></msup>"),
    "group": ("({0})", _fenced("{0}")),
    "exp": ("exp({0})", "<msup><mi>e</mi><mrow>{0}</mrow></msup>"),
    "sqrt": ("sqrt({0})", "<msqrt>{0}</msqrt>"),
    "cbrt": ("cbrt({0})", "<mroot><mrow>{0}</mrow><mn>3</mn></mroot>"),
    "abs": ("abs({0})", _fenced("{0}", "|", "|")),
    "floor": ("floor({0})", _fenced("{0}", "⌊", "⌋")),
    "asin": _named("asin", "arcsin"),
    "atan": _named("atan", "arctan"),
    **{name: _named(name) for name in ("sin", "tan", "cosh", "ln", "sign")},
    **{name: _named(name, operands=("{0}", "{1}")) for name in ("min", "max", "mod")},
}


def parse(node: ast.expr) -> Tree:
    """A formula's tree. A bare x is counted from `m`, a round number near the sketch."""
    match node:
        case ast.BinOp(ast.Name("x"), ast.Sub(), ast.Name(place)):
            return ["subtract", "x", place]
        case ast.Name("x"):
            return ["subtract", "x", "m"]
        case ast.Name(letter):
            return letter
        case ast.Constant(int(number)):
            return number
        case ast.UnaryOp(ast.USub(), operand):
            return ["negate", parse(operand)]
        case ast.BinOp(left, operator, right):
            return [_OPERATORS[type(operator)], parse(left), parse(right)]
        case ast.Call(ast.Name(name), operands) if name in NOTATION:
            return [name, *map(parse, operands)]
    raise ValueError(
        f"A family's formula cannot hold {ast.unparse(node)}. Use one of: {', '.join(NOTATION)}."
    )


def _letters(tree: Tree) -> Iterator[str]:
    if isinstance(tree, list):
        for operand in tree[1:]:
            yield from _letters(operand)
    elif isinstance(tree, str) and tree not in ("x", "m"):
        yield tree


def _terms(tree: Tree) -> list[Tree]:
    return [*_terms(tree[1]), tree[2]] if isinstance(tree, list) and tree[0] == "add" else [tree]


def describe(family: Family) -> dict[str, Any]:
    """A family as the browser's search takes it."""
    tree = parse(ast.parse(family.formula, mode="eval").body)
    terms = [
        {
            "tree": term,
            "coefficient": next(_letters(term)),
            "phase": next((letter for letter in _letters(term) if letter in PHASES), None),
        }
        for term in _terms(tree)
    ]
    curved = [term["coefficient"] for term in terms[:-1]]
    return {
        "name": family.name,
        "size": len(set(_letters(tree))),
        "terms": terms,
        "essential": curved[:1] if family.kind == "Polynomial" else curved,
        "grids": [{"letter": letter, **grid._asdict()} for letter, grid in family.grids.items()],
    }


def catalogue() -> dict[str, Any]:
    """Everything that the browser knows about functions."""
    return {"families": [describe(family) for family in FAMILIES], "notation": NOTATION}
