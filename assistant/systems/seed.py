"""Chance drawn from the campaign's seed.

A keyed hash gives the same draws on every Python, and earlier draws tell nothing of later ones.
"""

import hmac


def draw(seed: str, sides: int, *occasion: object) -> int:
    """A number from 1 to `sides`, always the same for the same occasion."""
    digest = hmac.digest(seed.encode(), "\x1f".join(map(str, occasion)).encode(errors="replace"), "sha256")
    return int.from_bytes(digest) % sides + 1
