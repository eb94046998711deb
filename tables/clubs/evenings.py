"""A club's tables and tournaments: making one an evening of the club, and giving its points."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from tables import limits
from tables.clubs import membership, points
from tables.engine.refusal import Refusal, gettext_noop
from tables.models import Club, Entrant, Evening, Finish, Player, Standing, Table, Tournament


def add(club: Club | None, played: Table | Tournament) -> None:
    """Does nothing without a club, so that callers need not ask."""
    if club:
        Evening.objects.create(club=club, started_at=played.created_at, **_field_for(played))


def club_of(code: str) -> Club | None:
    """The club, if any, of the table or tournament with this code, or of a table's tournament."""
    is_its_evening = (
        Q(pk__in=Table.objects.filter(code=code).values("evening"))
        | Q(pk__in=Table.objects.filter(code=code).values("tournament__evening"))
        | Q(pk__in=Tournament.objects.filter(code=code).values("evening"))
    )
    evening = Evening.objects.filter(is_its_evening).select_related("club").first()
    return evening.club if evening else None


def note_change(code: str) -> None:
    """Have the open pages of this evening's club, if it has one, load again."""
    if club := club_of(code):
        club.save(update_fields=["changed_at"])


def club_for_next(code: str, player: str, owner: str | None) -> Club | None:
    """What follows a club's evening, such as a rematch, is the club's too. So only a member may begin it.

    A guest can make a club of an evening, so its owner may be no member. They go on without the club.
    """
    club = club_of(code)
    if not club or club.members.filter(player_id=player, has_left=False).exists():
        return club
    if player == owner:
        return None
    raise Refusal(
        "not_allowed", gettext_noop("This evening is a club's, so only a member can start the next.")
    )


def people_at(played: Table | Tournament) -> dict[str, Standing | Entrant]:
    """By the id that they have now, everyone who played and is not barred, under their first name there."""
    barred = played.checkpoint.setup.barred if isinstance(played, Table) else played.state.barred
    rows = played.standings if isinstance(played, Table) else played.entrants
    people: dict[str, Standing | Entrant] = {}
    welcome = rows.exclude(player__in=[each.player for each in barred])
    for row in welcome.select_related("player").order_by("pk"):
        if row.player:
            people.setdefault(row.player.merged_into_id or row.player.pk, row)
    return people


@transaction.atomic
def adopt(club: Club, played: Table | Tournament) -> None:
    """Make it a new club's first evening, and all who played members. Anyone refused can join later."""
    current = _locked(played)
    if club_of(played.code):
        raise Refusal("not_allowed", gettext_noop("This evening already belongs to a club."))
    add(club, played)
    for player, row in people_at(played).items():
        if not club.members.filter(player_id=player).exists():
            with suppress(Refusal):
                membership.join(club.pk, player, row.name, row.face or None)
    # A friend may have pressed Rematch or Play again while the club was being named.
    for _ in range(limits.EVENINGS_FOLLOWED):
        if isinstance(current, Tournament) and current.phase == "finished":
            award_points(current)
        following = _following(current)
        if following is None or club_of(following.code):
            return
        current = _locked(following)
        add(club, current)


def _locked(played: Table | Tournament) -> Table | Tournament:
    return type(played).objects.select_for_update().get(pk=played.pk)


def _following(played: Table | Tournament) -> Table | Tournament | None:
    if isinstance(played, Tournament):
        return Tournament.objects.filter(code=played.state.rematch or "").first()
    setup = played.checkpoint.setup
    return (
        Table.objects.filter(code=setup.next_table or "").first()
        or Tournament.objects.filter(code=setup.adjourned_to or "").first()
    )


def award_points(row: Tournament) -> None:
    """Call this in the transaction that ends the tournament, so that points are given exactly once."""
    evening = Evening.objects.filter(tournament=row).first()
    if evening is None:
        return
    finished = row.state
    earned = points.by_entry(finished)
    with membership.changing(evening.club_id) as club:
        ids = [entrant.player for entrant in finished.entrants]
        merged = dict(
            Player.objects.filter(id__in=ids, merged_into__isnull=False).values_list("id", "merged_into")
        )
        members = {member.player_id: member for member in club.members.filter(has_left=False)}
        finishes = []
        for entrant in sorted(finished.entrants, key=lambda entrant: entrant.place or 0):
            member = members.pop(merged.get(entrant.player) or entrant.player, None)
            if member and entrant.place and entrant.entry in earned:
                finishes.append(
                    Finish(
                        evening=evening,
                        member=member,
                        season=club.season,
                        place=entrant.place,
                        points=earned[entrant.entry],
                    )
                )
        Finish.objects.bulk_create(finishes)


def _field_for(played: Table | Tournament) -> dict[str, Table | Tournament]:
    return {"table" if isinstance(played, Table) else "tournament": played}
