"""The audit's checks of the database against itself. Rounds are streamed, to keep memory flat."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

import msgspec
from django.db.models import Count, Sum

from tables.engine.money import chips
from tables.engine.records import Checkpoint, RoundRecord
from tables.engine.results import Tally
from tables.models import Hand, LedgerEntry, Round, Sitting, Standing, Table

Tables = dict[int, Table]  # by primary key
Rows = list[tuple[Any, ...]]


class Discrepancy(NamedTuple):
    table: str  # or a tournament's code, if that is the `kind`
    kind: Literal["checkpoint", "sitting", "live", "round", "standing", "set_aside", "tournament"]
    message: str


def in_chips(amount_tenths: int) -> str:
    return f"{chips(amount_tenths):,}"


def check(tables: Tables) -> Iterator[Discrepancy]:
    """Call this inside one database snapshot, so that rounds recorded meanwhile cause no false alarm."""
    checkpoints = {}
    for table in tables.values():
        try:
            checkpoints[table.pk] = table.checkpoint
        except msgspec.DecodeError as error:
            yield Discrepancy(table.code, "checkpoint", f"its checkpoint cannot be read: {error}")
    yield from _check_sittings(tables, checkpoints)
    yield from _check_rounds(tables)
    yield from _check_standings(tables, checkpoints)


def _check_sittings(tables: Tables, checkpoints: dict[int, Checkpoint]) -> Iterator[Discrepancy]:
    stacks = {
        (pk, seat.sitting): seat.stack_tenths for pk, each in checkpoints.items() for seat in each.seats
    }
    sittings = Sitting.objects.filter(table__in=checkpoints).values_list("table", "number", "ended_at")
    for pk, number, ended_at, ledger in sittings.annotate(
        total=Sum("ledger__amount_tenths", default=0)
    ).iterator():
        stack = stacks.pop((pk, number), None)
        if stack is None and not ended_at:
            problem = "has not ended, but has no seat"
        elif stack is not None and ended_at:
            problem = "has ended, but still has a seat"
        elif ledger != (stack or 0):
            state = "has ended" if stack is None else f"holds {in_chips(stack)} in the checkpoint"
            problem = f"{state}, but its ledger adds up to {in_chips(ledger)}"
        else:
            continue
        yield Discrepancy(tables[pk].code, "sitting", f"sitting {number} {problem}")
    for pk, number in stacks:
        yield Discrepancy(tables[pk].code, "sitting", f"sitting {number} has a seat, but was never recorded")


def _check_rounds(tables: Tables) -> Iterator[Discrepancy]:
    # Each row starts with its table and round, so the three sorted streams can be walked side by side.
    sources = (
        Round.objects.filter(table__in=tables)
        .order_by("table", "number")
        .values_list("table", "number", "dealer_net_tenths", "record_json"),
        Hand.objects.filter(round__table__in=tables)
        .order_by("round__table", "round__number")
        .values_list(
            "round__table",
            "round__number",
            "sitting__number",
            "position",
            "cards",
            "outcome",
            "stake_tenths",
            "net_tenths",
        ),
        LedgerEntry.objects.filter(table__in=tables, kind=LedgerEntry.Kind.ROUND)
        .order_by("table", "round_number")
        .values_list("table", "round_number", "sitting__number", "amount_tenths"),
    )
    streams = [_tagged(index, source.iterator()) for index, source in enumerate(sources)]
    for (pk, number), rows in groupby(heapq.merge(*streams), key=lambda row: row[0]):
        by_source: list[Rows] = [[] for _ in sources]
        for _, index, values in rows:
            by_source[index].append(values)
        for problem in _round_problems(*by_source):
            yield Discrepancy(tables[pk].code, "round", f"round {number} {problem}")


def _tagged(
    index: int, rows: Iterator[tuple[Any, ...]]
) -> Iterator[tuple[tuple[Any, ...], int, tuple[Any, ...]]]:
    return ((row[:2], index, row[2:]) for row in rows)


def _round_problems(rounds: Rows, hands: Rows, ledger: Rows) -> Iterator[str]:
    if not rounds:
        yield "is in the ledger, but was never recorded"
        return
    dealer_net, record_json = rounds[0]
    try:
        seats = msgspec.json.decode(record_json, type=RoundRecord).result.seats
    except msgspec.DecodeError as error:
        yield f"cannot be read: {error}"
        return
    played = [
        (seat.sitting, position, " ".join(hand.cards), hand.outcome, hand.stake_tenths, hand.net_tenths)
        for seat in seats
        for position, hand in enumerate(seat.hands)
    ]
    if sorted(hands) != sorted(played):
        yield "has hands that differ from its record"
    if sorted(ledger) != sorted((seat.sitting, seat.net_tenths) for seat in seats):
        yield "has ledger rows that differ from its players' nets"
    players_net = sum(seat.net_tenths for seat in seats)
    if dealer_net != -players_net:
        yield f"has a dealer's net of {in_chips(dealer_net)}, but its players' is {in_chips(players_net)}"


def _check_standings(tables: Tables, checkpoints: dict[int, Checkpoint]) -> Iterator[Discrepancy]:
    earned = _sums_by_standing(tables)
    kept = {
        (pk, standing.number): standing for pk, each in checkpoints.items() for standing in each.standings
    }
    everyone: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for row in Standing.objects.filter(table__in=tables).iterator():
        sums = earned[row.pk]
        everyone[row.table_id].update(sums)
        actual = Tally(net_tenths=sums["net"], wins=sums["win"], pushes=sums["push"], losses=sums["loss"])
        stored = Tally(net_tenths=row.net_tenths, wins=row.wins, pushes=row.pushes, losses=row.losses)
        claims = {"standing": (stored, row.buy_ins)}
        if standing := kept.get((row.table_id, row.number)):
            claims["standing in the checkpoint"] = (standing.tally, standing.buy_ins)
        for where, (tally, buy_ins) in claims.items():
            if (tally, buy_ins) != (actual, sums["buy_ins"]):
                message = (
                    f"{row.name}'s {where} is {_describe(tally)}, buy-ins {buy_ins}, "
                    f"but the history gives {_describe(actual)}, buy-ins {sums['buy_ins']}"
                )
                yield Discrepancy(tables[row.table_id].code, "standing", message)
    for pk, checkpoint in checkpoints.items():
        sums = everyone[pk]
        actual = Tally(net_tenths=-sums["net"], wins=sums["loss"], pushes=sums["push"], losses=sums["win"])
        if checkpoint.dealer_tally != actual:
            claimed = _describe(checkpoint.dealer_tally)
            message = f"the dealer's standing is {claimed}, but the history gives {_describe(actual)}"
            yield Discrepancy(tables[pk].code, "standing", message)


def _sums_by_standing(tables: Tables) -> defaultdict[int, Counter[str]]:
    sums: defaultdict[int, Counter[str]] = defaultdict(Counter)
    entries = LedgerEntry.objects.filter(table__in=tables).values_list("sitting__standing", "kind")
    for standing, kind, total, count in entries.annotate(Sum("amount_tenths"), Count("pk")):
        if kind == LedgerEntry.Kind.ROUND:
            sums[standing]["net"] = total
        elif kind in (LedgerEntry.Kind.BUY_IN, LedgerEntry.Kind.TOP_UP):
            sums[standing]["buy_ins"] += count
    hands = Hand.objects.filter(sitting__table__in=tables).values_list("sitting__standing", "outcome")
    for standing, outcome, count in hands.annotate(Count("pk")):
        sums[standing][outcome] = count
    return sums


def _describe(tally: Tally) -> str:
    return f"net {in_chips(tally.net_tenths)}, won/pushed/lost {tally.wins}/{tally.pushes}/{tally.losses}"
