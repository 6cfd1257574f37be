"""A third system, which shows that one can plug in. Only `tests.toy.settings` installs it.

Toys roll a d6 under their Pluck, pounce on cats, and hear rumours.
"""
