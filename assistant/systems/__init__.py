"""The games: pure functions from a thread and a campaign to findings and resolutions."""
