"""Style sheets, scripts and images for the layouts, under names that change with their contents."""

import posixpath
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, unquote

from builder.bundle import bundle
from builder.cache import Cache, digest
from builder.color import PALETTE
from builder.errors import BuildError, error
from builder.output import File
from builder.project import THEME
from builder.prose import read_text
from builder.theme import Theme

Request = tuple[str, ...]
"""The name of a layout's function, such as `stylesheet`, and its arguments."""

_TEXT_COLORS = list(PALETTE)[:-3]
_CSS_COMMENT_OR_URL = re.compile(
    r"""/\*.*?\*/|url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""",
    re.DOTALL,
)


class Asset(NamedTuple):
    path: str
    digest: str
    size: int
    blob: str
    needs: tuple[Request, ...]
    """The assets that this one loads, such as a style sheet's fonts."""


class Assets:
    """Makes each asset once for a given theme. `vega` gives the name of the Vega script in the cache."""

    def __init__(self, theme: Theme, cache: Cache, vega: Callable[[], str]) -> None:
        self._theme = theme
        self._cache = cache
        self._vega = vega
        known = cache.get("assets", theme.key) or {}
        blobs = cache.blobs()
        self._known: dict[Request, Asset] = {
            request: asset for request, asset in known.items() if asset.blob in blobs
        }
        self.used: dict[Request, Asset] = {}

    def get(self, request: Request) -> Asset:
        if request == ("vega",):
            request = ("vega", self._vega())
        if request not in self.used:
            asset = self.used[request] = self._known.get(request) or self._make(*request)
            for other in asset.needs:
                self.get(other)
        return self.used[request]

    def save(self) -> dict[str, File]:
        """Remember the assets that were asked for, and give their files."""
        if self.used != self._known:
            self._cache.put("assets", self.used, self._theme.key)
        return {
            asset.path: File(asset.digest, asset.size, partial(self._cache.load, asset.blob))
            for asset in self.used.values()
        }

    def _make(self, kind: str, *names: str) -> Asset:
        needs: list[Request] = []
        if kind == "vega":
            name, data = "vega.js", self._cache.load(names[0]).encode()
        elif kind == "stylesheet":
            sheets = [palette_css(), *(self._css(name, needs) for name in names)]
            name, data = "style.css", "\n".join(sheets).encode()
        elif kind == "script":
            self._theme.locate(names[0])
            code = bundle(names[0], lambda name: self._theme.files.get(name, THEME / name))
            name, data = names[0], f"{code};\n".encode()
        else:
            name, data = names[0], self._theme.locate(names[0]).read_bytes()
        stem, suffix = posixpath.splitext(posixpath.basename(name))
        path = f"assets/{stem}.{digest(data)[:10]}{suffix}"
        return Asset(path, digest(data), len(data), self._cache.store(data), tuple(needs))

    def _css(self, name: str, needs: list[Request]) -> str:
        """A style sheet without its comments, and with each `url()` pointing to an asset."""
        file = self._theme.locate(name)

        def replace(match: re.Match[str]) -> str:
            url = match[1] or match[2] or match[3]
            if not url or re.match(r"#|/|[a-z]+:", url):
                return "" if match[0].startswith("/*") else match[0]
            path, mark, fragment = url.partition("#")
            target = posixpath.join(posixpath.dirname(name), unquote(path.partition("?")[0]))
            needs.append(("asset", posixpath.normpath(target)))
            try:
                asset = self.get(needs[-1])
            except BuildError as fault:
                raise error(str(fault), file, match.string.count("\n", 0, match.start()) + 1) from None
            return f'url("{quote(posixpath.basename(asset.path))}{mark}{fragment}")'

        return _CSS_COMMENT_OR_URL.sub(replace, read_text(file))


def palette_css() -> str:
    """The palette as variables for both themes, and a class for each text colour."""
    light, dark = ("".join(f"--{name}:{pair[side]};" for name, pair in PALETTE.items()) for side in (0, 1))
    return "\n".join(
        [
            f":root{{{light}}}",
            f"@media screen{{:root[data-theme=dark]{{{dark}}}}}",
            f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme=light]){{{dark}}}}}",
            *(f".{name}{{color:var(--{name})}}" for name in _TEXT_COLORS),
        ]
    )
