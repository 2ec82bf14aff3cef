"""The addresses in Markdown links and raw HTML tags, each marked with its line."""

import re
from html import escape

from builder.prose import syntax
from builder.prose.computed import Computed
from builder.prose.dialect import Target, dialect
from builder.prose.html_tags import character
from builder.prose.ledger import Ledger, ProseError
from builder.prose.syntax import ESCAPE, EXPRESSION, TAG

_ENTITY = r"&\#?\w{1,31};"
_ATTRIBUTE = r"""(?<=[\s"'])([\w.:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))"""
_SVG_DEFINITIONS = {"marker", "clippath", "lineargradient", "radialgradient", "pattern", "filter", "mask"}
_SOURCES = {"src", "poster", "data", "href", "xlink:href"}


class Addresses:
    """Checks and marks the addresses of one page."""

    def __init__(self, ledger: Ledger, computed: Computed) -> None:
        self._ledger = ledger
        self._computed = computed

    def target(self, address: str, title: str, line: int, more: str = "") -> Target:
        """What `(address "title")` makes of the words before it: `href` for a link, `src` for an image."""
        url = self._fill(address[1:-1] if address.startswith("<") else address, ESCAPE)
        state = self._state(url)
        given = syntax.attributes(more)
        attributes = {
            "href": self._ledger.mark(state or url, line, "download" if "download" in given else "link")
        }
        attributes["src"] = self._ledger.mark(url, line, "image")
        if state:
            attributes["class"] = "state-link"
        if title:
            attributes["title"] = dialect().keep(escape(self._fill(title[1:-1], ESCAPE)))
        if "id" in given:
            self._ledger.claim_id(given["id"], line)
        for side in ("width", "height"):
            if size := given.get(side):
                given["style"] = f"{given.get('style', '')}{side}: {size}{'px' * size.isdigit()};"
        given |= {"alt": given["fig-alt"]} if "fig-alt" in given else {}
        kept = (key for key in ("id", "class", "style", "alt", "download", "target") if key in given)
        return Target("a", attributes | {key: dialect().keep(escape(given[key])) for key in kept})

    def autolink(self, text: str, line: int) -> str:
        """A link that shows its own address."""
        scheme = "https://" if text.startswith("www.") else "" if ":" in text else "mailto:"
        _refuse_script(text)
        return f'<a href="{self._ledger.mark(scheme + text, line, "link")}">{escape(text, quote=False)}</a>'

    def tag(self, tag: str, line: int) -> str:
        """A raw HTML tag with its addresses marked, its expressions filled in and its id noted."""
        if "=" not in tag:
            return tag
        name = re.split(r"\s", tag[1:], maxsplit=1)[0].lower()
        counted = 0
        is_state_link = False

        def rewrite(match: re.Match[str]) -> str:
            nonlocal line, counted, is_state_link
            line += tag.count("\n", counted, match.start())
            counted = match.start()
            key, typed = match[1].lower(), match[2] or match[3] or match[4] or ""
            value = self._fill(typed)
            if key == "href" and name in ("a", "area"):
                state = self._state(value.strip())
                is_state_link = state is not None
                is_download = re.search(r"\sdownload\b", tag)
                mark = self._ledger.mark(state or value.strip(), line, "download" if is_download else "link")
                return f'href="{mark}"'
            if key in _SOURCES:
                return f'{key}="{self._ledger.mark(value.strip(), line, "image")}"'
            if key == "srcset":
                candidates = re.findall(r"([^\s,](?:\S*[^\s,])?)([^,]*+)", value)
                marked = (self._ledger.mark(url, line, "image") + escape(size) for url, size in candidates)
                return f'srcset="{", ".join(marked)}"'
            if key == "id" and name in _SVG_DEFINITIONS:  # Pasted drawings repeat these, to no harm.
                self._ledger.ids.add(value)
            elif key == "id" and value:
                return f'id="{escape(self._ledger.claim_id(value, line))}"'
            if (name, key) == ("a", "name"):
                self._ledger.ids.add(value)
            return f'{match[1]}="{escape(value)}"' if "{{" in typed else match[0]

        html = re.sub(_ATTRIBUTE, rewrite, tag)
        if is_state_link and "state-link" not in html:
            html, classed = re.subn(r"""(\sclass=["'])""", r"\1state-link ", html, count=1)
            return html if classed else f'{html[:-1]} class="state-link">'
        return html

    def verbatim(self, html: str, line: int) -> str:
        """An element whose content is not prose, such as a script."""
        match = re.match(TAG, html)
        if match is None:
            return html
        tag = self.tag(match[0], line)
        inside = html[match.end() :]
        if tag.startswith("<pre"):
            tag = tag if "tabindex" in tag else f'<pre tabindex="0"{tag[4:]}'
            inside = re.sub(rf"(?s)<code\b.*?</code>|\\\{{|{EXPRESSION}", self._in_pre, inside)
        return tag + inside

    def _in_pre(self, match: re.Match[str]) -> str:
        return escape(self._computed.text(match[0][2:-2])) if match[0][0] == "{" else match[0].lstrip("\\")

    def _state(self, url: str) -> str | None:
        _refuse_script(url)
        return self._computed.placing.state_address(url)

    def _fill(self, text: str, escapes: str = r"\\\{") -> str:
        """Text as it is meant: escapes undone and expressions replaced by their results."""

        def meaning(match: re.Match[str]) -> str:
            if match[0].startswith("{{"):
                if not match[0].endswith("}}"):
                    return match[0]
                return self._computed.text(match[0][2:-2])
            return match[0][1] if match[0].startswith("\\") else character(match[0])

        if "\\" not in text and "&" not in text and "{{" not in text:
            return text
        return re.sub(rf"{escapes}|{_ENTITY}|{EXPRESSION}|\{{\{{[^}}]*+", meaning, text)


def _refuse_script(url: str) -> None:
    if re.sub(r"[\0- ]", "", url).lower().startswith("javascript:"):
        raise ProseError("A link cannot run `javascript:`. Link to a page, or to a figure's state.")
