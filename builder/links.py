"""Finding what each link in a page means, and checking that it is there."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote

from builder.errors import Problem
from builder.pages import Failure, Page
from builder.project import Project, files_in, is_litter
from builder.prose import Link
from builder.prose.hints import listing, suggest
from builder.sources import Source, nfc, slug

_EXTERNAL = re.compile(r"//|(?!file:)[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_ON_THIS_COMPUTER = re.compile(r"file:|[a-z]:", re.IGNORECASE)
_PARTS = re.compile(r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_CODE = (".py", ".pyi", ".js")


class _BrokenLinkError(Exception):
    pass


class Resolved(NamedTuple):
    """A page's links, made to work."""

    urls: list[str]
    """A replacement for each of the article's links."""
    related: list[str]
    """The addresses of the related pages."""


def relative(here: str, path: str) -> str:
    """A link from the page at `here` to a file or page of the site. It names index.html, as file:// needs."""
    origin, target = here.split("/")[:-1], output_path(path).split("/")
    shared = 0
    while shared < min(len(origin), len(target) - 1) and origin[shared] == target[shared]:
        shared += 1
    return "../" * (len(origin) - shared) + quote("/".join(target[shared:]))


def output_path(url: str) -> str:
    return f"{url}index.html" if not url or url.endswith("/") else url


class Links:
    """Resolves links against all `sources`. The anchors of one that is not in `pages` go unchecked."""

    def __init__(
        self, project: Project, sources: Iterable[Source], pages: Mapping[str, Page], problems: list[Problem]
    ) -> None:
        self._project = project
        self._pages = pages
        self._problems = problems
        self._listings: dict[Path, dict[str, str]] = {}
        self._by_name = {".": ""}
        self._by_address = {".": "", "index.html": ""}
        for source in sources:
            stem = source.name[:-3]
            folder = posixpath.dirname(stem) if posixpath.basename(stem).lower() == "index" else stem
            for name in (source.name, stem, f"{stem}.html", folder or "."):
                self._by_name.setdefault(name, source.url)
            for address in (source.url.rstrip("/") or ".", output_path(source.url)):
                self._by_address[address] = source.url
        self.files: dict[str, Path] = {}
        """The files that links publish, by output path."""

    def resolve(self, source: Source, page: Page | Failure) -> Resolved:
        related = page.matter.related if isinstance(page, Page) else ()
        return Resolved(
            self._each(self._rewrite, source, page.links), self._each(self._related, source, related)
        )

    def _each(self, find: Callable[[Source, Link], str], source: Source, links: Iterable[Link]) -> list[str]:
        found = []
        for link in links:
            try:
                found.append(find(source, link))
            except _BrokenLinkError as fault:
                self._problems.append(Problem(f"`{link.url}` {fault}", source.file, link.line))
        return found

    def _related(self, source: Source, link: Link) -> str:
        path = nfc(unquote(link.url))
        if (url := self._find_page(source, path)) is None:
            raise _BrokenLinkError(f"is not a page of this site. {self._hint(source, path, pages=True)}")
        return url

    def _rewrite(self, source: Source, link: Link) -> str:
        if _EXTERNAL.match(link.url):
            return link.url
        if _ON_THIS_COMPUTER.match(link.url):
            raise _BrokenLinkError(
                "works only on this computer. Put the file beside the page, and link to that."
            )
        written, query, fragment = (_PARTS.findall(link.url))[0]
        path = nfc(unquote(written))
        url = self._find_page(source, path) if path else source.url
        if url is None:
            target = self._publish(source, path, link)
        elif link.kind == "image" and not link.url.startswith("#") and not path.endswith(".html"):
            raise _BrokenLinkError("is a page, not an image. Give the path of the image's file.")
        else:
            target = url
            if url in self._pages:
                fragment = _check_anchor(self._pages[url], fragment)
                _check_state(self._pages[url], query)
        return (
            (relative(source.url, target) if path else "")
            + (query and f"?{query}")
            + (f"#{fragment}" if "#" in link.url else "")
        )

    def _find_page(self, source: Source, path: str) -> str | None:
        """A link may name a page's file or its address, starting from this page's file or its address."""
        from_file = _join(posixpath.dirname(source.name), path)
        from_folder = _join(_address(posixpath.dirname(source.name)), path)
        from_address = _join(source.url, path)
        if from_file in self._by_name:
            return self._by_name[from_file]
        return self._by_address.get(from_folder, self._by_address.get(from_address))

    def _publish(self, source: Source, path: str, link: Link) -> str:
        name = _join(posixpath.dirname(source.name), path)
        *folders, last = parts = name.split("/")
        if ".." in parts:
            raise _BrokenLinkError(
                "leads out of the content folder. Correct the path, or move the file inside."
            )
        file = self._project.content
        for part in parts:
            if (entry := self._entry(file, part)) is None:
                is_page = link.kind == "link" and Path(last).suffix in ("", ".md", ".html")
                raise _BrokenLinkError(f"does not exist. {self._hint(source, path, pages=is_page)}")
            file /= entry
        if file.is_dir():
            raise _BrokenLinkError("is a folder without a page. Add an index.md, or link to a file in it.")
        if not self._project.holds(file) or not file.is_file():
            raise _BrokenLinkError(
                "links to something hidden, gone or outside the project. Copy the file here."
            )
        real = file.resolve().relative_to(self._project.root)
        if any(is_litter(part) for part in parts) or any(
            part[0] == "_" for part in (*folders, *real.parent.parts)
        ):
            raise _BrokenLinkError(
                "is hidden or in a `_` folder, so it is never published. Move it beside the page."
            )
        if {file.suffix.lower(), real.suffix.lower()} & {*_CODE, ".md"}:
            raise _BrokenLinkError(
                "is code or an unpublished page, and stays private. Link to a copy named .txt."
            )
        target = _address("/".join(folders)) + last
        if (other := self.files.setdefault(target, file)) != file:
            name = other.relative_to(self._project.root).as_posix()
            raise _BrokenLinkError(f"and {name} would both be at /{target}. Rename one.")
        return target

    def _entry(self, folder: Path, typed: str) -> str | None:
        # A listing, because asking for the file itself would forgive wrong letter case on some systems.
        if folder not in self._listings:
            names = sorted(os.listdir(folder)) if folder.is_dir() else []
            # Like a page, a folder may be named by its address.
            addresses = {slug(name): name for name in names if (folder / name).is_dir() and name[0].isalnum()}
            self._listings[folder] = addresses | {nfc(name): name for name in names}
        return self._listings[folder].get(typed)

    def _hint(self, source: Source, path: str, *, pages: bool) -> str:
        if "\\" in path:
            return "Separate folders with `/`."
        if path.startswith("www."):
            return "Start an address on another site with https://."
        here = posixpath.dirname(source.name)
        if pages:
            names: Iterable[str] = (name for name in self._by_name if name.lower().endswith(".md"))
        else:
            names = (nfc(name) for name, _ in files_in(self._project.content))
        typed = _join(here, path)
        same = list(names)
        for name in (*same, *(self._by_name if pages else ())):
            if name.casefold() == typed.casefold():
                return f"Letter case matters on the web: write `{posixpath.relpath(name, here or '.')}`."
        known = [posixpath.relpath(name, here or ".") for name in same]
        return suggest(path, known, "pages" if pages else "files")


def _join(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join("" if path.startswith("/") else folder, path.lstrip("/")))


def _address(folder: str) -> str:
    return "".join(f"{slug(part) or '-'}/" for part in folder.split("/") if part)


def _check_anchor(page: Page, fragment: str) -> str:
    """The fragment as the page spells it."""
    typed = unquote(fragment)
    if typed in page.ids or typed in ("", "top"):
        return fragment
    if nfc(typed) in page.ids:
        return quote(nfc(typed))
    raise _BrokenLinkError(
        f"names an anchor that the page lacks. {suggest(typed, sorted(page.ids), 'anchors')}"
    )


def _check_state(page: Page, query: str) -> None:
    for name, value in parse_qsl(query):
        figure, dot, control = name.partition(".")
        if not dot:
            continue
        if figure not in page.controls:
            raise _BrokenLinkError(
                f"names a figure that the page lacks. {suggest(figure, page.controls, 'figures')}"
            )
        controls = page.controls[figure]
        if control not in controls:
            raise _BrokenLinkError(
                f"names a control that the figure lacks. {suggest(control, controls, 'controls')}"
            )
        values = controls[control]
        if values and value not in values and _value(value) not in map(_value, values):
            raise _BrokenLinkError(
                f"sets `{control}` to a value that it lacks. Use one of {listing(values)}."
            )


def _value(text: str) -> float | str:
    return float(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", text) else text
