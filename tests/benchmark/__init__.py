"""The benchmark and its generated input: `python -m tests.benchmark --help`."""
