"""Commands that an author defines, and those of LaTeX that math-core lacks. Both are expanded here."""

import re
from typing import NamedTuple

from builder.sources import limits

DEFINERS = r"(?:(?:re)?newcommand|providecommand|DeclareMathOperator|[egx]?def|let)(?![a-zA-Z])"
COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.S)
_TOKEN = re.compile(r"\s*+(\\(?:[a-zA-Z]+|.)|.)", re.S)
_BRACE = re.compile(r"\\.|[{}]", re.S)
_OPTION = re.compile(r"\s*+\[([^\]]*+)\]")


class MathError(Exception):
    """What is wrong with a formula, and how many lines into it."""

    def __init__(self, message: str, lines_down: int = 0) -> None:
        super().__init__(message)
        self.lines_down = lines_down


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None
    """Makes the first argument optional."""


_SAME = {
    r"\ldots": "dotsc dotso hdots",
    r"\cdots": "dotsb dotsm dotsi",
    r"\text": "mbox hbox textnormal textup",
    r"\mathbb": "mathds mathbbm",
    r"\boldsymbol": "pmb",
    r"\\": "cr",
    "": "small footnotesize scriptsize tiny normalsize large Large LARGE huge Huge hfill allowbreak relax",
}
_SUPPLIED = {f"\\{name}": Macro(body) for body, names in _SAME.items() for name in names.split()} | {
    r"\substack": Macro(r"\begin{subarray}{c}#1\end{subarray}", 1),
    r"\intertext": Macro(r"&\text{#1}\notag\\", 1),
    **dict.fromkeys((r"\ensuremath", r"\smash", r"\mathclap", r"\clap"), Macro("{#1}", 1)),
    **dict.fromkeys((r"\vspace", r"\require"), Macro("", 1)),
}


def argument(latex: str, start: int) -> tuple[str, int]:
    """The group or token that comes next, without its braces, and where it ends."""
    token, depth = _TOKEN.match(latex, start), 0
    if token and token[1] != "{":
        return token[1], token.end()
    for brace in _BRACE.finditer(latex, start) if token else ():
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if token and not depth:
            return latex[token.end() : brace.start()], brace.end()
    raise MathError("A command in this formula lacks an argument, or a `{` is never closed. Correct it.")


class Macros:
    """A definition holds from where it stands to the end of the page."""

    def __init__(self) -> None:
        self.known = dict(_SUPPLIED)

    def expand(self, latex: str) -> str:
        """The formula without its definitions, and with every macro written out."""
        at = expansions = 0
        while command := COMMAND.search(latex, at):
            name, at = command[0], command.end()
            if re.fullmatch(DEFINERS, name[1:]):
                text, end = "", self._define(name, latex, at)
            elif name in self.known:
                text, end = self._use(self.known[name], latex, at)
                expansions += 1
            else:
                continue
            at = command.start()
            lost_lines = "\n" * (latex.count("\n", at, end) - text.count("\n"))
            # A space ends a command's name before a letter that is new beside it.
            before = " " if re.search(r"\\[a-zA-Z]+$", latex[max(at - 40, 0) : at]) else ""
            after = " " if re.search(r"\\[a-zA-Z]+$", text[-40:]) else ""
            latex = f"{latex[:at]}{before}{text}{after}{lost_lines}{latex[end:]}"
            if expansions > limits.EXPANSIONS or len(latex) > limits.EXPANDED_CHARACTERS:
                raise MathError(f"`{name}` expands without end, or past the limit. Check its definition.")
        return latex

    def _use(self, macro: Macro, latex: str, at: int) -> tuple[str, int]:
        given = []
        if macro.default is not None:
            option = _OPTION.match(latex, at)
            given, at = ([option[1]], option.end()) if option else ([macro.default], at)
        while len(given) < macro.arguments:
            text, at = argument(latex, at)
            given.append(text)
        if macro.body.count("#") * max(map(len, given), default=0) > 100 * limits.EXPANDED_CHARACTERS:
            raise MathError("A command in this formula expands past the limit. Check its definition.")
        filled = {f"#{number}": text for number, text in enumerate(given, 1)} | {"##": "#"}

        def fill(match: re.Match[str]) -> str:
            return f"{match[1]} {filled[match[2]]}" if match[1] else filled.get(match[0], match[0])

        numbers = f"#[1-{len(given)}]" if given else "##"
        return re.sub(rf"(\\[a-zA-Z]+)({numbers})|\\.|#[#1-9]", fill, macro.body), at

    def _define(self, definer: str, latex: str, at: int) -> int:
        star = "*" if latex.startswith("*", at) else ""
        name, at = argument(latex, at + len(star))
        if not COMMAND.fullmatch(name := re.sub(r"^(?!\\)", r"\\", name.strip())):
            raise MathError(
                rf"`{definer}` needs a command's name, as in `\newcommand{{\R}}{{\mathbb{{R}}}}`."
            )
        options: list[str] = []
        while option := _OPTION.match(latex, at):
            options, at = [*options, option[1]], option.end()
        parameters = re.compile(r"(?:\s*+#[1-9])*+\s*+=?").findall(latex, at)[0]
        body, at = argument(latex, at + len(parameters))
        if options and not re.fullmatch(r" *[0-9] *", options[0]):
            raise MathError(f"The number of arguments of `{name}` must be a digit, not `{options[0]}`.")
        count = int(options[0]) if options else parameters.count("#")
        body = rf"\operatorname{star}{{{body}}}" if "Operator" in definer else body.replace("\n", " ")
        macro = Macro(body, count, options[1] if len(options) > 1 else None)
        if definer != r"\providecommand" or name not in self.known:
            self.known[name] = self.known.get(body, macro) if definer == r"\let" else macro
        return at
