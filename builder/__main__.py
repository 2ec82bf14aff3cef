"""`python -m builder` is the `stagewise` command."""

from builder.cli import main

raise SystemExit(main())
