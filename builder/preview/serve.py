"""Rebuilding on each save."""

import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import watchfiles

from builder.build import build
from builder.cache import key
from builder.errors import BuildError
from builder.jobs.libraries import is_installed
from builder.preview.server import Server, State
from builder.project import Project, is_litter, loops_back

# A save can be several steps, such as a write and two renames. It is over after this long without one.
_QUIET_MS = 15


def serve(project: Project, port: int) -> None:
    """Serve the site until the user interrupts."""
    with Server(project.out, port) as server, suppress(KeyboardInterrupt):
        looked_at: dict[Path, bool] = {}
        _rebuild(project, server, looked_at)
        # A build from a full cache skips these, and the first save should not wait for them.
        for name in ("jinja2", "builder.prose.rendering"):
            import_module(name)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving at http://127.0.0.1:{server.server_port}/ until you press Ctrl+C.", flush=True)
        while True:
            # A folder can go between being listed and being watched.
            with suppress(FileNotFoundError):
                _watch(project, server, looked_at)


def _watch(project: Project, server: Server, looked_at: dict[Path, bool]) -> None:
    """Rebuild on each change, until the set of folders to watch changes."""

    def ends_a_watch(change: watchfiles.Change, name: str) -> bool:
        # A folder that is made again at once can get its old inode back, so its identity will not tell.
        return change == watchfiles.Change.deleted and Path(name) in folders

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if ends_a_watch(change, name):
            return True
        if path in looked_at:
            return looked_at[path]
        if is_litter(path.name) or path.is_relative_to(project.out):
            return False
        is_source = path.is_relative_to(project.content) or path.is_relative_to(project.templates)
        return is_source or path.parent != project.root

    folders = _folders(project, looked_at)
    batches = watchfiles.watch(
        *folders,
        watch_filter=matters,
        recursive=False,
        step=_QUIET_MS,
        debounce=300,
        rust_timeout=_QUIET_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for number, changes in enumerate(batches):
        # The first round catches whatever was saved before the watch began.
        if changes or number == 0:
            _rebuild(project, server, looked_at, quiet=not changes)
            if any(ends_a_watch(*change) for change in changes) or _folders(project, looked_at) != folders:
                return


def _folders(project: Project, looked_at: dict[Path, bool]) -> dict[Path, tuple[int, int]]:
    """The folders to watch, each with its identity, since a replaced folder needs a new watch."""
    folders = {project.root}
    waiting = [project.content, project.templates]
    while waiting:
        if (folder := waiting.pop()).is_dir() and not loops_back(folder) and project.holds(folder):
            folders.add(folder)
            waiting += [path for path in folder.iterdir() if not is_litter(path.name) and path.is_dir()]
    for path in looked_at:
        if path.is_file() and not is_installed(str(path)):
            folders |= {path.parent, path.resolve().parent}
        elif path.is_relative_to(project.root) and not is_installed(str(path)):
            folders.add(next(above for above in (path, *path.parents) if above.is_dir()))
    return {folder: (folder.stat().st_dev, folder.stat().st_ino) for folder in folders}


def _rebuild(project: Project, server: Server, looked_at: dict[Path, bool], *, quiet: bool = False) -> None:
    started = time.perf_counter()
    try:
        summary = build(project, looked_at=looked_at)
    except Exception as fault:
        message = str(fault) if isinstance(fault, BuildError | OSError) else traceback.format_exc()
        if not quiet or message != server.state.error:
            print(message, file=sys.stderr, flush=True)
        server.announce(server.state._replace(error=message))
    else:
        digests = sorted(summary.digests.items())
        files = [(name, digest) for name, digest in digests if name.rpartition("/")[2] != "index.html"]
        server.announce(State(key(digests), key(files), "", urlsplit(summary.url or "/").path))
        if summary.changed or not quiet:
            print(summary.describe(time.perf_counter() - started), flush=True)
