"""Undo and Void: the state that would hold had an action never happened, or what is in its way."""
