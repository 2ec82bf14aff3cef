"""`python -m content._shared.report.check FILE TARGET` is silent if the table will do, and else says why."""

import sys

from . import progress
from .cells import TableError
from .columns import understand

if __name__ == "__main__":
    file, target = sys.argv[1:]
    progress.quiet_seconds = None
    try:
        understand(file, target)
    except TableError as fault:
        sys.exit(f"{file}: {fault}")
