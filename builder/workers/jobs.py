"""Running an author's code, unless nothing that it looked at last time has changed."""

import importlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple

from builder.cache.blobs import Value
from builder.cache.dependencies import Answers, Dependencies, written
from builder.cache.store import Memo
from builder.errors import Problem


class Job(NamedTuple, Generic[Value]):
    name: str
    task: Callable[[], Value]
    file: Path
    """The author's file that the task runs."""
    accepts: Callable[[Value], bool] = bool
    """Whether an earlier product will do, if nothing that it read has changed."""


class Outcome(NamedTuple, Generic[Value]):
    product: Value | None
    problems: list[Problem]
    answers: Answers
    seconds: float


class Results(NamedTuple, Generic[Value]):
    products: dict[str, Value]
    """By the name of each job that succeeded."""
    problems: list[Problem]
    computed: list[str]
    """The jobs that had to run."""


def run_jobs(
    jobs: Iterable[Job[Value]], memo: Memo[Outcome[Value]], dependencies: Dependencies
) -> Results[Value]:
    importlib.invalidate_caches()
    stamp = sys.version, sys.prefix
    known = {job: memo.get(job.name, stamp) for job in jobs}
    made = {path for outcome in known.values() if outcome for path in written(outcome.answers)}
    outcomes = {
        job.name: outcome
        for job, outcome in known.items()
        if outcome
        and outcome.product
        and job.accepts(outcome.product)
        and dependencies.unchanged(outcome.answers, made)
    }

    def length(job: Job[Value]) -> tuple[float, int]:
        # Until a job has been timed, the length of its code is the best guess.
        return outcome.seconds if (outcome := known[job]) else float("inf"), len(_code(job))

    # Longest first, so that no core is left with a long job when the others are done.
    stale = sorted((job for job in known if job.name not in outcomes), key=length, reverse=True)
    for name, outcome in _compute(stale, dependencies) if stale else ():
        outcomes[name] = memo.put(name, stamp, outcome) if outcome.product else outcome
        # A preview watches everything that was asked about, also by a job that failed.
        dependencies.answers = outcome.answers | dependencies.answers
    return Results(
        {name: outcome.product for name, outcome in outcomes.items() if outcome.product},
        [problem for outcome in outcomes.values() for problem in outcome.problems],
        sorted(job.name for job in stale),
    )


def _compute(jobs: list[Job[Value]], dependencies: Dependencies) -> Iterator[tuple[str, Outcome[Value]]]:
    from builder.workers.pool import Crash, run_all
    from builder.workers.worker import work

    project, digests = dependencies.project, dependencies.digests
    calls = {job.name: partial(work, job, project, digests, dict(os.environ)) for job in jobs}
    files = {job.name: job.file for job in jobs}
    # Pages compute their numbers first, which leaves time to start the engine that draws their charts.
    for name, outcome in run_all("Baking", calls, warm_up=any(b"Figure" in _code(job) for job in jobs)):
        if isinstance(outcome, Crash):
            message = f"The process for {name} ended early ({outcome}). Look for a crash or a lack of memory."
            outcome = Outcome(None, [Problem(message, files[name])], {}, 0)
        yield name, outcome


def _code(job: Job[Value]) -> bytes:
    return b"".join(file.read_bytes() for file in job.file.parent.glob("[!.]*.py") if file.is_file())
