"""A recorded round, played again by the same rules."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine import decisions, flow, legality
from tables.engine.change import Change
from tables.engine.commands import OPERATOR
from tables.engine.events import Event, ShoeRetired
from tables.engine.records import RoundRecord
from tables.engine.results import Decision
from tables.engine.shoe import SEED_BYTES, Shoe
from tables.engine.situation import Situation
from tables.engine.state import Seat, Setup, Standing, Table

# Each recorded decision lists the actions that were offered, so the replay does not need the real stacks. It
# only needs stacks large enough for any double or split.
STACK_IN_BETS = 10


class Step(NamedTuple):
    """A decision, what its player could see, and what followed. The first step is the deal, with neither."""

    decision: Decision | None
    situation: Situation | None
    events: list[Event]


def steps(record: RoundRecord) -> Iterator[Step]:
    table = _table_before(record)
    change = Change(table, OPERATOR, record.result.settled_ms, lambda: bytes(SEED_BYTES))
    flow.start_round(change, record.result.order)
    asked_about_insurance = {decision.seat for decision in record.decisions if "decline" in decision.offered}
    for seat in table.seats:
        if seat.number not in asked_about_insurance:
            seat.close_prompt()
    yield Step(None, None, _run_on(change))

    seats = {seat.number: seat for seat in table.seats}
    for decision in record.decisions:
        seat = seats[decision.seat]
        situation = legality.situation(table, seat, decision.offered)
        decisions.decide(change, seat, decision.action, decision.by)
        yield Step(decision, situation, _run_on(change))


def _run_on(change: Change) -> list[Event]:
    flow.advance(change)
    events, change.events = change.events, []
    return [event for event in events if not isinstance(event, ShoeRetired)]


def _table_before(record: RoundRecord) -> Table:
    result = record.result
    seats = [
        Seat(
            number=seat.seat,
            sitting=seat.sitting,
            standing=seat.standing,
            player=seat.player,
            name=seat.name,
            stack_tenths=seat.bet_tenths * STACK_IN_BETS,
            bet_tenths=seat.bet_tenths,
            side_bets=seat.side_bets,
        )
        for seat in result.seats
    ]
    return Table(
        code="",
        version=0,
        last_id=0,
        setup=Setup(rules=record.rules),
        shoe=Shoe.new(bytes(SEED_BYTES), decks=1),
        practice_cards=list(result.cards),
        round=result.round,
        seats=seats,
        standings=[
            Standing(number=seat.standing, player=seat.player, name=seat.name, bot=False) for seat in seats
        ],
    )
