"""One module a subcommand: `EXAMPLES`, `add_arguments` and `execute`, with heavy imports inside."""
