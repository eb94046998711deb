"""The host's controls. `transitions` has already checked who is asking."""

from tables.engine import (
    betting,
    commands,
    decisions,
    events,
    flow,
    legality,
    names,
    ownership,
    seating,
    settlement,
)
from tables.engine.change import Change
from tables.engine.commands import OPERATOR
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import BadRules, Rules, preset_rules, with_options
from tables.engine.state import Person, Table

MAX_MUTED = 100
MAX_BARRED = 100


def set_rules(change: Change, command: commands.SetRules) -> None:
    table = change.table
    if table.phase != "betting":
        raise Refusal("not_allowed", gettext_noop("The rules can change only between rounds."))
    base = table.rules if command.preset is None else preset_rules(command.preset)
    change_rules(change, with_options(base, command.rules))


def change_rules(change: Change, rules: Rules) -> None:
    """Now if bets are open, or else when the round ends."""
    table = change.table
    if (people := seating.count_people(table)) > rules.seats:
        raise BadRules(
            "seats", gettext_noop("%(count)s people are seated, so they need that many seats."), count=people
        )
    if table.phase != "betting":
        table.setup.next_rules = None if rules == table.rules else rules
    elif settlement.changes_the_game(table.rules, rules):
        for seat in table.seats:
            betting.take_bet_back(change, seat)
        table.setup.next_rules = rules
        settlement.open_next_round(change, new_shoe=True)
    elif rules != table.rules:
        if rules.bet_seconds != table.rules.bet_seconds:
            table.deadline_ms = None
        change.emit(events.RulesChanged(table.rules, rules))
        table.setup.rules = rules


def set_table(change: Change, command: commands.SetTable) -> None:
    setup = change.table.setup
    if command.name is not None:
        setup.name = names.table_name(command.name)
    if command.listed is not None:
        setup.listed = command.listed
    if command.locked is not None:
        setup.locked = command.locked


def pause(change: Change, command: commands.Pause) -> None:
    setup = change.table.setup
    change.table.resume_ms = None  # Pausing again answers a player who called the clock on the pause.
    if not setup.paused_by:
        setup.paused_by = "host"
        change.emit(events.Paused())
    if change.player == OPERATOR:
        setup.paused_by = "operator"


def resume(change: Change, command: commands.Resume) -> None:
    setup = change.table.setup
    if setup.paused_by == "operator" and change.player != OPERATOR:
        raise Refusal("not_allowed", gettext_noop("The site's operator has paused this table."))
    if setup.paused_by:
        setup.paused_by = None
        change.emit(events.Resumed())


def deal_now(change: Change, command: commands.DealNow) -> None:
    legality.require_bets_open(change.table, command.round)
    legality.require_running(change.table)
    if not change.table.seats_in_round():
        raise Refusal("not_allowed", gettext_noop("Nobody has bet yet."))
    flow.start_round(change)


def force_stand(change: Change, command: commands.ForceStand) -> None:
    seat = legality.require_prompt(change.table.seat(command.seat), command.prompt)
    legality.require_running(change.table)
    seat.host_answered_prompt = command.prompt
    decisions.pass_turn(change, seat, "host")


def remove(change: Change, command: commands.Remove) -> None:
    table, player = change.table, command.player
    _require_another_guest(change, player)
    _protect_owner(change, player)
    seats = table.seats_of(player)
    if command.seat is not None and not command.bar:
        chosen = next((seat for seat in seats if seat.number == command.seat), None)
        if chosen is None:
            raise Refusal("stale", gettext_noop("That player has left that seat."))
        seating.depart(change, chosen, "removed")
        return
    if command.bar and not legality.is_barred(table, player) and not any(seat.bot for seat in seats):
        barred = Person(player=player, name=table.name_of(player) or "")
        table.setup.barred = [*table.setup.barred, barred][-MAX_BARRED:]
    send_away(change, player)


def send_away(change: Change, player: str) -> None:
    table = change.table
    table.guests = [guest for guest in table.guests if guest.player != player]
    for seat in table.seats:
        if seat.reserved_for and seat.reserved_for.player == player:
            seat.reserved_for = None
    for seat in table.seats_of(player):
        seating.depart(change, seat, "removed")
    if table.setup.owner == player:
        is_hosting = table.setup.host == player
        ownership.give_table(change, ownership.next_stand_in(table) if is_hosting else table.setup.host)


def unbar(change: Change, command: commands.Unbar) -> None:
    setup = change.table.setup
    setup.barred = [person for person in setup.barred if person.player != command.player]


def mute(change: Change, command: commands.Mute) -> None:
    setup = change.table.setup
    muted = [player for player in setup.muted if player != command.player]
    if command.muted:
        _require_another_guest(change, command.player)
        _protect_owner(change, command.player)
        muted.append(command.player)
    setup.muted = muted[-MAX_MUTED:]


def pass_host(change: Change, command: commands.PassHost) -> None:
    table, player = change.table, command.player
    _require_another_guest(change, player)
    if legality.is_barred(table, player) or any(seat.bot for seat in table.seats_of(player)):
        raise Refusal("not_allowed", gettext_noop("A bot or a barred player cannot host."))
    if change.player in (table.setup.owner, OPERATOR):
        ownership.give_table(change, player)
    elif ownership.can_stand_in(table, player):
        ownership.stand_in(change, player)
    else:
        raise Refusal("not_allowed", gettext_noop("Only a seated player can stand in for the table's owner."))


def _require_another_guest(change: Change, player: str) -> None:
    if player == change.player:
        raise Refusal("not_allowed", gettext_noop("You can't do that to yourself."))
    if not _is_known(change.table, player):
        raise Refusal("not_allowed", gettext_noop("That player is not at this table."))


def _protect_owner(change: Change, player: str) -> None:
    if player == change.table.setup.owner and change.player != OPERATOR:
        raise Refusal("not_allowed", gettext_noop("You can't do that to the table's owner."))


def _is_known(table: Table, player: str) -> bool:
    return (
        player in (table.setup.host, table.setup.owner)
        or player in table.connected()
        or any(guest.player == player for guest in table.guests)
        or seating.seats_claimed_by(table, player) > 0
    )
