"""Turns a batch of records into database rows. The caller holds the transaction and the tables' locks."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Model

from tables.engine import state
from tables.engine.records import Record, RoundRecord
from tables.live.wall_time import as_datetime
from tables.models import Decision, Hand, LedgerEntry, Player, Round, Shoe, Sitting, Standing, Table

Batch = Sequence[tuple[Table, Record]]
Key = tuple[int, int]  # a table's row, and a number within that table

# Each statement makes this thread and the event loop take turns. Older SQLite allows one 999 values.
ROWS_PER_INSERT = 75

STANDING_COLUMNS = [
    "player_id",
    "first_player_id",
    "name",
    "face",
    "buy_ins",
    "net_tenths",
    "wins",
    "pushes",
    "losses",
]
TABLE_FIELDS = [
    "active_at",
    "checkpoint_json",
    "recorded_version",
    "name",
    "host",
    "owner",
    "owner_name",
    "options",
    "listed",
    "locked",
    "closed",
    "seats_taken",
    "bots",
]


def write(batch: Batch, *, late: bool = False) -> None:
    """A `late` record was set aside and is older than its table's checkpoint, so it only adds history."""
    # A late record's standings are out of date, so use those in the table's checkpoint instead.
    newer = {
        (table.pk, standing.number): standing
        for table, _ in batch
        if late
        for standing in table.checkpoint.standings
    }
    standings = _touched_standings(batch) | newer
    people = {standing.player for standing in standings.values() if standing.player and not standing.bot}
    people.update(standing.first_player for standing in standings.values() if standing.first_player)
    setups = [record.checkpoint.setup for _, record in batch]
    people.update(player for setup in setups for player in (setup.host, setup.owner) if player)
    _write_players(people)
    _write_standings(standings, late)
    _write_standings(newer, late=False)
    sittings = _write_sittings(batch)
    _write_ledger(batch, sittings)
    _write_rounds([(table, record.round) for table, record in batch if record.round], sittings)
    _write_shoes(batch)
    if not late:
        _write_checkpoints(batch)


def _touched_standings(batch: Batch) -> dict[Key, state.Standing]:
    standings = {}
    for table, record in batch:
        moved = {movement.standing for movement in record.movements}
        for standing in record.checkpoint.standings:
            # A record that moves no chips may be a seat transfer, which changes whose standings they are.
            if standing.number in moved or not moved:
                standings[table.pk, standing.number] = standing
    return standings


def _write_players(people: set[str]) -> None:
    new = people.difference(Player.objects.filter(id__in=people).values_list("id", flat=True))
    Player.objects.bulk_create([Player(id=player) for player in sorted(new)], ignore_conflicts=True)


def _write_standings(standings: dict[Key, state.Standing], late: bool) -> None:
    rows = [
        {
            "table_id": table_id,
            "number": number,
            "player_id": None if standing.bot else standing.player or None,
            "first_player_id": standing.first_player,
            "name": standing.name,
            "face": standing.face or "",
            "bot": standing.bot,
            "buy_ins": standing.buy_ins,
            **msgspec.structs.asdict(standing.tally),
        }
        for (table_id, number), standing in standings.items()
    ]
    updates = ", ".join(f"{column} = excluded.{column}" for column in STANDING_COLUMNS)
    if_it_exists = "NOTHING" if late else f"UPDATE SET {updates}"
    _insert(Standing, rows, f"ON CONFLICT (table_id, number) DO {if_it_exists}")


def _write_sittings(batch: Batch) -> dict[Key, int]:
    """Any movement creates its sitting if need be, in case the record of the buy-in was set aside."""
    movements = [(table.pk, record, movement) for table, record in batch for movement in record.movements]
    sittings = _row_ids(Sitting, {(table_id, movement.sitting) for table_id, _, movement in movements})
    unknown = [each for each in movements if (each[0], each[2].sitting) not in sittings]
    standings = _row_ids(Standing, {(table_id, movement.standing) for table_id, _, movement in unknown})
    for table_id, record, movement in unknown:
        if (table_id, movement.sitting) not in sittings:
            sittings[table_id, movement.sitting] = Sitting.objects.create(
                table_id=table_id,
                number=movement.sitting,
                standing_id=standings[table_id, movement.standing],
                seat=movement.seat,
                started_at=as_datetime(record.at_ms),
            ).pk
    for table_id, record, movement in movements:
        if movement.kind == "cash_out":
            Sitting.objects.filter(pk=sittings[table_id, movement.sitting]).update(
                ended_at=as_datetime(record.at_ms)
            )
    return sittings


def _row_ids(model: type[Sitting] | type[Standing], wanted: set[Key]) -> dict[Key, int]:
    if not wanted:
        return {}
    rows = model.objects.filter(
        table_id__in={key[0] for key in wanted}, number__in={key[1] for key in wanted}
    )
    return {(table_id, number): pk for table_id, number, pk in rows.values_list("table_id", "number", "pk")}


def _write_ledger(batch: Batch, sittings: dict[Key, int]) -> None:
    rows = [
        {
            "table_id": table.pk,
            "version": record.checkpoint.version,
            "position": position,
            "sitting_id": sittings[table.pk, movement.sitting],
            "kind": movement.kind,
            "amount_tenths": movement.amount_tenths,
            "round_number": movement.round,
            "reason": movement.reason,
            "at": at,
        }
        for table, record in batch
        for at in [connection.ops.adapt_datetimefield_value(as_datetime(record.at_ms))]
        for position, movement in enumerate(record.movements)
    ]
    _insert(LedgerEntry, rows)


def _write_rounds(settled: list[tuple[Table, RoundRecord]], sittings: dict[Key, int]) -> None:
    rounds = Round.objects.bulk_create(
        Round(
            table_id=table.pk,
            number=record.result.round,
            settled_at=as_datetime(record.result.settled_ms),
            dealer_net_tenths=-sum(seat.net_tenths for seat in record.result.seats),
            commitment=record.result.shoe.commitment,
            record_json=msgspec.json.encode(record).decode(),
        )
        for table, record in settled
    )
    written = [(row, record) for row, (_, record) in zip(rounds, settled, strict=True)]
    hands = [
        {
            "round_id": row.pk,
            "sitting_id": sittings[row.table_id, seat.sitting],
            "position": position,
            "cards": " ".join(hand.cards),
            "rank": hand.rank,
            "outcome": hand.outcome,
            "stake_tenths": hand.stake_tenths,
            "net_tenths": hand.net_tenths,
        }
        for row, record in written
        for seat in record.result.seats
        for position, hand in enumerate(seat.hands)
    ]
    decisions = [
        {
            "round_id": row.pk,
            "position": position,
            "seat": each.seat,
            "hand": each.hand,
            "action": each.action,
            "by": each.by,
        }
        for row, record in written
        for position, each in enumerate(record.decisions)
    ]
    _insert(Hand, hands)
    _insert(Decision, decisions)


def _write_shoes(batch: Batch) -> None:
    rows = (
        Shoe(
            table_id=table.pk,
            round_number=shoe.round,
            scheme=shoe.proof.scheme,
            commitment=shoe.proof.commitment,
            decks=shoe.proof.decks,
            entropy=shoe.proof.entropy,
            seed=shoe.proof.seed or "",
            lost_in_restore=shoe.lost_in_restore,
            retired_at=as_datetime(record.at_ms),
        )
        for table, record in batch
        for shoe in record.shoes
    )
    Shoe.objects.bulk_create(rows, ignore_conflicts=True)


def _write_checkpoints(batch: Batch) -> None:
    latest = dict(batch)
    for table, record in latest.items():
        table.take(record.checkpoint)
        if record.movements:
            table.active_at = as_datetime(record.at_ms)
    # The rows exist, so this is an update of each; bulk_update does the same many times slower.
    Table.objects.bulk_create(latest, update_conflicts=True, unique_fields=["id"], update_fields=TABLE_FIELDS)


def _insert(model: type[Model], rows: Sequence[Mapping[str, Any]], suffix: str = "") -> None:
    """For the most numerous rows, where building model instances would double the recorder's work."""
    quote = connection.ops.quote_name
    for start in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[start : start + ROWS_PER_INSERT]
        columns, blanks = ", ".join(map(quote, some[0])), ", ".join(["%s"] * len(some[0]))
        values = ", ".join([f"({blanks})"] * len(some))
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES {values} {suffix}",
                [value for row in some for value in row.values()],
            )
