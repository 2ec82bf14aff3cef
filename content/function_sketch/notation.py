"""Each family's formula as a tree, which formula.js evaluates and print.js writes."""

import ast
from collections.abc import Iterator
from typing import Any, TypeAlias

from .families import FAMILIES, Family

Tree: TypeAlias = "str | float | list[Any]"
"""A letter, a number, or an operation's name followed by its operands."""

PHASES = ("p", "q")
_OPERATORS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide", ast.Pow: "power"}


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
        case ast.Call(ast.Name(name), operands):
            return [name, *map(parse, operands)]
    raise ValueError(f"A formula cannot hold {ast.unparse(node)}. Use arithmetic and formula.js's functions.")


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
    return {"families": [describe(family) for family in FAMILIES]}
