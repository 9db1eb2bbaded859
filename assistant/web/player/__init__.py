"""The player's page: static files that run this package in Pyodide.

`answer`, `form`, `places` and `settings` run in the browser; the other modules make and serve its files.
"""
