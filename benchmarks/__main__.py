"""`python -m benchmarks [SUITE]...` prints each suite's table."""

import os
import platform
from contextlib import nullcontext
from importlib import import_module

import click
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks.report import table

SUITES = ("fitting", "building", "reading", "sketching")


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
def main(suites: tuple[str, ...]) -> None:
    """Run the named suites, or all of them."""
    hardware = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{hardware}, Python {platform.python_version()}")
    for suite in suites or SUITES:
        # Imported first, because the limit reaches only the thread pools that are already loaded.
        module = import_module(f"benchmarks.{suite}")
        print(f"\n## {suite.capitalize()}\n")
        with threadpool_limits(1) if suite == "fitting" else nullcontext():
            for line in table(module.measure()):
                print(line, flush=True)


main()
