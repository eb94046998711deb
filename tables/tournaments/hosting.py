"""The host's controls, and who has them. `transitions` has already checked who is asking."""

from collections.abc import Mapping

from tables.engine import names
from tables.engine.commands import OPERATOR, Mute, PassHost, Pause, PlayAgain, Remove, Resume, Unbar
from tables.engine.deadlines import HOST_ABSENCE_MS
from tables.engine.hosting import MAX_BARRED, MAX_MUTED
from tables.engine.pacing import PACE
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import preset_rules
from tables.engine.state import Person
from tables.tournaments import commands, entering, formats
from tables.tournaments.change import Change
from tables.tournaments.state import Tournament

# Someone counts as connected for this long after they were last seen, which covers a change of page.
CONNECTED_MS = 6000
MAX_PLAYER_ID = 32


def set_up(change: Change, command: commands.SetUp) -> None:
    tournament, rules = change.tournament, change.tournament.rules
    entering.require_gathering(tournament)
    if command.name is not None:
        tournament.name = names.table_name(command.name)
    if command.rounds is not None:
        tournament.rounds = formats.checked_rounds(command.rounds)
    if command.preset is not None:
        rules = formats.with_game(rules, preset_rules(command.preset))
    tournament.rules = formats.changed_rules(rules, command.rules)


def pause(change: Change, command: Pause) -> None:
    tournament = change.tournament
    if not tournament.is_running:
        raise Refusal("not_allowed", gettext_noop("The tournament has not started yet."))
    tournament.paused_by = "operator" if change.player == OPERATOR else tournament.paused_by or "host"
    tournament.resume_ms = None
    tournament.break_ends_ms = None  # A break starts afresh after a pause, as the tables' timers do.


def resume(change: Change, command: Resume) -> None:
    if change.tournament.paused_by == "operator" and change.player != OPERATOR:
        raise Refusal("not_allowed", gettext_noop("The site's operator has paused this tournament."))
    change.tournament.paused_by = change.tournament.resume_ms = None


def call_clock(change: Change, command: commands.CallClock) -> None:
    tournament = change.tournament
    if change.player not in _possible_stand_ins(tournament):
        raise Refusal("not_allowed", gettext_noop("Only an entrant can call the clock."))
    if tournament.paused_by == "host" and tournament.resume_ms is None:
        tournament.resume_ms = change.now_ms + PACE.called_clock_ms


def remove(change: Change, command: Remove) -> None:
    tournament, player = change.tournament, command.player
    _require_another(change, player)
    entrant = tournament.entrant_of(player)
    if (
        command.bar
        and not (entrant and entrant.bot)
        and all(each.player != player for each in tournament.barred)
    ):
        barred = Person(player=player, name=tournament.name_of(player) or "")
        tournament.barred = [*tournament.barred, barred][-MAX_BARRED:]
    entering.take_out(tournament, player)


def unbar(change: Change, command: Unbar) -> None:
    change.tournament.barred = [each for each in change.tournament.barred if each.player != command.player]


def mute(change: Change, command: Mute) -> None:
    muted = [player for player in change.tournament.muted if player != command.player]
    if command.muted:
        _require_another(change, command.player)
        muted.append(command.player)
    change.tournament.muted = muted[-MAX_MUTED:]


def pass_host(change: Change, command: PassHost) -> None:
    tournament = change.tournament
    if command.player not in _possible_stand_ins(tournament):
        raise Refusal("not_allowed", gettext_noop("Only a person who has entered can become the host."))
    if change.player in (tournament.owner, OPERATOR):
        tournament.owner = command.player
    tournament.host = command.player


def stand_in(change: Change, command: commands.StandIn) -> None:
    tournament = change.tournament
    if command.player in (tournament.owner, *_possible_stand_ins(tournament)):
        tournament.host, tournament.owner = command.player, tournament.owner or command.player


def lift_owners_restrictions(tournament: Tournament) -> None:
    """Nobody else could lift a mute or a bar that someone brings with them when they become the owner."""
    tournament.muted = [player for player in tournament.muted if player != tournament.owner]
    tournament.barred = [person for person in tournament.barred if person.player != tournament.owner]


def play_again(change: Change, command: PlayAgain) -> None:
    tournament = change.tournament
    tournament.rematch = tournament.rematch or command.code
    tournament.playing_again |= command.everyone


def connected(last_seen_ms: Mapping[str, int], now_ms: int) -> set[str]:
    return {player for player, seen_ms in last_seen_ms.items() if now_ms - seen_ms <= CONNECTED_MS}


def rightful_host(tournament: Tournament, last_seen_ms: Mapping[str, int], now_ms: int) -> str | None:
    """The owner whenever they are here. If the host has been gone a while, the first entrant who is."""
    here = connected(last_seen_ms, now_ms)
    if tournament.owner in here:
        return tournament.owner
    if tournament.host and now_ms - last_seen_ms.get(tournament.host, now_ms) < HOST_ABSENCE_MS:
        return tournament.host
    return next((player for player in _possible_stand_ins(tournament) if player in here), tournament.host)


def _possible_stand_ins(tournament: Tournament) -> list[str]:
    return [entrant.player for entrant in tournament.remaining if entrant.player and not entrant.bot]


def _require_another(change: Change, player: str) -> None:
    """Watchers are not listed in the state, so any other id is accepted."""
    if player == change.player:
        raise Refusal("not_allowed", gettext_noop("You can't do that to yourself."))
    if player == change.tournament.owner and change.player != OPERATOR:
        raise Refusal("not_allowed", gettext_noop("You can't do that to the tournament's owner."))
    if not 0 < len(player) <= MAX_PLAYER_ID:
        raise Refusal("not_allowed", gettext_noop("That player is not in this tournament."))
