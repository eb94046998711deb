"""From a live table to what the database keeps of it, and back."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import structs

from tables.engine import events, names, settlement
from tables.engine.cards import VALUES
from tables.engine.change import Change, SeedSource
from tables.engine.commands import OPERATOR
from tables.engine.records import Checkpoint
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import Rules
from tables.engine.shoe import Shoe
from tables.engine.state import Setup, Table, Voided

MAX_PRACTICE_CARDS = 1000


def first_checkpoint(
    *,
    rules: Rules,
    name: str = "",
    host: str | None = None,
    listed: bool = False,
    cards: Sequence[str] = (),
    gathering: bool = False,
    training: bool = False,
) -> Checkpoint:
    """A new table starts as a checkpoint, so it is loaded in the same way as a resting one."""
    if len(cards) > MAX_PRACTICE_CARDS or any(card not in VALUES for card in cards):
        template = gettext_noop("A practice table takes up to %(limit)s cards, written like AS or TD.")
        raise Refusal("bad_rules", template, limit=f"{MAX_PRACTICE_CARDS:,}")
    setup = Setup(rules=rules, name=names.table_name(name), host=host, listed=listed, practice=bool(cards))
    setup.opening = "gathering" if gathering else None
    setup.training = training
    return Checkpoint(setup=setup, practice_cards=list(cards))


def successor_of(closed: Setup, host: str) -> Checkpoint:
    """A fresh table for playing again. It is not locked, or the same friends could not sit down at it.

    It has the same owner. If `host` is someone else, they stand in until the owner arrives.
    """
    friends = {seat.player for seat in closed.final_seats if not seat.bot} - {host}
    first = first_checkpoint(
        rules=closed.rules,
        name=closed.name,
        host=host,
        listed=closed.listed,
        gathering=bool(friends),
        training=closed.training,
    )
    if closed.owner != host:
        first.setup.standing_in_for = closed.owner
    first.setup.muted, first.setup.barred = closed.muted[:], closed.barred[:]
    return first


def checkpoint_of(table: Table) -> Checkpoint:
    seats = [structs.replace(seat, absent_since_ms=None) for seat in table.seats]
    for seat in seats:
        seat.return_stakes()
    finished = table.resting or table.setup.closed
    return Checkpoint(
        setup=table.setup,
        practice_cards=table.practice_cards,
        version=table.version,
        last_id=table.last_id,
        round=table.round,
        seats=seats,
        standings=table.standings,
        dealer_tally=table.dealer_tally,
        live_shoe=None if finished else settlement.proof_of(table.shoe, with_seed=False),
    )


def restore(
    code: str, checkpoint: Checkpoint, seen_version: int, now_ms: int, new_seed: SeedSource
) -> Change:
    """Make a live table from a checkpoint.

    Players may have seen later versions and prompts than the checkpoint has, so both counters restart from
    the current time in milliseconds, which is higher than any number used before.
    """
    saved = deepcopy(checkpoint)
    table = Table(
        code=code,
        version=max(saved.version, seen_version, now_ms),
        last_id=max(saved.last_id, now_ms),
        setup=saved.setup,
        shoe=Shoe.new(new_seed(), (saved.setup.next_rules or saved.setup.rules).decks),
        practice_cards=saved.practice_cards,
        round=saved.round,
        seats=saved.seats,
        standings=saved.standings,
        dealer_tally=saved.dealer_tally,
    )
    change = Change(table, OPERATOR, now_ms, new_seed)
    if saved.live_shoe:
        if saved.restored != "shoe_undealt":
            settlement.retire_shoe(change, saved.live_shoe, lost_in_restore=bool(saved.restored))
        if table.seats and table.setup.rounds_left != 0:
            table.voided = Voided(round=table.round, reason="restored" if saved.restored else "recovered")
            change.emit(events.RoundVoided(table.round, table.voided.reason))
        settlement.open_next_round(change, new_shoe=False)
    return change
