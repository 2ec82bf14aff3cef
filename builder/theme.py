"""The templates: the built-in ones, overridden file by file by the project's."""

import traceback
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from builder.baked import Block
from builder.cache import Cache, DamagedCacheError, key
from builder.errors import BuildError, error
from builder.inputs import Inputs, generator_key
from builder.project import THEME, Project, files_in
from builder.prose import read_text
from builder.prose.hints import suggest

if TYPE_CHECKING:
    import jinja2


class Theme:
    """Jinja is imported, and a template compiled, only when something has to be rendered."""

    def __init__(self, project: Project, cache: Cache, inputs: Inputs) -> None:
        self._cache = cache
        self.files = dict(files_in(THEME))
        for name, file in files_in(project.templates) if project.templates != THEME else ():
            if not project.holds(file):
                raise error("This links to a file outside the project. Copy the file here instead.", file)
            self.files[name] = file
        digests = {name: inputs.file(file) for name, file in self.files.items()}
        self.key = key(generator_key(), digests)
        markup = {name: value for name, value in digests.items() if not name.endswith((".css", ".js"))}
        self.markup_key = key(generator_key(), markup)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_environment"}

    def records(self) -> set[str]:
        """The names under which compiled templates are cached."""
        return {_record_name(name) for name in self.files}

    def locate(self, name: str) -> Path:
        if name not in self.files:
            raise error(f"There is no templates/{name}. {suggest(name, self.files, 'templates')}")
        return self.files[name]

    def place(self, block: Block, text: dict[str, str], number: int | None) -> str:
        from markupsafe import Markup

        marked = {name: Markup(html) for name, html in text.items()}
        return self.render(block["template"], block=block["context"], text=marked, number=number)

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

        cache = self._cache
        stamp = key(generator_key(), self.files)  # Compiled code holds its file's path, for errors.

        class Compiled(jinja2.BytecodeCache):
            def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
                bucket.bytecode_from_string(cache.get(bucket.key, stamp) or b"")

            def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
                cache.put(bucket.key, bucket.bytecode_to_string(), stamp)

            def get_cache_key(self, name: str, filename: str | None = None) -> str:
                return _record_name(name)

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


def _record_name(template: str) -> str:
    return f"template-{key(template)}"


def _is_placed_or_passing(fault: Exception) -> bool:
    return isinstance(fault, DamagedCacheError) or (
        isinstance(fault, BuildError) and bool(fault.problems[0].file)
    )
