"""Rows and their journal: writing, editing, undo, history, and who may see what."""
