"""A campaign's game: its plain form, the games on offer, changing one, and its words in Gloaming's sentences."""
