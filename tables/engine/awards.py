"""The evening's awards, from running counts that each standing keeps."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine.hands import BLACKJACKS
from tables.engine.results import SeatResult
from tables.engine.state import Feats, Standing

# Each award, the count that decides it, and the least that is worth an award.
_AWARDS = (
    ("biggest_win", "best_round_tenths", 1),
    ("longest_streak", "longest_streak", 2),
    ("most_blackjacks", "blackjacks", 1),
    ("most_charlies", "charlies", 1),
    ("most_busts", "busts", 2),
)


class Award(NamedTuple):
    kind: str
    winner: Standing
    value: int


def with_round(feats: Feats, played: SeatResult) -> Feats:
    ranks = [hand.rank for hand in played.hands]
    streak = 0 if played.net_tenths < 0 else feats.streak + (played.net_tenths > 0)
    return Feats(
        best_round_tenths=max(feats.best_round_tenths, played.net_tenths),
        blackjacks=feats.blackjacks + sum(rank in BLACKJACKS for rank in ranks),
        charlies=feats.charlies + sum(rank.endswith("charlie") for rank in ranks),
        busts=feats.busts + ranks.count("bust"),
        streak=streak,
        longest_streak=max(feats.longest_streak, streak),
    )


def of(standings: Sequence[Standing]) -> list[Award]:
    """Only people get awards. A tie goes to whoever has fewer so far, and then to whoever came first."""
    people = [standing for standing in standings if not standing.bot]
    given: list[Award] = []
    for kind, count, least in _AWARDS:
        best = max((getattr(person.feats, count) for person in people), default=0)
        if best >= least:
            tied = [person for person in people if getattr(person.feats, count) == best]
            winner = min(tied, key=lambda person: sum(award.winner is person for award in given))
            given.append(Award(kind, winner, best))
    return given
