"""Everything that views and the admin may do with tournaments, as `tables.live.gateway` is for tables."""

from collections.abc import Iterable
from contextlib import suppress

from tables import limits
from tables.engine import names
from tables.engine.change import Json
from tables.engine.commands import OPERATOR, Command, PlayAgain, ReturnBot
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import Rules
from tables.engine.state import Person
from tables.live.delivery.chat import ChatRoom
from tables.live.runtime import Runtime, run_from_thread
from tables.live.tournaments import presence, storage
from tables.live.wall_time import now_ms
from tables.models import Club
from tables.models import Tournament as TournamentRow
from tables.models.codes import new_code
from tables.tournaments import formats, hosting, transitions, view
from tables.tournaments.commands import Enter
from tables.tournaments.state import Tournament


def create(
    *,
    host: str,
    rules: Rules,
    name: str = "",
    rounds: int = formats.DEFAULT_ROUNDS,
    entrants: Iterable[Person] = (),
    muted: Iterable[str] = (),
    barred: Iterable[Person] = (),
    club: Club | None = None,
) -> TournamentRow:
    """Any of `entrants` who is refused, as the fiftieth would be, is left out."""
    tournament = formats.new_tournament(
        new_code(), now_ms(), host=host, name=name, rules=rules, rounds=rounds
    )
    tournament.muted, tournament.barred = list(muted), list(barred)
    for person in entrants:
        with suppress(Refusal):
            tournament = _applied(tournament, Enter(person.name, person.face), person.player)
    return storage.create(tournament, club)


def submit(code: str, command: Command, player: str) -> Tournament:
    """Apply `command` with the authority of `player`: a player's id, or `OPERATOR`."""
    return run_from_thread(lambda live: live.director.submit(code, command, player))


def read(code: str) -> Tournament:
    """This works while the database is down, for a tournament that is in use."""
    return run_from_thread(lambda live: live.tournaments.read(code))


def describe(tournament: Tournament) -> Json:
    """With the stacks as they are now at its tables."""

    async def work(live: Runtime) -> Json:
        progress = await live.tournaments.progress(tournament)
        connected = hosting.connected(await presence.last_seen(live.redis, tournament.code), now_ms())
        return view.describe(tournament, progress, connected, now_ms())

    return run_from_thread(work)


def rematch(ended: Tournament, player: str, club: Club | None) -> str:
    """Enter `player` in the tournament's rematch, which the first to ask creates, and return its code."""
    entrant, is_host = ended.entrant_of(player), player in (ended.host, ended.owner)
    if not ended.is_over:
        raise Refusal("not_allowed", gettext_noop("This tournament is not over yet."))
    if not (ended.rematch or is_host or (entrant and entrant.entry not in ended.removed)):
        raise Refusal("not_allowed", gettext_noop("Only someone who took part can start the rematch."))
    owner_is_here = ended.owner in describe(ended)["connected"]
    host = ended.owner if ended.owner and owner_is_here else player
    code = _latest(storage.rematch(ended.code, lambda before: _successor_of(before, host), club))
    if entrant:
        # Whoever is refused, because it has started or their name is taken, still goes there to watch.
        with suppress(Refusal):
            if read(code).entrant_of(player) is None:
                submit(code, Enter(entrant.name, entrant.face), player)
    if is_host:
        submit(ended.code, PlayAgain(code, everyone=True), OPERATOR)
    return code


def announce(code: str, text: str) -> None:
    message = names.chat_message(text)
    run_from_thread(lambda live: live.chat.announce(ChatRoom(code, is_tournament=True), message))


def forget(code: str) -> None:
    """After deleting a tournament's row: drop what Redis has of it."""
    run_from_thread(lambda live: live.tournaments.forget(code))


def _latest(code: str) -> str:
    """An old link may be several rematches behind."""
    for _ in range(limits.EVENINGS_FOLLOWED):
        row = TournamentRow.objects.filter(code=code).first()
        if row is None or row.state.rematch is None:
            break
        code = row.state.rematch
    return code


def _successor_of(ended: Tournament, host: str) -> Tournament:
    fresh = formats.new_tournament(
        new_code(), now_ms(), host=host, name=ended.name, rules=ended.rules, rounds=ended.rounds
    )
    fresh.owner = ended.owner or host  # Anyone else only stands in until the owner arrives.
    fresh.muted, fresh.barred = ended.muted[:], ended.barred[:]
    for entrant in ended.remaining:
        if entrant.bot:
            fresh = _applied(fresh, ReturnBot(entrant.name), OPERATOR)
    return fresh


def _applied(tournament: Tournament, command: Command, player: str) -> Tournament:
    return transitions.apply(tournament, command, player, now_ms(), new_code)
