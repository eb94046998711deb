"""What a bot bets in a contest. It looks only at whole stacks, so it knows nothing of sealed bets."""

import zlib

from tables.engine import contest
from tables.engine.money import TENTHS_PER_CHIP
from tables.engine.state import Seat, Table

# In this many last rounds a bot bets by its position. Before them it only keeps up.
CLOSING_ROUNDS = 3
USUAL_PERCENTS = range(3, 11)


def bet_of(table: Table, seat: Seat) -> int:
    """In chips."""
    assert table.setup.contest
    rules, stack = table.rules, seat.whole_stack_tenths // TENTHS_PER_CHIP
    rivals = sorted(
        (each.whole_stack_tenths // TENTHS_PER_CHIP for each in contest.still_in(table) if each is not seat),
        reverse=True,
    )
    lead = stack - rivals[: table.setup.contest.good_places][-1]
    # It varies, so that bots differ from each other, and depends on the shoe, so that rounds differ too.
    variety = zlib.crc32(f"{table.shoe.commitment} {table.round} {seat.number}".encode())
    usual = stack * USUAL_PERCENTS[variety % len(USUAL_PERCENTS)] // 100
    wanted = _wanted(lead, usual, table.setup.rounds_left or 1)
    return min(max(wanted - wanted % rules.min_bet, rules.min_bet), rules.max_bet, stack)


def _wanted(lead: int, usual: int, rounds_left: int) -> int:
    if rounds_left > CLOSING_ROUNDS:
        return usual
    if lead > 0:
        # At the very end, bet as much as can be lost while still keeping the lead over a rival who pushes.
        return lead - 1 if rounds_left == 1 else min(usual, lead // 2)
    # Enough to pass the rival with one win. In the last round, even if the rival's own bet wins too.
    return usual - lead * (2 if rounds_left == 1 else 1)
