"""Deciding which jobs must run, and running them."""

import importlib
import os
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from builder.cache import Cache, key
from builder.errors import Problem
from builder.inputs import Inputs
from builder.jobs.job import Job, Outcome, Product, code_of, draws


class Runner:
    """Collects each job's product by name, from the cache if nothing that the job looked at has changed."""

    def __init__(self, root: Path, cache: Cache, inputs: Inputs, problems: list[Problem]) -> None:
        self._root = root
        self._cache = cache
        self._inputs = inputs
        self._problems = problems
        self._blobs = cache.blobs()
        self.records: set[str] = set()
        self.products: dict[str, Product] = {}
        self.computed: list[Job] = []
        importlib.invalidate_caches()

    def run(self, jobs: Iterable[Job]) -> None:
        stale: dict[Job, tuple[float, int]] = {}
        for job in jobs:
            if _record_name(job) in self.records:
                continue
            self.records.add(_record_name(job))
            outcome = self._cache.get(_record_name(job), _stamp(job))
            if outcome and self._is_fresh(outcome):
                self.products[job.name] = outcome.product
            else:
                # Until a job has been timed, the length of its code is the best guess.
                stale[job] = (outcome.seconds if outcome else float("inf"), sum(map(len, code_of(job))))
        if stale:
            # Longest first, so that no core is left with a long job when the others are done.
            self._compute(sorted(stale, key=stale.__getitem__, reverse=True))

    def _is_fresh(self, outcome: Outcome) -> bool:
        product = outcome.product
        if product is None or not {product.value, product.pack} <= self._blobs:
            return False
        return self._inputs.unchanged(outcome.answers)

    def _compute(self, jobs: list[Job]) -> None:
        from builder.jobs.worker import work
        from builder.processes import Crash, clean_context, run_all
        from builder.relay import Call

        named = {job.name: job for job in jobs}
        calls = {job.name: partial(work, job, self._root, self._cache, dict(os.environ)) for job in jobs}
        # Pages compute their numbers first, which leaves time to start the engine that draws their charts.
        warm_up = Call("vl_convert", "vegalite_to_vega", ({"data": {"values": []}, "mark": "point"},))
        for name, outcome in run_all(
            clean_context(), "Baking", calls, warm_up if any(map(draws, jobs)) else None
        ):
            job = named[name]
            self.computed.append(job)
            if isinstance(outcome, Crash):
                message = (
                    f"The process for {name} ended early ({outcome}). Look for a crash or a lack of memory."
                )
                self._problems.append(Problem(message, job.file))
                continue
            self._problems.extend(outcome.problems)
            # A preview watches everything that was asked about, also by a job that failed.
            self._inputs.answers = outcome.answers | self._inputs.answers
            if outcome.product:
                self.products[name] = outcome.product
                self._cache.put(_record_name(job), outcome, _stamp(job))


def _record_name(job: Job) -> str:
    return f"job-{key(job.name)}"


def _stamp(job: Job) -> str:
    return key(sys.version, sys.prefix, job.arguments)
