"""Saved opponents as a shelf of the library, and the encounters that are made of them."""
