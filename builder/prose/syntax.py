"""Patterns that several steps share. Each is possessive, so a failed match costs one pass."""

ESCAPE = r"\\[!-/:-@\[-`{-~]"
CODE = r"(?P<ticks>`{1,16}+)(?!`)(?P<code_text>(?:[^`]++|(?!(?P=ticks)(?!`))`++)++)(?P=ticks)"
EXPRESSION = r"""\{\{(?:[^{}"']++|"[^"\n]*+"|'[^'\n]*+'|\{(?:[^{}]++|\{[^{}]*+\})*+\}|["'])*+\}\}"""
# A price is not math: no space just inside the dollars, and no amount just outside them unless what
# is inside is plainly LaTeX, as in `3$\times$`.
MATH = (
    r"\$(?:\$(?:[^$\\`]++|\\.)++\$\$"
    r"|`[^`$]++`\$"
    r"|(?=\\[a-zA-Z]|\^)(?:[^$\\`]++|\\.)++(?<!\s)\$"
    r"|(?<!\d\$)(?!\s)(?:[^$\\`]++|\\.)++(?<!\s)\$(?!\d|\{\{))"
)

_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>`]++)"""
_ATTRIBUTE = rf"""(?:\s++|(?<=["']))[a-zA-Z_:][\w.:-]*+(?:\s*+=\s*+{_VALUE})?+"""
TAG = rf"</?[a-zA-Z][a-zA-Z0-9-]*+(?:{_ATTRIBUTE})*+\s*+/?>"

ADDRESS = rf"<[^<>\n]*+>|(?:[^\s()\\{{]++|\\.|{EXPRESSION}|\{{(?!\{{)|\([^\s()]*+\))++"
# GitHub gives up on `(my file.png)`; what ends like a file name or a folder is taken as one.
SPACED_ADDRESS = r"""[^\s()<>"\[\]][^\n()<>"\[\]]{0,250}?(?:\.[a-zA-Z]\w{1,4}|\w/)(?:\#[^\s()]*+)?"""
TITLE = r"""(?:\s++(?P<title>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|\([^()]*+\)))?"""
