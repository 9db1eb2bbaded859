"""The two pages in the browser: the GM's desk and the player's page."""
