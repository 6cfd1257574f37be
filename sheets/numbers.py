"""Numbers as people read them."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Half rounds up, as people round."""
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def span(first: int, last: int) -> str:
    return f"{first}–{last}" if first != last else str(first)


def signed(number: int, *, plus: bool = True) -> str:
    """With a true minus sign."""
    return f"−{-number}" if number < 0 else f"+{number}" if number and plus else str(number)
