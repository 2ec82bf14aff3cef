"""The templates: the built-in ones, overridden file by file by the project's."""

import traceback
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from builder.cache.blobs import DamagedCacheError
from builder.cache.dependencies import Dependencies
from builder.cache.digests import key
from builder.cache.store import Memo
from builder.errors import BuildError, error, suggest
from builder.sources.files import read_text
from builder.sources.project import THEME, files_in

if TYPE_CHECKING:
    import jinja2


class Theme:
    """Jinja is imported, and a template compiled, only when something has to be rendered."""

    def __init__(self, dependencies: Dependencies, compiled: Memo[bytes], own: Mapping[str, Path]) -> None:
        project = dependencies.project
        self.files = {**dict(files_in(THEME)), **own}
        for name, file in files_in(project.templates) if project.templates != THEME else ():
            project.require_inside(file)
            self.files[name] = file
        self.digests = {name: dependencies.file(file) for name, file in self.files.items()}
        self.key = key(self.digests)
        self._compiled = compiled
        compiled.used.update(self.files)  # The next build may need a template that this one does not.

    def locate(self, name: str) -> Path:
        if name not in self.files:
            raise error(
                f"There is no {'templates/' * (not name.startswith('content/'))}{name}. "
                + suggest(name, self.files, "templates")
            )
        return self.files[name]

    def render(self, name: str, /, **context: object) -> str:
        from jinja2 import TemplateSyntaxError

        try:
            return self._environment.get_template(name).render(context)
        except TemplateSyntaxError as fault:
            raise error(str(fault.message), self.files[fault.name or name], fault.lineno) from None
        except Exception as fault:
            files = set(map(str, self.files.values()))
            frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if frame.filename in files]
            if not frames or _is_placed_or_passing(fault):
                raise
            raise error(str(fault), Path(frames[-1].filename), frames[-1].lineno) from None

    @cached_property
    def _environment(self) -> "jinja2.Environment":
        import jinja2

        compiled, files = self._compiled, self.files

        class Compiled(jinja2.BytecodeCache):
            # Jinja checks the source itself. The stamp is the file's path, which the code holds for errors.
            def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
                bucket.bytecode_from_string(compiled.get(bucket.key, str(files[bucket.key])) or b"")

            def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
                compiled.put(bucket.key, str(files[bucket.key]), bucket.bytecode_to_string())

            def get_cache_key(self, name: str, filename: str | None = None) -> str:
                return name

        def source(name: str) -> tuple[str, str, None]:
            return read_text(self.locate(name)), str(self.locate(name)), None

        return jinja2.Environment(
            loader=jinja2.FunctionLoader(source),
            bytecode_cache=Compiled(),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )


def _is_placed_or_passing(fault: Exception) -> bool:
    return isinstance(fault, DamagedCacheError) or (
        isinstance(fault, BuildError) and bool(fault.problems[0].file)
    )
