"""Founding a club, joining and leaving it, and passing a member's place to another player."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from tables.engine import faces, names, view
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import Rules
from tables.models import Club, Finish, Member, Player

MAX_MEMBERS = 100
MAX_CLUBS_PER_PLAYER = 50


class NoSuchClub(Refusal):
    def __init__(self) -> None:
        super().__init__("not_allowed", gettext_noop("There is no such club."))


@contextmanager
def changing(club_id: int) -> Iterator[Club]:
    """The club as it is now, locked. It is saved afterwards, which tells its open pages of the change."""
    with transaction.atomic():
        club = Club.objects.select_for_update().filter(pk=club_id).first()
        if club is None:
            raise NoSuchClub
        yield club
        if club.pk:
            club.save()


def club_name(typed: str) -> str:
    if name := names.table_name(typed):
        return name
    raise Refusal("bad_name", gettext_noop("A club needs a name."))


@transaction.atomic
def found(name: str, player: str, member_name: str, face: str | None, rules: Rules, rounds: int) -> Club:
    club = Club.objects.create(name=club_name(name), options=view.rules(rules), rounds=rounds)
    club.owner = join(club.pk, player, member_name, face)
    club.save()
    return club


def join(club_id: int, player: str, typed_name: str, face: str | None = None) -> Member:
    """For a member, this only changes their name. One who had left gets their points back."""
    name = names.player_name(typed_name)
    with changing(club_id) as club:
        members = list(club.members.filter(has_left=False))
        others = [member for member in members if member.player_id != player]
        if any(names.look_alike(name, other.name) for other in others):
            raise Refusal("name_taken", gettext_noop("A member of this club already has that name."))
        if len(others) == len(members):
            _require_room(player, len(members))
        Player.objects.get_or_create(id=player)
        member = club.members.filter(player_id=player).first() or Member(club=club, player_id=player)
        member.name, member.has_left = name, False
        member.face = face or member.face or faces.default_face(player, name)
        member.save()
    return member


def leave(member: Member) -> None:
    """The last member takes the club with them. Any other owner passes it to whoever joined first."""
    with changing(member.club_id) as club:
        successor = club.members.filter(has_left=False).exclude(pk=member.pk).order_by("pk").first()
        if successor is None:
            club.delete()
            return
        if club.owner_id == member.pk:
            club.owner = successor
        member.links.all().delete()
        if member.finishes.exists():
            Member.objects.filter(pk=member.pk).update(has_left=True)
        else:
            Member.objects.filter(pk=member.pk).delete()


def give_place(member: Member, player: str) -> None:
    """If the player has a place in this club already, the two become one and nothing is lost."""
    with changing(member.club_id) as club:
        other = club.members.filter(player_id=player).exclude(pk=member.pk).first()
        _unite(club, club.members.get(pk=member.pk), other, player)


def unite_places(club_id: int, players: list[str], player: str) -> None:
    """For two players who become one. If both are members, the one who joined first keeps their name."""
    with changing(club_id) as club:
        if places := list(club.members.filter(player__in=players).order_by("has_left", "pk")):
            _unite(club, places[0], places[1] if len(places) > 1 else None, player)


def _unite(club: Club, kept: Member, dropped: Member | None, player: str) -> None:
    if dropped:
        _move_finishes(dropped, kept)
        if club.owner_id == dropped.pk:
            club.owner = kept
        dropped.delete()
    kept.player = Player.objects.get_or_create(id=player)[0]
    kept.save()


def _move_finishes(source: Member, target: Member) -> None:
    """If both played in one tournament, the better place counts."""
    in_both = Finish.objects.filter(member__in=[source, target], evening__finishes__member=source).filter(
        evening__finishes__member=target
    )
    better: dict[int, int] = {}
    for finish in in_both.order_by("place"):
        if better.setdefault(finish.evening_id, finish.pk) != finish.pk:
            finish.delete()
    source.finishes.update(member=target)


def _require_room(player: str, members: int) -> None:
    if members >= MAX_MEMBERS:
        raise Refusal(
            "table_full", gettext_noop("This club is full: it takes %(limit)s members."), limit=MAX_MEMBERS
        )
    if Member.objects.filter(player_id=player, has_left=False).count() >= MAX_CLUBS_PER_PLAYER:
        template = gettext_noop("You can be in %(limit)s clubs at most. Leave one first.")
        raise Refusal("not_allowed", template, limit=MAX_CLUBS_PER_PLAYER)
