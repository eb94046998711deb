"""Chips are counted in tenths, which every payout is a whole number of."""

TENTHS_PER_CHIP = 10


def tenths(whole_chips: int) -> int:
    return whole_chips * TENTHS_PER_CHIP


def chips(amount_tenths: int) -> int | float:
    """The amount as people and the protocol write it: 75 is 7.5, and 70 is 7."""
    if amount_tenths % TENTHS_PER_CHIP:
        return amount_tenths / TENTHS_PER_CHIP
    return amount_tenths // TENTHS_PER_CHIP
