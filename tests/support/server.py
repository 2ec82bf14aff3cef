"""A local server that behaves as GitHub Pages does for a project's site."""

import gzip
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit


@contextmanager
def serve(site: Path, prefix: str = "/course/") -> Iterator[str]:
    """Serve a built site under a sub-path: gzipped, case-sensitive, with its 404.html. Gives its address."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):  # A tab may close in the middle of a request.
                super().handle()

        def do_GET(self) -> None:
            url = urlsplit(self.path)
            path = unquote(url.path) + ("index.html" if url.path.endswith("/") else "")
            found = _find(site, path.removeprefix(prefix)) if f"{path}/".startswith(prefix) else None
            if f"{path}/" == prefix or (found and found.is_dir()):
                self.reply(301, b"", {"Location": url._replace(path=url.path + "/").geturl()})
                return
            file = found or site / "404.html"
            headers = {
                "Content-Type": mimetypes.guess_type(file)[0] or "application/octet-stream",
                "Content-Encoding": "gzip",
                "Cache-Control": "max-age=600",
            }
            self.reply(200 if found else 404, _compress(file.read_bytes()), headers)

        def reply(self, status: int, body: bytes, headers: dict[str, str]) -> None:
            self.send_response(status)
            for name, value in {**headers, "Content-Length": str(len(body))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


def _find(folder: Path, path: str) -> Path | None:
    """Match names against each folder's listing, so that letter case counts on any file system."""
    for name in path.split("/"):
        if not folder.is_dir() or name not in (child.name for child in folder.iterdir()):
            return None
        folder /= name
    return folder


@lru_cache(maxsize=64)
def _compress(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6)
