"""The GM's desk: a local web page from a pasted room to the forum post."""
