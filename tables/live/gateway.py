"""Everything that views, the admin and management commands may do with live tables.

These functions are synchronous, and any may raise `Refusal`. Call them outside a database transaction,
because waking a table locks its row from another thread.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction

from tables import coach
from tables.clubs import evenings
from tables.coach import puzzles
from tables.coach.puzzles import Puzzle
from tables.engine import checkpoints, names, state
from tables.engine.commands import OPERATOR, Command
from tables.engine.records import Checkpoint
from tables.engine.rules import Rules
from tables.engine.situation import Situation
from tables.engine.transitions import Transition
from tables.limits import Quota
from tables.live.delivery import channel_layer
from tables.live.delivery.chat import ChatRoom
from tables.live.errors import DATABASE_OUTAGES, Unavailable
from tables.live.recording import write_check
from tables.live.redis_access import inspection, keys
from tables.live.runtime import Runtime, database_seems_up, run_from_thread
from tables.live.seat_transfer import SeatTransfer
from tables.models import Club, Table
from tables.models import player as players
from tables.models.player import Identity

RECORDING_SECONDS = 3
RECORDING_POLL_SECONDS = 0.05


def create_table(
    *,
    rules: Rules,
    host: str | None,
    name: str = "",
    listed: bool = False,
    cards: Sequence[str] = (),
    gathering: bool = False,
    training: bool = False,
    club: Club | None = None,
) -> Table:
    """Writes to the database only. The table is loaded into Redis when someone first opens it."""
    return create_table_from(
        checkpoints.first_checkpoint(
            rules=rules,
            name=name,
            host=host,
            listed=listed,
            cards=cards,
            gathering=gathering,
            training=training,
        ),
        club,
    )


def create_table_from(checkpoint: Checkpoint, club: Club | None = None) -> Table:
    with transaction.atomic():
        table = Table.objects.create_from(checkpoint)
        evenings.add(club, table)
    if table.listed:
        with suppress(Unavailable):
            run_from_thread(lambda _: channel_layer.announce_lobby_change())
    return table


def submit(code: str, command: Command, player: str) -> Transition:
    """Apply `command` with the authority of `player`: a player's id, or `OPERATOR`."""
    return run_from_thread(lambda live: live.coordinator.submit(code, command, player))


def submit_and_record(code: str, command: Command) -> None:
    """Act as the operator, then wait a little for the database, so that the next page shows the change."""
    transition = submit(code, command, OPERATOR)
    if transition.record is None:
        return
    behind = Table.objects.filter(code=code, recorded_version__lt=transition.table.version)
    give_up_at = time.monotonic() + RECORDING_SECONDS
    with suppress(Unavailable):
        while time.monotonic() < give_up_at:
            record_batch()
            if not behind.exists():
                return
            time.sleep(RECORDING_POLL_SECONDS)


def wait_for_records() -> None:
    """Wait a little until the database has all that has been played so far."""

    async def work(live: Runtime) -> None:
        newest = await live.redis.execute_command("XREVRANGE", keys.RECORDS, "+", "-", "COUNT", 1)
        async with asyncio.timeout(RECORDING_SECONDS):
            while newest and await live.redis.execute_command(
                "XRANGE", keys.RECORDS, "-", newest[0][0], "COUNT", 1
            ):
                await live.recorder.record_batch()
                await asyncio.sleep(RECORDING_POLL_SECONDS)

    with suppress(Unavailable):
        run_from_thread(work)


def read(code: str) -> state.Table:
    """Holds hidden cards: show it only through `engine.view`."""
    return run_from_thread(lambda live: live.coordinator.read(code))


def announce(code: str, text: str) -> None:
    message = names.chat_message(text)
    row = Table.objects.filter(code=code).select_related("tournament").first()
    room = ChatRoom(row.tournament.code, is_tournament=True) if row and row.tournament else ChatRoom(code)
    run_from_thread(lambda live: live.chat.announce(room, message))


def forget(code: str) -> None:
    """After deleting a table's row: drop its state in Redis and close its sockets."""

    async def work(live: Runtime) -> None:
        await live.store.forget(code)
        await channel_layer.announce_deletion(code)
        await channel_layer.announce_lobby_change()

    run_from_thread(work)


def record_queued() -> None:
    """Write all queued records to the database now, for when no server is running."""

    async def work(live: Runtime) -> None:
        while await live.recorder.record_batch():
            pass

    run_from_thread(work)


def record_batch() -> None:
    """Write one batch of queued records now, instead of waiting for the recorder's next poll."""
    run_from_thread(lambda live: live.recorder.record_batch())


def redis_is_reachable() -> bool:
    return run_from_thread(lambda live: live.redis_is_reachable())


def database_is_reachable() -> bool:
    """Gives up after a second or two, where an ordinary query could wait much longer."""
    return run_from_thread(lambda live: live.checkpoints.is_reachable())


def database_takes_writes() -> bool:
    return database_is_reachable() and write_check.can_write()


def identity_of(device_id: str) -> Identity:
    """Which player a browser is. This works while the database is down, and needs no Redis while it is up."""
    if database_seems_up():
        with suppress(*DATABASE_OUTAGES):
            return players.identity_of(device_id)
    return run_from_thread(lambda live: live.devices.copied_identity_of(device_id))


def charge(quota: Quota, client: str) -> None:
    run_from_thread(lambda live: live.quotas.charge(quota, client))


def claim_form(form_id: str, seconds: int) -> bool:
    """True only the first time that a form with this id is sent, on any worker, within `seconds`."""
    return run_from_thread(lambda live: live.quotas.claim_once(form_id, seconds))


def note_form_destination(form_id: str, path: str, seconds: int) -> None:
    run_from_thread(lambda live: live.quotas.note_destination(form_id, path, seconds))


def form_destination(form_id: str) -> str | None:
    """Where a form with this id led, if it was sent lately."""
    return run_from_thread(lambda live: live.quotas.destination_of(form_id))


def strategy(rules: Rules) -> coach.Strategy:
    return run_from_thread(lambda live: live.coach.strategy(rules))


def explain(situation: Situation) -> coach.Explanation:
    return run_from_thread(lambda live: live.coach.hints.run(coach.explain, situation))


def choose_puzzles(rules: Rules, seed: bytes) -> list[Puzzle]:
    async def work(live: Runtime) -> list[Puzzle]:
        examples = (await live.coach.strategy(rules)).examples
        return await live.coach.hints.run(puzzles.choose, rules, examples, seed)

    return run_from_thread(work)


def begin_seat_transfer(code: str, player: str) -> tuple[str, SeatTransfer]:
    return run_from_thread(lambda live: live.seat_transfers.begin(code, player))


def peek_seat_transfer(token: str) -> SeatTransfer | None:
    return run_from_thread(lambda live: live.seat_transfers.peek(token))


def finish_seat_transfer(token: str, player: str) -> SeatTransfer | None:
    return run_from_thread(lambda live: live.seat_transfers.finish(token, player))


def live_codes() -> list[str]:
    """The codes of the tables that are in Redis."""
    return run_from_thread(lambda live: inspection.live_codes(live.redis))


def encoded_tables(codes: Sequence[str]) -> dict[str, inspection.EncodedTable]:
    """Unlike `read`, this wakes nothing: a table that is not in Redis is left out."""
    return run_from_thread(lambda live: inspection.encoded_tables(live.redis, codes))


def queued_records(after_id: str = "0-0") -> list[inspection.EncodedRecord]:
    """The next page of records that wait for the database. It is empty when there are no more."""
    count = inspection.ITEMS_PER_READ
    return run_from_thread(lambda live: inspection.queued_records(live.redis, f"({after_id}", "+", count))


def activity() -> inspection.Activity:
    return run_from_thread(lambda live: inspection.activity(live.redis))


def redis_facts() -> dict[str, Any]:
    return run_from_thread(lambda live: inspection.server_facts(live.redis))
