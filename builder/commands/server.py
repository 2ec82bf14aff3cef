"""The preview's web server. It adds the reloading script to each response, never to a file."""

import errno
import json
import mimetypes
import os
import re
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from builder.cache.digests import digest, key
from builder.errors import error

_STATE = "/.stagewise/state"
_SCRIPT = Path(__file__).with_name("reload.js").read_text(encoding="utf-8")
_HASHED = re.compile(r"/assets/[^/]+\.[0-9a-f]{10}\.\w+$")
_BLANK = b'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Stagewise</title></head></html>'


class State(NamedTuple):
    """The outcome of the latest build."""

    site: str = ""
    """Changes whenever the output does."""
    files: str = ""
    """Changes whenever anything but a page does."""
    error: str = ""
    base: str = "/"
    """The path under which the site will be published."""
    banner: str = ""
    """The claims that failed. The site was built all the same."""
    building: bool = False
    """Whether a build has been running for long enough to tell the author."""


class Server(ThreadingHTTPServer):
    """Serves `out`, to this computer only."""

    # On Windows, reuse would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, out: Path, port: int) -> None:
        self.out = out
        self.state = State()
        self._news = threading.Condition()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as fault:
            is_busy = isinstance(fault, OSError) and fault.errno == errno.EADDRINUSE
            cause = "is already in use" if is_busy else f"cannot be used ({fault})"
            raise error(f"Port {port} {cause}. Choose another with --port; 0 takes a free one.") from None

    def server_bind(self) -> None:
        # The base class also looks up this computer's name, which can take seconds.
        TCPServer.server_bind(self)
        self.server_port = self.socket.getsockname()[1]

    def announce(self, **changes: Any) -> None:
        with self._news:
            self.state = self.state._replace(**changes)
            self._news.notify_all()

    def state_after(self, seen: str) -> State:
        with self._news:
            self._news.wait_for(lambda: key(self.state) != seen, timeout=30)
            return self.state


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab may close or reload at any moment.
            super().handle()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        # Any other name could be a web page elsewhere that has pointed its own at this computer.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview at 127.0.0.1")
        elif url.path == _STATE:
            state = self.server.state_after(url.query)
            body = json.dumps({"id": key(state), **state._asdict()})
            self._reply(HTTPStatus.OK, body.encode(), "application/json")
        else:
            self._send_file(url.path, url.query)

    do_HEAD = do_GET

    def _send_file(self, path: str, query: str) -> None:
        state = self.server.state  # Taken first: a page that is older than its state would never reload.
        name = f"{path}index.html" if path.endswith("/") else path
        file = self._find(name) or self._find(name.removeprefix(state.base))
        if file and file.is_dir():
            location = f"/{path.strip('/')}/{query and '?'}{query}"
            self._reply(HTTPStatus.FOUND, b"", "text/plain", {"Location": location})
            return
        status = HTTPStatus.OK if file else HTTPStatus.NOT_FOUND
        source = file or self.server.out / "404.html"
        try:
            body = source.read_bytes()
        except OSError:
            status, body, source = HTTPStatus.NOT_FOUND, _BLANK, Path("404.html")
        if source.suffix == ".html":
            facts = {"url": _STATE, "site": state.site, "files": state.files, "page": digest(body)}
            attributes = " ".join(f'data-{name}="{value}"' for name, value in facts.items())
            body += f"<script {attributes}>{_SCRIPT}</script>".encode()
        kind = mimetypes.guess_type(source)[0] or "application/octet-stream"
        lasting = {"Cache-Control": "max-age=86400, immutable"} if file and _HASHED.search(path) else {}
        self._reply(status, body, f"{kind}; charset=utf-8" if kind.startswith("text/") else kind, lasting)

    def _find(self, path: str) -> Path | None:
        parts = unquote(path).strip("/").split("/")
        if any(part.startswith(".") or "\0" in part for part in parts):
            return None
        file = Path(os.path.realpath(self.server.out.joinpath(*parts)))
        return file if file.is_relative_to(self.server.out) and os.access(file, os.F_OK) else None

    def _reply(
        self, status: HTTPStatus, body: bytes, kind: str, headers: dict[str, str] | None = None
    ) -> None:
        self.send_response(status)
        standard = {"Content-Type": kind, "Content-Length": str(len(body)), "Cache-Control": "no-cache"}
        for name, value in (standard | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass
