"""Finding what each link in a page means, and checking that it is there."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from builder.errors import Problem, suggest
from builder.prose.article import Link
from builder.prose.ledger import ProseError
from builder.prose.pages import Failure, Page
from builder.prose.placing import checked_query
from builder.sources.pages import PageFiles, nfc, url_part
from builder.sources.project import Project, files_in, is_litter

_EXTERNAL = re.compile(r"//|(?!file:)[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_ON_THIS_COMPUTER = re.compile(r"file:|[a-z]:", re.IGNORECASE)
_PARTS = re.compile(r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_CODE = (".py", ".pyi", ".js")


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


def resolve_links(
    project: Project, sources: list[PageFiles], results: Mapping[str, Page | Failure], drafts: Collection[str]
) -> tuple[dict[str, Resolved], dict[str, Path], list[Problem]]:
    """Each page's links, by its address; the files that they publish, by output path; and the broken ones."""
    pages = {url: page for url, page in results.items() if isinstance(page, Page)}
    links = _Links(project, sources, pages, drafts)
    resolved = {
        source.url: links.resolve(source, results[source.url]) for source in sources if source.url in results
    }
    return resolved, links.files, links.problems


class _Links:
    """Resolves links against all `sources`. The anchors of one that is not in `pages` go unchecked."""

    def __init__(
        self,
        project: Project,
        sources: Collection[PageFiles],
        pages: Mapping[str, Page],
        drafts: Collection[str],
    ) -> None:
        self._project = project
        self._pages = pages
        self._drafts = drafts
        self._notebooks = {source.url for source in sources if source.name.lower().endswith(".ipynb")}
        self._has_failures = any(source.url not in pages and source.url not in drafts for source in sources)
        self.problems: list[Problem] = []
        self._listings: dict[Path, dict[str, str]] = {}
        self._by_name = {".": ""}
        self._by_address = {".": "", "index.html": ""}
        for source in sources:
            stem = source.name.rpartition(".")[0]
            folder = posixpath.dirname(stem) if source.is_index else stem
            for name in (source.name, stem, f"{stem}.html", folder or "."):
                self._by_name.setdefault(name, source.url)
            for address in (source.url.rstrip("/") or ".", output_path(source.url)):
                self._by_address[address] = source.url
        self.files: dict[str, Path] = {}
        """The files that links publish, by output path."""

    def resolve(self, source: PageFiles, page: Page | Failure) -> Resolved:
        related = (
            [Link(url, line, "link") for url, line in page.matter.related] if isinstance(page, Page) else ()
        )
        return Resolved(
            self._each(self._rewrite, source, page.links), self._each(self._related, source, related)
        )

    def _each(
        self, find: Callable[[PageFiles, Link], str], source: PageFiles, links: Iterable[Link]
    ) -> list[str]:
        found = []
        for link in links:
            try:
                found.append(find(source, link))
            except ProseError as fault:
                self.problems.append(Problem(f"`{link.url}` {fault}", source.file, link.line))
        return found

    def _related(self, source: PageFiles, link: Link) -> str:
        path = nfc(unquote(link.url))
        if (url := self._find_page(source, path)) is None:
            raise ProseError(f"is not a page of this site. {self._hint(source, path, pages=True)}")
        return url

    def _rewrite(self, source: PageFiles, link: Link) -> str:
        if link.kind in ("label", "number"):
            owner = self._owner(source, link.url)
            if link.kind == "number":
                return self._pages[owner].numbers[link.url] if owner in self._pages else ""
            return f"{relative(source.url, owner) if owner != source.url else ''}#{quote(link.url, safe=':')}"
        if _EXTERNAL.match(link.url):
            return link.url
        if _ON_THIS_COMPUTER.match(link.url):
            raise ProseError("works only on this computer. Put the file beside the page, and link to that.")
        written, query, fragment = (_PARTS.findall(link.url))[0]
        path = nfc(unquote(written))
        url = self._find_page(source, path) if path else source.url
        if link.kind == "download" and path.lower().endswith(".ipynb"):
            url = None
        if url is None:
            target = self._publish(source, path, link)
        elif link.kind == "image" and not link.url.startswith("#") and not path.endswith(".html"):
            raise ProseError("is a page, not an image. Give the path of the image's file.")
        else:
            target = url
            if url in self._pages:
                if url in self._notebooks and unquote(fragment) not in self._pages[url].ids:
                    fragment = quote(re.sub(r"[^\w-]", "", unquote(fragment).lower()))  # From Jupyter's form.
                fragment = _check_anchor(self._pages[url], fragment)
                query = query and checked_query(query, self._pages[url].controls)
        return (
            (relative(source.url, target) if path else "")
            + (query and f"?{query}")
            + (f"#{fragment}" if "#" in link.url else "")
        )

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        labels: dict[str, list[str]] = {}
        for url, page in self._pages.items():
            for label in page.numbers if url not in self._drafts else ():
                labels.setdefault(label, []).append(url)
        return labels

    def _owner(self, source: PageFiles, label: str) -> str:
        """The page that has a label: this one, or else the only other. A page that failed may have any."""
        if source.url not in self._pages or label in self._pages[source.url].numbers:
            return source.url
        owners = self._labels.get(label, [])
        if len(owners) > 1:
            raise ProseError(f"is a label on both /{owners[0]} and /{owners[1]}. Rename one.")
        if not owners and self._has_failures:
            return "?"
        if not owners:
            hint = suggest(label, self._labels, "labels")
            raise ProseError(f"is not the label of a numbered equation, figure or table. {hint}")
        return owners[0]

    def _find_page(self, source: PageFiles, path: str) -> str | None:
        """A link may name a page's file or its address, starting from this page's file or its address."""
        from_file = _join(posixpath.dirname(source.name), path)
        from_folder = _join(_address(posixpath.dirname(source.name)), path)
        from_address = _join(source.url, path)
        url = self._by_name.get(
            from_file, self._by_address.get(from_folder, self._by_address.get(from_address))
        )
        if url in self._drafts and source.url not in self._drafts and url:
            raise ProseError("is a draft, which is never published. Remove the link, or that page's `draft`.")
        return url

    def _publish(self, source: PageFiles, path: str, link: Link) -> str:
        name = _join(posixpath.dirname(source.name), path)
        *folders, last = parts = name.split("/")
        if ".." in parts:
            raise ProseError("leads out of the content folder. Correct the path, or move the file inside.")
        file = self._project.content
        for part in parts:
            if (entry := self._entry(file, part)) is None:
                is_page = link.kind == "link" and Path(last).suffix in ("", ".md", ".html")
                raise ProseError(f"does not exist. {self._hint(source, path, pages=is_page)}")
            file /= entry
        if file.is_dir():
            raise ProseError("is a folder without a page. Add an index.md, or link to a file in it.")
        if not self._project.holds(file) or not file.is_file():
            raise ProseError("links to something hidden, gone or outside the project. Copy the file here.")
        real = file.resolve().relative_to(self._project.root)
        if any(is_litter(part) for part in parts) or any(
            part[0] == "_" for part in (*folders, *real.parent.parts)
        ):
            raise ProseError(
                "is hidden or in a `_` folder, so it is never published. Move it beside the page."
            )
        if link.kind != "download" and {file.suffix.lower(), real.suffix.lower()} & {*_CODE, ".md"}:
            raise ProseError(
                "is code or an unpublished page, and stays private. To publish it, add `{download}`."
            )
        target = _address("/".join(folders)) + last
        if (other := self.files.setdefault(target, file)) != file:
            name = other.relative_to(self._project.root).as_posix()
            raise ProseError(f"and {name} would both be at /{target}. Rename one.")
        return target

    def _entry(self, folder: Path, typed: str) -> str | None:
        # A listing, because asking for the file itself would forgive wrong letter case on some systems.
        if folder not in self._listings:
            names = sorted(os.listdir(folder)) if folder.is_dir() else []
            # Like a page, a folder may be named by its address.
            addresses = {
                url_part(name): name for name in names if (folder / name).is_dir() and name[0].isalnum()
            }
            self._listings[folder] = addresses | {nfc(name): name for name in names}
        return self._listings[folder].get(typed)

    def _hint(self, source: PageFiles, path: str, *, pages: bool) -> str:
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
    return "".join(f"{url_part(part) or '-'}/" for part in folder.split("/") if part)


def _check_anchor(page: Page, fragment: str) -> str:
    """The fragment as the page spells it."""
    typed = unquote(fragment)
    if typed in page.ids or typed in ("", "top"):
        return fragment
    if nfc(typed) in page.ids:
        return quote(nfc(typed))
    raise ProseError(f"names an anchor that the page lacks. {suggest(typed, sorted(page.ids), 'anchors')}")
