"""Keeping screens current: the feed, and the sockets that carry it."""
