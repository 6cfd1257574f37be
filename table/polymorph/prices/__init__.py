"""Prices that come back: each one paid is kept until the GM calls it in or lets it go."""
