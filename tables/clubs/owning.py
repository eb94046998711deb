"""What a club's owner, or the operator, can do. The caller has already checked who is asking."""

from tables.clubs import standings
from tables.clubs.membership import changing, club_name
from tables.engine import view
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import Rules
from tables.models import Champion, Club, Member, PrivateLink
from tables.models.codes import new_code
from tables.tournaments.formats import checked_rounds

KEPT_FORMER_CODES = 100


def set_up(club: Club, name: str, rules: Rules, rounds: int) -> None:
    with changing(club.pk) as current:
        current.name, current.options, current.rounds = (
            club_name(name),
            view.rules(rules),
            checked_rounds(rounds),
        )


def replace_link(club: Club, code: str) -> Club:
    """Does nothing if `code` has been replaced already, so a double tap replaces it once."""
    with changing(club.pk) as current:
        if current.code == code:
            current.former_codes.create(code=code)
            current.code = new_code()
            for oldest in current.former_codes.order_by("-pk")[KEPT_FORMER_CODES:]:
                oldest.delete()
    return current


def end_season(club: Club, season: int) -> None:
    """Does nothing if that season has ended already."""
    with changing(club.pk) as current:
        if current.season != season:
            return
        leaders = [line for line in standings.of_season(current) if line.rank == 1 and line.points]
        if not leaders:
            raise Refusal("not_allowed", gettext_noop("Nobody has points in this season yet."))
        Champion.objects.bulk_create(
            Champion(
                club=current, season=season, name=line.member.name, face=line.member.face, points=line.points
            )
            for line in leaders
        )
        current.season += 1


def hand_over(member: Member) -> None:
    with changing(member.club_id) as club:
        if not club.members.filter(pk=member.pk, has_left=False).exists():
            raise Refusal("stale", gettext_noop("That person is no longer a member."))
        club.owner = member
        # The last owner has seen these links, and could otherwise take the new owner's place with one.
        PrivateLink.objects.filter(member__club=club).delete()
