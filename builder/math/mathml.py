"""One formula as MathML. What LaTeX takes and math-core does not is first put in other words."""

import re
from collections.abc import Iterable
from functools import cache
from string import ascii_letters

from math_core import LatexError, LatexToMathML

from builder.color import TEXT_COLORS
from builder.math.macros import MathError, argument

# math-core takes only literal colours, so each name gets a code that is swapped for its class afterwards.
_CODES = {name: f"0A0B{index:02X}" for index, name in enumerate(TEXT_COLORS)}
_ENVIRONMENTS = {
    "split": "aligned", "alignedat": "aligned", "eqnarray": "align", "alignat": "align", "flalign": "align",
    "displaymath": "equation*", "smallmatrix": "matrix",
}  # fmt: skip
_REWRITES = [
    (r"(?s)\\begin\{eqnarray.*?\\end\{eqnarray", lambda m: re.sub(r"&([^&\n]{0,20})&", r"&\1 ", m[0])),
    (r"(\\begin\{align(?:ed)?at\*?\})\{\d\}", r"\1"),
    (rf"(\\begin|\\end)\{{({'|'.join(_ENVIRONMENTS)})", lambda name: f"{name[1]}{{{_ENVIRONMENTS[name[2]]}"),
    (r"(?s)\\\\\{(.*?)\\\\\}", r"\\{\1\\}"),  # Escaped for Markdown, as is the next.
    (r"(?<!\\)\\\*", "*"),
    (r"\\hspace\*", r"\\hspace"),
    (r"(\\(?!operatorname)[a-zA-Z]+)\*", r"\1 *"),
    (r"(?<!\\)((?:\\\\)*)\\(\n|\Z)", r"\1\\ \2"),
    (r"(\\(?:left|right|[bB]igg?[lr]?))\s*<", r"\1\\langle "),
    (r"(\\(?:left|right|[bB]igg?[lr]?))\s*>", r"\1\\rangle "),
    (r"(\\[bB]igg?[lrm]?)\{(\\?[^{}\\]|\\[{}]|\\[a-zA-Z]+)\}", r"\1\2 "),
    (r"(?<!\\)#", r"\\#"),
]  # fmt: skip
_NUMBERED = re.compile(r"\\begin\{(?:align|gather|multline|equation)\*?\}")
_MARK = re.compile(r"\\(?:label|tag)\s*\*?\s*\{[^{}]*\}")


@cache
def converter() -> LatexToMathML:
    """It keeps the count of numbered equations."""
    macros = {name: rf"{{\color[HTML]{{{code}}}#1}}" for name, code in _CODES.items()}
    return LatexToMathML(macros=macros, fancy_error=False, allow_unreliable_rendering=True)


def mathml(latex: str, display: bool, defined: Iterable[str] = ()) -> str:
    """One `<math>` element. An unknown command is compared with the `defined` ones too."""
    latex = _math_out_of_text(latex.replace("\xa0", " "))  # Pasted in, it would be set as a variable.
    if "\\" in latex or "#" in latex:
        for pattern, replacement in _REWRITES:
            latex = re.sub(pattern, replacement, latex)  # type: ignore[call-overload]
        latex = _in_environment(latex) if display else latex
    try:
        html = converter().convert_with_global_state(latex, displaystyle=display)
    except LatexError as fault:
        offset, _, reason = str(fault).partition(": ")
        message = f"This formula has an error: {reason} Correct it, or write `\\$` for a dollar sign."
        if unknown := re.match(r'Unknown command "\\([a-zA-Z]+)"', reason):
            message = _about_unknown(unknown[1], defined)
        raise MathError(message, latex.rstrip().count("\n", 0, int(offset))) from None
    # Chromium draws an unclassed `\overline` through its letters; the style sheet draws this one.
    html = html.replace('<mo stretchy="true">\u0332', '<mo stretchy="true" class="bar">\u0332')
    for name, code in _CODES.items() if "color:#0A0B" in html else ():
        html = html.replace(f'style="color:#{code};"', f'class="{name}"')
        html = html.replace(f"color:#{code};", f"color:var(--{name});")
    return html


def _math_out_of_text(latex: str) -> str:
    r"""`\text{if $t$ is small}` as `{\text{if }{t}\text{ is small}}`."""
    for command in reversed([*re.finditer(r"\\text(?:rm|it|bf|sf|tt)?(?=\s*\{)", latex)]):
        words, end = argument(latex, command.end())
        parts = re.split(r"(?<!\\)\$|\\[()]", words)
        parts[::2] = [command[0] + "{" + re.sub(r"(?<!\\)([_&])", r"\\\1", text) + "}" for text in parts[::2]]
        whole = "{" + "{}".join(parts) + "}" if len(parts) > 1 else parts[0]
        latex = latex[: command.start()] + whole + latex[end:]
    return latex


def _in_environment(latex: str) -> str:
    """math-core takes rows, labels and tags only within an environment, and the last two only at its top."""
    single = re.fullmatch(r"\s*\\begin\{(equation\*?)\}(.*)\\end\{\1\}\s*", latex, re.S)
    if not single and _NUMBERED.search(latex):
        return latex
    body = "\n" * latex.count("\n", 0, single.start(2)) + single[2] if single else latex
    marks = "".join(_MARK.findall(body)).replace("\\tag*", "\\tag")
    if marks.count("\\tag") > 1 and not single:
        return f"\\begin{{align*}}{body}\n\\end{{align*}}"
    body = _MARK.sub("", body)
    outer, nested = body, 1
    while nested:
        outer, nested = re.subn(r"(?s)\\begin\{(?:(?!\\begin\{).)*?\\end\{", "", outer)
    if "\\\\" in outer or re.search(r"(?<!\\)&", outer):
        rows = "aligned" if "&" in outer else "gathered"
        body = f"\\begin{{{rows}}}{body}\n\\end{{{rows}}}"
    name = single[1] if single else "equation"
    return f"\\begin{{{name}}}{body}\n{marks}\\end{{{name}}}" if single or marks else body


def _about_unknown(name: str, defined: Iterable[str]) -> str:
    # math-core keeps its list of commands to itself, so each spelling that is one slip away is tried.
    cuts = [(name[:at], name[at:]) for at in range(min(len(name), 30) + 1)]
    near = [name.lower(), *(start + end[1:2] + end[:1] + end[2:] for start, end in cuts)]
    near += [start + new + end[cut:] for cut in (0, 1) for new in ("", *ascii_letters) for start, end in cuts]
    known = (other for other in near if len(other) > 2 and (f"\\{other}" in defined or _is_known(other)))
    hint = next((f"Did you mean `\\{other}`? If not, d" for other in known), "D")
    return (
        f"`\\{name}` is not a known command. {hint}efine it with `\\newcommand{{\\{name}}}{{…}}`, "
        "in an earlier formula or in `macros` in site.yml."
    )


def _is_known(name: str) -> bool:
    try:
        converter().convert_with_local_state(f"\\{name}{{a}}{{b}}", displaystyle=False)
    except LatexError:
        return False
    return True
