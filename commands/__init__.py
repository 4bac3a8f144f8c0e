"""The subcommands of `isinglass`: they parse options, call the core and write files."""
