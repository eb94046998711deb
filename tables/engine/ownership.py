"""Who owns a table, and who hosts it.

The owner hosts. If the owner is gone for a while, a seated player stands in until the owner returns.
"""

from tables.engine import events
from tables.engine.change import Change
from tables.engine.state import Setup, Table


def give_table(change: Change, player: str | None) -> None:
    """Make `player` both the owner and the host."""
    change.table.setup.standing_in_for = None
    _set_host(change, player)


def stand_in(change: Change, player: str | None) -> None:
    """Let `player` host while the owner is gone. At a table that has no owner, they become the owner."""
    setup = change.table.setup
    setup.standing_in_for = None if player == setup.owner else setup.owner
    _set_host(change, player)


def update(change: Change) -> None:
    """End a stand-in's turn as host when the owner returns, or when the stand-in gives up their seat."""
    table, owner = change.table, change.table.setup.standing_in_for
    if owner is None:
        return
    if owner in table.connected():
        give_table(change, owner)
    # Closing takes every seat away, but someone must still be able to lead the others to the next table.
    elif not table.setup.closed and not can_stand_in(table, table.setup.host):
        stand_in(change, next_stand_in(table) or owner)


def lift_owners_restrictions(setup: Setup) -> None:
    """Nobody else could lift a mute or a bar that someone brings with them when they become the owner."""
    if setup.muted or setup.barred:
        setup.muted = [player for player in setup.muted if player != setup.owner]
        setup.barred = [person for person in setup.barred if person.player != setup.owner]


def can_stand_in(table: Table, player: str | None) -> bool:
    return any(seat.player == player and not seat.bot and not seat.leaving for seat in table.seats)


def next_stand_in(table: Table) -> str | None:
    """Of the people who are seated and connected, the one who has sat longest."""
    if table.setup.contest:
        return None
    connected = table.connected()
    seats = [seat for seat in table.seats if seat.player in connected and not seat.leaving]
    return min(seats, key=lambda seat: seat.sitting).player if seats else None


def _set_host(change: Change, player: str | None) -> None:
    table = change.table
    if table.setup.host != player:
        table.setup.host = player
        table.host_gone_since_ms = None
        change.emit(events.HostChanged(player))
