"""`python -m builder` is the `stagewise` command."""

from builder.commands.cli import main

raise SystemExit(main())
