"""Run a figure's script in a blank page, on input of a test's choosing."""

import json
from typing import Any

from playwright.sync_api import Page

from builder import Figure
from builder.figures.data.values import to_json
from builder.sources.scripts import bundle

# JSON would turn NaN and infinity into null, which is a value that a script may mean.
_RUN = """json => JSON.stringify(script.update({...JSON.parse(json), data}), (key, value) => {
    if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) {
        throw new Error(`${key} is ${value}`);
    }
    return ArrayBuffer.isView(value) ? [...value] : value;
})"""


class ScriptRunner:
    """`baked` holds the rows that the build made for each of the script's tables."""

    def __init__(self, page: Page, figure: Figure) -> None:
        assert figure.script
        self._page = page
        self._state = {control.name: control.default for control in figure.controls}
        self.baked = {name: table.rows(figure.opening) for name, table in figure.script.tables.items()}
        self._readouts = {r.name: (r.value, r.value.cells(figure.opening, {})[0]) for r in figure.readouts}
        file = figure.script.file
        page.add_script_tag(content=f"window.script = {bundle(file.name, file.parent.joinpath)}")
        page.evaluate("json => { window.data = JSON.parse(json) }", to_json(figure.script.data))

    def __call__(self, tables: dict[str, Any] | None = None, **state: object) -> Any:
        """The script's result for the opening input, but for these changes. It must hold no NaN."""
        given = {"state": self._state | state, "tables": self.baked | (tables or {})}
        return json.loads(self._page.evaluate(_RUN, json.dumps(given)))

    def export(self, name: str) -> Any:
        """A constant that the script exports."""
        return self._page.evaluate("name => script[name]", name)

    def opening_readouts(self) -> tuple[dict[str, str], dict[str, str]]:
        """The readouts' text as the build baked it, and as the script gives it in the browser."""
        live = self()["readouts"]
        return (
            {name: column.text(value) for name, (column, value) in self._readouts.items()},
            {name: column.text(live[name]) for name, (column, _) in self._readouts.items()},
        )
