"""Reads a post as its author wrote it: markup, rolls, plan and speech. Knows nothing of what is legal."""
