"""The daily ten: one attempt at a date's puzzles, its score, a streak, and how a player's clubs did."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables import coach
from tables.coach.puzzles import Puzzle
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import PRESETS
from tables.engine.situation import Action
from tables.live import gateway
from tables.models import Club, DailyAttempt, DailyTen, Member, Player
from tables.models.player import ids_of

RULES = PRESETS["casino"]
# The first and the last time zone. The last is given an hour more, to finish what was begun before midnight.
EARLIEST_ZONE, LATEST_ZONE = timedelta(hours=14), timedelta(hours=-13)


class ClubResult(NamedTuple):
    member: Member
    costs: list[float]


def ten_of(day: date) -> DailyTen:
    """A browser says which day it is there. Any day that it now is somewhere is accepted."""
    now = timezone.now()
    if not (now + LATEST_ZONE).date() <= day <= (now + EARLIEST_ZONE).date():
        raise Refusal("not_allowed", gettext_noop("That is not today’s date. Check this device’s clock."))
    if found := DailyTen.objects.filter(day=day).first():
        return found
    # The site's secret key keeps tomorrow's puzzles from being worked out today.
    puzzles = gateway.choose_puzzles(
        RULES, salted_hmac("daily ten", day.isoformat(), algorithm="sha256").digest()
    )
    return DailyTen.objects.get_or_create(
        day=day, defaults={"puzzles_json": msgspec.json.encode(puzzles).decode()}
    )[0]


def puzzles_of(ten: DailyTen) -> list[Puzzle]:
    return msgspec.json.decode(ten.puzzles_json, type=list[Puzzle])


def attempt_of(player: str, ten: DailyTen) -> DailyAttempt | None:
    """Of two players who have become one, a finished attempt counts, and then the one that began first."""
    return ten.attempts.filter(player__in=ids_of(player)).order_by("-finished", "pk").first()


@transaction.atomic
def answer(player: str, ten: DailyTen, number: int, action: Action) -> None:
    """Puzzles count from 1 and are answered in order. One that has been answered keeps its first answer."""
    Player.objects.get_or_create(id=player)
    Player.objects.select_for_update().get(id=player)
    attempt, puzzles = attempt_of(player, ten) or DailyAttempt(player_id=player, ten=ten), puzzles_of(ten)
    if 1 <= number <= len(attempt.actions):
        return
    if number != len(attempt.actions) + 1 or attempt.finished:
        raise Refusal("bad_message", gettext_noop("Answer the hands in order."))
    if action not in puzzles[number - 1].explanation.advice.values:
        raise Refusal("bad_message", gettext_noop("You can't do that with this hand."))
    attempt.actions.append(action)
    attempt.finished = number == len(puzzles)
    attempt.save()


def costs_of(puzzles: Sequence[Puzzle], actions: Sequence[Action]) -> list[float]:
    """What each answer gave up, per chip bet."""
    return [
        coach.cost(puzzle.explanation.advice, action)
        for puzzle, action in zip(puzzles, actions, strict=False)
    ]


def streak_of(player: str, today: date) -> int:
    """The days in a row with a finished attempt. Today's can still come, so it does not break the streak."""
    finished = DailyAttempt.objects.filter(player__in=ids_of(player), finished=True, ten__lte=today)
    days = set(finished.values_list("ten", flat=True))
    last = today if today in days else today - timedelta(days=1)
    return next(back for back in range(len(days) + 1) if last - timedelta(days=back) not in days)


def club_results(player: str, ten: DailyTen) -> dict[Club, list[ClubResult]]:
    """For each of the player's clubs, the members who have finished, the best first."""
    members = Member.objects.filter(club__in=Club.objects.of_player(player), has_left=False)
    attempts = ten.attempts.annotate(person=Coalesce("player__merged_into", "player"))
    theirs = attempts.filter(person__in=members.values("player")).order_by("finished", "-pk")
    counting, puzzles = {attempt.person: attempt for attempt in theirs}, puzzles_of(ten)
    results: dict[Club, list[ClubResult]] = {}
    for member in members.select_related("club").order_by("club", "pk"):
        finishers = results.setdefault(member.club, [])
        if (attempt := counting.get(member.player_id)) and attempt.finished:
            finishers.append(ClubResult(member, costs_of(puzzles, attempt.actions)))
    return {club: sorted(each, key=lambda result: sum(result.costs)) for club, each in results.items()}
