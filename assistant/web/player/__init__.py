"""The player's page: static files that run this package in Pyodide.

`answer`, `places` and `settings` run in the browser; the other modules make and serve its files.
"""
