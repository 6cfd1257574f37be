"""The campaign's world: its pages, the links between them, and one search for everything."""
