"""The search index: scripts, so that they load from file:// too, each with a few pages."""

from functools import partial

from builder.cache.blobs import Blob, blob
from builder.cache.digests import digest
from builder.cache.store import Memo
from builder.site.outline import Outline
from builder.site.output import File

FOLDER = "assets/search/"
_PAGES = 24


def shard_count(outline: Outline) -> int:
    return -(-len(outline.pages) // _PAGES)


def search_files(outline: Outline, memo: Memo[tuple[str, int, Blob[bytes]]]) -> dict[str, File]:
    """Their names never change, so that an edit rewrites no other page."""

    def script(number: int, parts: list[Blob[str]]) -> tuple[str, int, Blob[bytes]]:
        data = f"stagewiseSearch[{number}]=[{','.join(part.load() for part in parts)}];\n".encode()
        return digest(data), len(data), blob(data)

    urls = [url for url in ("", *(entry.url for entry in outline.lessons)) if url in outline.pages]
    files = {}
    for number in range(shard_count(outline)):
        parts = [outline.pages[url].passages for url in urls[number * _PAGES :][:_PAGES]]
        name, size, data = memo.recall(number, repr(parts), partial(script, number, parts))
        files[f"{FOLDER}{number}.js"] = File(name, size, data.load)
    return files
