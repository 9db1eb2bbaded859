"""Checks a folder tree of saved threads, and writes an index, a table and a report for each thread."""

from assistant.archive.batch import Outcome, Settings, check_archive

__all__ = ["Outcome", "Settings", "check_archive"]
