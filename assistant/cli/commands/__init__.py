"""A module for each command, with `HELP`, `add_arguments(parser, say)` and `run(arguments, console)`."""
