"""Aces & Eights: The Ellinwood Showdown. Rule numbers (T1, M4, C6…) are those of `docs/en/rules.md`."""
