"""Running text. One pass sets aside what Markdown must not touch, while its line is still known."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from markdown.util import STX

from builder.color import TEXT_COLORS
from builder.errors import suggest
from builder.prose.addresses import Addresses
from builder.prose.citations import Citations
from builder.prose.computed import Computed
from builder.prose.dialect import Target, dialect
from builder.prose.footnotes import Footnotes
from builder.prose.html_tags import character, is_markup, paired_tags
from builder.prose.ledger import Ledger, ProseError
from builder.prose.syntax import (
    ADDRESS,
    ATTRIBUTES,
    CODE,
    ENVIRONMENT,
    ESCAPE,
    EXPRESSION,
    MATH,
    SPACED_ADDRESS,
    TAG,
    TITLE,
    as_typed_for_markdown,
)
from builder.sources import limits

_HTML_RULES = {
    "comment": r"<!--.*?(?:-->|\Z)",
    "verbatim": r"<(?P<name>(?i:script|style|textarea|pre|code))\b(?:.*?</(?i:(?P=name))>|.*)",
    "tag": TAG,
    "math": MATH,
    "bare": rf"{ENVIRONMENT}.*?\\end\{{(?P=environment)\}}",
    "reference": r"\\(?:eq)?ref\{[^{}]++\}",
    "foreign": r"\{%-? *+(?:raw|else|comment|end\w++|\w++ ++[^\s%])[^\n%]{0,60}+(?:%\})?",
    "expression": EXPRESSION,
    "unclosed": r"\{\{.*",
    "escape": r"\\[${]",
}
_TEXT_RULES = {
    **_HTML_RULES,
    "comment": r"<!--(?:[^-<]++|-(?!->)|<(?!!--))*+-->",
    "verbatim": r"<(?P<name>code|kbd|iframe)\b[^<>]*+>[^<]*+</(?P=name)>",
    "escape": ESCAPE,
    "code": CODE,
    "literal": r"`++",
    "entity": r"&(?:\#[0-9]{1,7};|\#[xX][0-9a-fA-F]{1,6};|[a-zA-Z0-9]{2,31};)?",
    "break": r"\\\n|\n(?<=  \n)",
    "autolink": r"<(?:[a-zA-Z][a-zA-Z0-9+.-]{1,31}:|[\w.+-]++@)[^\s<>]++>",
    "url": r"(?<![\w/.-])(?:https?://|www\.)\w[^\s<\[\]`{]*+",
    "target": rf"\]\(\s*+(?P<address>{ADDRESS}|{SPACED_ADDRESS}|){TITLE}\s*+\)(?P<more>{ATTRIBUTES})?",
    "color": r"\]\{\.[\w-]++\}",
    "footnote": r"\[\^[^\s\[\]]++\](?!\()",
    "citation": r"\[(?=[^\[\]]{0,200}?@)[^\[\]]{1,500}+\](?![(\[{])",
    "mention": r"(?<![\w.])@(?:fig|tbl|eq)-[\w-]*\w",
    "latex": r"\\(?:(?:begin|end|d?frac|sqrt|math\w{2,4}|text\w{0,2}|hat|bar|vec|cite)\{|(?:sum|int|prod)_)",
}
# Searching for first characters alone is many times faster than trying every rule at every position.
_TRIGGER = re.compile(r"[<$\\`&\[\]@]|\{[{%]|  \n|https?://|www\.")
# Most cells and list items are short and need no work.
_PLAIN = re.compile(r"[a-zA-Z0-9 ,.;()%+=-]{0,200}+")
_CLOSING = re.compile(r"[,.;:?)]{1,2}(?!\S)")
_OPENING_QUOTE = r"""(?<![^\s(\[{—–/“-])([*_~]*+)(["']{1,2})(?=\S)(?!\d\ds)|(?<=\x03)()(")(?=\w)"""


def _compile(rules: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in rules.items()), re.S)


class Spans:
    """Renders the running text and raw HTML of one page."""

    def __init__(
        self, ledger: Ledger, computed: Computed, footnotes: Footnotes, citations: Citations, quotes: str
    ) -> None:
        self._citations = citations
        self._quotes = quotes
        self._ledger = ledger
        self._computed = computed
        self._footnotes = footnotes
        self._dialect = dialect().reset()
        self._keep = self._dialect.keep
        self._addresses = Addresses(ledger, computed)
        self._in_cell = False
        self._paired: set[str] | None = None  # In running text, the tags that both open and close.

    def define(self, label: str, address: str, title: str, line: int) -> None:
        """Note a `[label]: address` line. The first one for a label counts."""
        try:
            target = self._addresses.target(address, title, line)
            self._dialect.definitions.setdefault(self._dialect.label(label.replace(STX, "")), target)
        except ProseError as fault:
            self._ledger.report(fault, line)

    def text(self, text: str, line: int, in_cell: bool = False) -> str:
        """The HTML for a paragraph, heading, cell or caption that starts on `line`."""
        self._in_cell = in_cell
        if _PLAIN.fullmatch(text) and "www." not in text:
            return text.strip(" ")
        try:
            if len(text) > limits.PARAGRAPH_CHARACTERS:
                limit = f"{limits.PARAGRAPH_CHARACTERS:,} characters"
                raise ProseError(f"This paragraph is over the limit of {limit}. Divide it with blank lines.")
            self._paired = paired_tags(text) if "</" in text else set()
            text = self._set_aside(text.strip(" "), line, _text_pattern)
            return self._dialect.to_html(_curl_quotes(text, self._quotes))
        except ProseError as fault:
            self._ledger.report(fault, line)
            return ""

    def html(self, html: str, line: int) -> str:
        """A block of raw HTML, with its addresses marked and its math and expressions filled in."""
        self._paired = None
        return self._dialect.restore(self._set_aside(html, line, _html_pattern))

    def _set_aside(self, text: str, line: int, pattern: Callable[[], re.Pattern[str]]) -> str:
        text = text.replace(STX, "\ufffd")  # It opens a stand-in.
        parts = []
        done = position = counted = 0
        while trigger := _TRIGGER.search(text, position):
            start = trigger.start() + (2 if trigger[0] == "  \n" else 0)
            position = start + 1
            if match := pattern().match(text, start):
                line += text.count("\n", counted, start)
                counted = start
                try:
                    stand_in, position = self._convert(match, line)
                except ProseError as fault:
                    self._ledger.report(fault, line)
                    stand_in, position = "", match.end()
                before = text[done:start]
                parts += [before.rstrip(" ") if match.lastgroup == "break" else before, stand_in]
                done = position
        return "".join(parts) + text[done:]

    def _convert(self, match: re.Match[str], line: int) -> tuple[str, int]:
        """The stand-in for a match, and where it ends."""
        source = match[0]
        match match.lastgroup:
            case "literal":
                return source, match.end()
            case "target":
                target = self._addresses.target(
                    match["address"], match["title"] or "", line, match["more"] or ""
                )
                return "]" + self._keep(escape(source[1:]), target), match.end()
            case "color":
                return "]" + self._keep(source[1:], _color(source[3:-1])), match.end()
            case "footnote":
                if reference := self._footnotes.reference(source[2:-1]):
                    return self._keep(reference), match.end()
                return "[", match.start() + 1
            case "citation":
                is_link = self._dialect.label(source[1:-1]) in self._dialect.definitions
                if not is_link and (citation := self._citations.cite(source[1:-1], line)):
                    return self._keep(citation), match.end()
                return "[", match.start() + 1
            case "tag" if self._paired is not None and not is_markup(source, self._paired):
                return "<", match.start() + 1
            case "math" if not _is_displayed(match) and (mark := _CLOSING.match(match.string, match.end())):
                # Browsers would break the line between a formula and its comma.
                html = f'<span class="unbroken">{self._finished(match, line)}{mark[0]}</span>'
                return self._keep(html), mark.end()
            case "url":
                source = _without_punctuation(source)
                return self._keep(self._addresses.autolink(source, line)), match.start() + len(source)
        return self._keep(self._finished(match, line)), match.end()

    def _finished(self, match: re.Match[str], line: int) -> str:
        source = match[0]
        match match.lastgroup:
            case "math":
                return self._computed.math(formula(source), line, "span" if _is_displayed(match) else None)
            case "bare":
                return self._computed.math(source, line, "span")
            case "reference":
                return self._ledger.reference(source.partition("{")[2][:-1], line, source.startswith("\\eq"))
            case "mention":
                placed = self._computed.placing.by_id.get(source[1:])
                if placed and placed.position:
                    return self._computed.link_to(placed, line)
                return self._ledger.reference(source[1:], line, source.startswith("@eq"))
            case "foreign":
                tag = " ".join(source.split())[:60]
                raise ProseError(
                    f"`{tag}` is another tool's tag. Put Markdown in its place, or write `\\{{%`."
                )
            case "latex":
                raise ProseError(
                    f"`{source}` is LaTeX outside a formula. Put it between dollars, check that they pair "
                    "up, or show it as code."
                )
            case "code":
                return _code(match["code_text"].replace("\\|", "|") if self._in_cell else match["code_text"])
            case "expression":
                return self._computed.html(source[2:-2], line)
            case "unclosed":
                raise ProseError(
                    "This `{{` never ends. Close it with `}}`, or write `\\{{` for plain braces."
                )
            case "escape":
                return escape(source[1], quote=False)
            case "entity":
                return escape(character(source), quote=False)
            case "break":
                return "<br>\n"
            case "autolink":
                return self._addresses.autolink(source[1:-1], line)
            case "tag":
                return self._addresses.tag(source, line)
            case "verbatim":
                return self._addresses.verbatim(source, line)
        if not source.endswith("-->"):
            raise ProseError("This comment never ends. Close it with `-->`.")
        return ""


@cache
def _text_pattern() -> re.Pattern[str]:
    return _compile(_TEXT_RULES)


@cache
def _html_pattern() -> re.Pattern[str]:
    return _compile(_HTML_RULES)


def formula(source: str) -> str:
    """The LaTeX between any of the delimiters."""
    if source[0] == "$":
        return source[2:-2] if source[1] in "$`" else source[1:-1]
    return as_typed_for_markdown(source[3:-3]) if source[1] == "\\" else source[2:-2]


def _is_displayed(match: re.Match[str]) -> bool:
    """`$$x$$` is inline among words, unless it has rows or a number."""
    if not match[0].startswith("$$"):
        return match[0].lstrip("\\")[0] == "["
    text, start, end = match.string, match.start(), match.end()
    beside = text[max(start - 80, 0) : start].rpartition("\n")[2] + text[end : end + 80].partition("\n")[0]
    has_rows = re.search(r"^\$\$ *\n|\\(?:tag|label|begin\{(?:align|eq|gather|split|multline))", match[0])
    return bool(has_rows) or not re.search(r"\w", re.sub(r"<[^<>]*>", "", beside))


def _code(code: str) -> str:
    code = code.replace("\n", " ")
    if code[0] == code[-1] == " " and code.strip(" "):
        code = code[1:-1]
    return f"<code>{escape(code, quote=False)}</code>"


def _color(name: str) -> Target:
    if name not in TEXT_COLORS:
        raise ProseError(f"`{name}` is not a colour of the theme. {suggest(name, TEXT_COLORS, 'colours')}")
    return Target("span", {"class": name})


def _without_punctuation(url: str) -> str:
    """A bare address without the end of the sentence or bracket around it."""
    unopened = url.count(")") - url.count("(")
    end = len(url)
    while url[end - 1] in "?!.,:;*_~'\"”’" or (url[end - 1] == ")" and unopened > 0):
        unopened -= url[end - 1] == ")"
        end -= 1
    return url[:end]


def _curl_quotes(text: str, quotes: str) -> str:
    """`quotes` are the language's: double opening and closing, then single."""
    if '"' not in text and "'" not in text:
        return text
    opening = str.maketrans("\"'", quotes[::2])
    text = re.sub(_OPENING_QUOTE, lambda match: match[0].translate(opening), text)
    text = re.sub(f"({quotes[2]}[^{quotes[2]}]{{1,300}}?)'(?!\\w)", f"\\1{quotes[3]}", text)
    return text.replace('"', quotes[1]).replace("'", "’")
