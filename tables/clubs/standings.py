"""What a club's page shows. Each function takes a fixed number of queries, however large the club."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum, Window
from django.db.models.functions import Rank
from django.utils import timezone

from tables.models import Club, Entrant, Evening, Finish, Member, Round, Standing, Tournament

# A table or a gathering at which nobody is known to be still counts as being played for this long.
EMPTY_TABLE_SHOWN = timedelta(hours=1)
GATHERING_SHOWN = timedelta(hours=24)
SHOWN_AS_LIVE = 10
PODIUM_STEPS = 3


class Line(NamedTuple):
    rank: int  # shared by members with the same points and wins
    member: Member
    points: int
    tournaments: int
    wins: int


class Rivalry(NamedTuple):
    rival: Member
    ahead: int  # tournaments in which the member finished ahead of this rival
    behind: int


class PastEvening(NamedTuple):
    evening: Evening
    podium: list[Entrant | Standing]


def of_season(club: Club) -> list[Line]:
    """Every member, the best first: by points, then wins, then who joined first."""
    finishes = Finish.objects.filter(member__club=club, season=club.season).values_list("member")
    totals = {
        member: figures
        for member, *figures in finishes.annotate(
            Sum("points"), Count("pk"), wins=Count("pk", filter=Q(place=1))
        )
    }
    members = club.members.filter(has_left=False).order_by("pk")
    unranked = [Line(0, member, *totals.get(member.pk, (0, 0, 0))) for member in members]
    unranked.sort(key=lambda line: (-line.points, -line.wins))
    scores = [(line.points, line.wins) for line in unranked]
    return [line._replace(rank=1 + scores.index(score)) for line, score in zip(unranked, scores, strict=True)]


def rivalries_of(member: Member, others: list[Member]) -> list[Rivalry]:
    """Over all seasons, against those of `others` whom the member has met, the most often met first."""
    meetings = Finish.objects.filter(evening__finishes__member=member).annotate(
        own=F("evening__finishes__place")
    )
    counts = {
        rival: (ahead, behind)
        for rival, ahead, behind in meetings.values_list("member").annotate(
            ahead=Count("pk", filter=Q(place__gt=F("own"))), behind=Count("pk", filter=Q(place__lt=F("own")))
        )
    }
    met = [Rivalry(other, *counts[other.pk]) for other in others if other.pk in counts and other != member]
    return sorted(met, key=lambda rivalry: -rivalry.ahead - rivalry.behind)


def being_played(club: Club) -> list[Evening]:
    return list(_evenings(club).filter(_is_live())[:SHOWN_AS_LIVE])


def first_gathering(club: Club) -> Tournament | None:
    live = (evening.tournament for evening in reversed(being_played(club)))
    return next((each for each in live if each and each.phase == "gathering"), None)


def past_evenings(club: Club) -> QuerySet[Evening]:
    """The latest first, without those at which nothing came of it."""
    has_rounds = Exists(Round.objects.filter(table=OuterRef("table")))
    return _evenings(club).filter(Q(tournament__phase="finished") | (has_rounds & ~_is_live()))


def with_podiums(evenings: list[Evening]) -> list[PastEvening]:
    """A tournament's by place, and a free table's by net result, with equal results sharing a place."""
    placed = Entrant.objects.filter(
        tournament__in=[each.tournament_id or 0 for each in evenings], place__lte=PODIUM_STEPS
    )
    best = (
        Standing.objects.filter(table__in=[each.table_id or 0 for each in evenings])
        .exclude(wins=0, pushes=0, losses=0)
        .annotate(place=Window(Rank(), partition_by="table", order_by="-net_tenths"))
        .filter(place__lte=PODIUM_STEPS)
    )
    podiums: defaultdict[tuple[int | None, int | None], list[Entrant | Standing]] = defaultdict(list)
    for entrant in placed.order_by("place"):
        podiums[None, entrant.tournament_id].append(entrant)
    for standing in best.order_by("place", "number"):
        podiums[standing.table_id, None].append(standing)
    return [PastEvening(each, podiums[each.table_id, each.tournament_id]) for each in evenings]


def _evenings(club: Club) -> QuerySet[Evening]:
    evenings = club.evenings.select_related("table", "tournament").order_by("-started_at", "-pk")
    return evenings.defer("table__checkpoint_json", "tournament__state_json")


def _is_live() -> Q:
    now = timezone.now()
    has_people = Q(table__seats_taken__gt=F("table__bots")) | Q(table__active_at__gt=now - EMPTY_TABLE_SHOWN)
    return (
        (Q(table__closed=False) & has_people)
        | Q(tournament__phase__in=("heats", "finals"))
        | Q(tournament__phase="gathering", tournament__active_at__gt=now - GATHERING_SHOWN)
    )
