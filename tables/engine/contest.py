"""How a contest's table differs from a free one.

Its line-up and its number of rounds are fixed, its bets are sealed until the deal, and nobody can stall it
or sit it out. It has no host: whoever organises it pauses it and removes players, through `organising.py`.
"""

from msgspec.structs import replace

from tables.engine.change import Change
from tables.engine.money import tenths
from tables.engine.state import Seat, Table

# When everyone who is still in has stopped answering, this long is left between rounds to come back.
UNATTENDED_PAUSE_MS = 2000


def is_out(table: Table, seat: Seat) -> bool:
    return table.setup.contest is not None and seat.whole_stack_tenths < tenths(table.rules.min_bet)


def still_in(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if not is_out(table, seat)]


def all_bets_are_in(table: Table) -> bool:
    """False if the only people left are away, for whom `unattended_deal_ms` leaves a pause."""
    people = [seat for seat in still_in(table) if not seat.bot]
    return _awaits_no_bet(table) and (not people or any(not seat.away for seat in people))


def unattended_deal_ms(table: Table) -> int | None:
    is_waiting = table.bets_are_sealed and not table.setup.paused_by and _awaits_no_bet(table)
    return table.shown_ms + UNATTENDED_PAUSE_MS if is_waiting else None


def stake_minimum_for_the_rest(table: Table) -> None:
    for seat in still_in(table):
        if not seat.bet_tenths:
            seat.bet_tenths = tenths(table.rules.min_bet)
            seat.stack_tenths -= seat.bet_tenths


def turn_order(table: Table) -> tuple[int, ...]:
    """In the last round the largest stack plays first, so that nobody gains by waiting to see the others."""
    if table.setup.rounds_left != 1:
        return ()
    seats = sorted(table.seats_in_round(), key=lambda seat: (-seat.whole_stack_tenths, seat.number))
    return tuple(seat.number for seat in seats)


def passed_over(table: Table) -> list[Seat]:
    """The seats whose question is not waited for. One that is away may answer while others still think."""
    asked = [seat for seat in table.seats if seat.prompt is not None]
    return asked if table.setup.contest and all(seat.away for seat in asked) else []


def note_stacks(table: Table, played: list[Seat]) -> None:
    if contest := table.setup.contest:
        lineup = list(contest.lineup)
        for seat in played:
            stacks_tenths = (*lineup[seat.number].stacks_tenths, seat.stack_tenths)
            lineup[seat.number] = replace(lineup[seat.number], stacks_tenths=stacks_tenths)
        table.setup.contest = replace(contest, lineup=tuple(lineup))


def finish_if_decided(change: Change) -> None:
    """After the last round, or sooner if at most one seat can still bet. The table then closes by itself."""
    table, setup = change.table, change.table.setup
    if setup.contest is None or setup.contest.finished_ms or table.phase != "betting" or setup.closed:
        return
    if setup.rounds_left == 0 or len(still_in(table)) <= 1:
        for seat in table.seats:
            seat.return_stakes()
        setup.rounds_left = 0
        setup.contest = replace(setup.contest, finished_ms=change.now_ms)


def _awaits_no_bet(table: Table) -> bool:
    return bool(table.setup.rounds_left) and all(seat.bet_tenths or seat.away for seat in still_in(table))
