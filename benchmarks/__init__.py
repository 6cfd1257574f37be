"""Measures and mistreats the real server, over loopback. docs/performance.md gives the method."""
