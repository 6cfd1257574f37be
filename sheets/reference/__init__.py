"""The rules as this campaign plays them. Every number is asked of `rules`."""
