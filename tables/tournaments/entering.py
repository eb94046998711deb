"""Who takes part: entering, withdrawing, bots, and watchers who give a name."""

from itertools import chain, count

from msgspec.structs import replace

from tables.engine import faces, names
from tables.engine.commands import AddBot, ForgetPlayer, MoveSeats, ReturnBot, Watch
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.seating import BOT_NAMES
from tables.engine.state import Person
from tables.tournaments import commands, formats
from tables.tournaments.change import Change
from tables.tournaments.state import Entrant, Tournament

MAX_GUESTS = 100


def enter(change: Change, command: commands.Enter) -> None:
    tournament, player = change.tournament, change.player
    require_gathering(tournament)
    _require_not_barred(tournament, player)
    name, entrant = _free_name(tournament, command.name, player), tournament.entrant_of(player)
    if entrant is None:
        _add(tournament, Person(player=player, name=name, face=command.face))
        return
    if name != entrant.name:
        require_voice(tournament, player)
    entrant.name, entrant.face = name, command.face or entrant.face


def withdraw(change: Change, command: commands.Withdraw) -> None:
    tournament = change.tournament
    require_gathering(tournament)
    tournament.entrants = [entrant for entrant in tournament.entrants if entrant.player != change.player]


def watch(change: Change, command: Watch) -> None:
    tournament, player = change.tournament, change.player
    if tournament.entrant_of(player):
        raise Refusal("not_allowed", gettext_noop("You have already entered."))
    require_voice(tournament, player)
    name = _free_name(tournament, command.name, player)
    guest = Person(player=player, name=name, face=command.face or faces.default_face(player, name))
    others = [other for other in tournament.guests if other.player != player]
    tournament.guests = [*others, guest][-MAX_GUESTS:]


def add_bot(change: Change, command: AddBot | ReturnBot) -> None:
    tournament = change.tournament
    require_gathering(tournament)
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1) for name in BOT_NAMES)
    wanted = [command.name] if isinstance(command, ReturnBot) else []
    name = next(name for name in chain(wanted, candidates) if not _is_taken(tournament, name))
    _add(tournament, Person(player=f"bot-{name.lower().replace(' ', '')}", name=name), bot=True)


def take_out(tournament: Tournament, player: str) -> None:
    """Before the start they are no longer entered. After it they are placed last."""
    entrant = tournament.entrant_of(player)
    if entrant and tournament.phase == "gathering":
        tournament.entrants.remove(entrant)
    elif entrant and tournament.is_running and entrant.entry not in tournament.removed:
        tournament.removed.append(entrant.entry)
    tournament.guests = [guest for guest in tournament.guests if guest.player != player]
    if tournament.owner == player:
        tournament.owner = None if tournament.host == player else tournament.host
    if tournament.host == player:
        tournament.host = tournament.owner


def forget_player(change: Change, command: ForgetPlayer) -> None:
    """Their name and place stay."""
    tournament = change.tournament
    take_out(tournament, command.player)
    if entrant := tournament.entrant_of(command.player):
        entrant.player = ""
    tournament.muted = [player for player in tournament.muted if player != command.player]
    tournament.barred = [person for person in tournament.barred if person.player != command.player]


def move_player(change: Change, command: MoveSeats) -> None:
    """Hand one browser's entry and hosting to another."""
    tournament, old, new = change.tournament, command.player, command.to
    entrant = tournament.entrant_of(old)
    if entrant is None and tournament.owner != old:
        raise Refusal("not_your_seat", gettext_noop("There is no seat to move."))
    if old == new:
        return
    _require_not_barred(tournament, old)
    _require_not_barred(tournament, new)
    if entrant and tournament.entrant_of(new):
        raise Refusal("not_allowed", gettext_noop("You have already entered."))
    if entrant:
        entrant.player = new
    if old in tournament.muted:
        tournament.muted = [*(player for player in tournament.muted if player != new), new]
    tournament.guests = [
        replace(guest, player=new) if guest.player == old else guest
        for guest in tournament.guests
        if guest.player != new
    ]
    tournament.owner = new if tournament.owner == old else tournament.owner
    tournament.host = new if tournament.host == old else tournament.host


def require_gathering(tournament: Tournament) -> None:
    require_not_over(tournament)
    if tournament.phase != "gathering":
        raise Refusal("not_allowed", gettext_noop("The tournament has already started."))


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("not_allowed", gettext_noop("This tournament is over."))


def require_voice(tournament: Tournament, player: str) -> None:
    """For chat, and for a new name, which a muted player could otherwise use to send a message."""
    _require_not_barred(tournament, player)
    if player in tournament.muted:
        raise Refusal("not_allowed", gettext_noop("The host has muted you."))


def _require_not_barred(tournament: Tournament, player: str) -> None:
    if any(person.player == player for person in tournament.barred):
        raise Refusal("not_allowed", gettext_noop("You are barred from this tournament."))


def _add(tournament: Tournament, person: Person, *, bot: bool = False) -> None:
    bots = [entrant for entrant in tournament.entrants if entrant.bot]
    if len(tournament.entrants) >= formats.MAX_ENTRANTS and bots and not bot:
        tournament.entrants.remove(bots[-1])
    if len(tournament.entrants) >= formats.MAX_ENTRANTS:
        template = gettext_noop("The tournament is full: it takes %(limit)s entrants. You can still watch.")
        raise Refusal("table_full", template, limit=formats.MAX_ENTRANTS)
    face = person.face or faces.default_face(person.player, person.name, bot=bot)
    worn = [entrant.face for entrant in tournament.entrants]
    if face in worn or not person.face:
        # There are fewer colours than entrants, so only the latest to arrive are avoided.
        face = faces.unlike(face, worn[1 - len(faces.COLOURS) :])
    if face in worn and not bot:
        face = next(each for each in faces.ALL if each not in worn and each.split()[0] != worn[-1].split()[0])
    tournament.last_entry += 1
    tournament.entrants.append(
        Entrant(entry=tournament.last_entry, player=person.player, name=person.name, face=face, bot=bot)
    )
    tournament.guests = [guest for guest in tournament.guests if guest.player != person.player]


def _free_name(tournament: Tournament, typed: str, player: str) -> str:
    name = names.player_name(typed)
    if _is_taken(tournament, name, player):
        raise Refusal("name_taken", gettext_noop("Someone in this tournament already has that name."))
    return name


def _is_taken(tournament: Tournament, name: str, apart_from: str | None = None) -> bool:
    people: list[Entrant | Person] = [*tournament.entrants, *tournament.guests]
    return any(person.player != apart_from and names.look_alike(name, person.name) for person in people)
