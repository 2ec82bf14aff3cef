"""A figure's script: checked when the page is built, and run there for the opening picture."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import quickjs  # type: ignore[import-untyped]

from builder.errors import error, suggest
from builder.figures.api.widgets import Readout
from builder.figures.arguments import checked
from builder.figures.data.columns import Column
from builder.figures.data.controls import Control
from builder.figures.data.raster import Raster
from builder.figures.data.tables import Table
from builder.figures.data.values import NotPlainError, to_json
from builder.figures.origin import caller
from builder.sources.scripts import bundle

_SECONDS = 60
_RUN = """JSON.stringify({}.update({}), (_, value) => (ArrayBuffer.isView(value) ? [...value] : value))"""


class Script:
    """An ES module beside the page whose `update` receives `tables` and `data`, and replaces tables.

    Given the figure's `controls`, it can supply its own opening tables and readouts.
    """

    @checked
    def __init__(
        self, file: str, tables: Mapping[str, Table], *, data: Any = None, controls: Sequence[Control] = ()
    ) -> None:
        self.origin = caller()
        self.file = self.origin.file.parent / file
        if not self.file.is_file():
            raise self.origin.error(f"There is no script {file!r} beside this file. Correct the name.")
        try:
            to_json(data)
        except NotPlainError as what:
            raise self.origin.error(f"A script's data cannot hold {what}. Use lists and dicts.") from None
        self.code = bundle(self.file.name, self.file.parent.joinpath, _check_syntax)
        self.tables = dict(tables)
        self.data = data
        self.controls = controls

    @cached_property
    def opening(self) -> dict[str, Any]:
        """What `update` returns for the opening state."""
        positions = {control.name: control.opening for control in self.controls}
        given = {
            "state": {control.name: control.default for control in self.controls},
            "tables": {name: table.rows(positions) for name, table in self.tables.items()},
            "data": self.data,
            "editing": False,
            "view": None,
        }
        engine = quickjs.Context()
        engine.set_time_limit(_SECONDS)
        try:
            return dict(json.loads(engine.eval(_RUN.format(self.code, to_json(given)))))
        except quickjs.JSException as fault:
            raise error(f"This script fails on the opening state: {str(fault).strip()}", self.file) from None

    def table(
        self, name: str, *fields: str, precision: float | None = None, **rasters: Mapping[str, Any]
    ) -> Table:
        """A table that `update` returns. List its `fields` if it opens without rows.

        `precision` rounds the opening rows. Each of `rasters` names a field of pictures, with the options
        of a `Raster`.
        """
        rows = self._result("tables", name)
        fields = tuple(dict.fromkeys([*fields, *(field for row in rows for field in row)]))
        columns: dict[str, Any] = {field: [row.get(field) for row in rows] for field in fields}
        for field, options in rasters.items():
            pictures = [
                np.reshape(np.array(p["values"], float), (p["height"], p["width"])) for p in columns[field]
            ]
            columns[field] = Raster(pictures, "row", **options)
        self.tables[name] = Table(**columns).rounded(precision)
        return self.tables[name]

    def readout(self, name: str, precision: float | None = None, **options: Any) -> Readout:
        """A readout that `update` returns. `options` are those of a `Readout`."""
        return Readout(name, Column(self._result("readouts", name), precision=precision), **options)

    def _result(self, kind: str, name: str) -> Any:
        results = self.opening.get(kind, {})
        if name not in results:
            raise caller().error(f"The script does not return {name!r}. {suggest(name, results, kind)}")
        return results[name]


def _check_syntax(code: str, file: Path) -> None:
    try:
        quickjs.Context().eval(f'() => {{"use strict"; {code}\n}}')
    except quickjs.JSException as fault:
        line = re.search(r"<input>:(\d+)", str(fault))
        reason = str(fault).splitlines()[0]
        raise error(
            f"{reason}. Correct this script.", file, min(int(line[1]), code.count("\n") + 1) if line else None
        ) from None
