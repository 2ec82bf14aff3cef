"""Imported once by the process that forks a worker for each job."""

import gc
import importlib
from contextlib import suppress

from builder.cache import tracking
from builder.workers import worker  # noqa: F401

gc.disable()
# A fault here shows again, with its traceback, in the job that needs the module.
with suppress(Exception):
    for name in ("numpy", "numpy.random", "altair", "builder.figures.bake"):
        importlib.import_module(name)
tracking.note_preloaded()
# Workers then neither scan these objects nor copy the memory that holds them.
gc.freeze()
gc.enable()
