"""Wording in two languages, escaping, and who may see what. Knows nothing of how a result was reached."""
