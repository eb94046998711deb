"""Watchers who give a name, and their queue for the next free seat."""

from tables.engine import commands, faces, legality, names, seating
from tables.engine.change import Change
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.state import Guest, Person

MAX_GUESTS = 100


def watch(change: Change, command: commands.Watch) -> None:
    table, player = change.table, change.player
    if seating.seats_claimed_by(table, player):
        raise Refusal("not_allowed", gettext_noop("You already have a seat."))
    if command.queue:
        seating.require_welcome(table, player)
    before = next((guest for guest in table.guests if guest.player == player), None)
    name = names.player_name(command.name)
    if before is None or before.name != name:
        if before or not command.queue:  # A muted player may sit down, and so may wait for a seat.
            legality.require_voice(table, player)
        seating.claim_name(table, name, player)
    face = command.face or (before and before.face) or faces.default_face(player, name)
    guest = Guest(player=player, name=name, face=face, queued=command.queue)

    if before and before.queued == guest.queued:
        table.guests[table.guests.index(before)] = guest
    else:
        table.guests = [*(other for other in table.guests if other is not before), guest]
    if len(table.guests) > MAX_GUESTS:
        connected = table.connected()
        table.guests.remove(min(table.guests, key=lambda each: (each.player in connected, each.queued)))


def seat_the_queue(change: Change) -> None:
    """Someone who is offline is passed over, but keeps their place for when they are back."""
    table = change.table
    if table.setup.closed:
        return
    for guest in [guest for guest in table.guests if guest.queued]:
        is_let_in = not table.setup.locked or guest.player == table.setup.owner
        if is_let_in and seating.has_room(table) and guest.player in table.connected():
            seating.take_seat(change, Person(player=guest.player, name=guest.name, face=guest.face), None)
