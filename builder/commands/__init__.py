"""The `stagewise` command and its subcommands."""
