"""Imported before `preload` when many jobs are to run: start-up that would not pay for a few."""

from contextlib import suppress

with suppress(Exception):
    import numba.core.registry

    from builder.figures.charts.spec import validator

    numba.core.registry.cpu_target.target_context.refresh()
    validator()
