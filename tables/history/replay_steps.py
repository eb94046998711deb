"""A recorded round as the moments that a replay steps through, each with the felt as it then looked."""

from copy import deepcopy
from typing import Literal, NamedTuple

from tables.engine import replay
from tables.engine.change import Json
from tables.engine.records import RoundRecord
from tables.engine.results import Decision

Kind = Literal["deal", "decision", "reveal", "dealer_card", "settled"]


class Felt(NamedTuple):
    dealer: Json
    hands: dict[int, list[Json]]  # by seat


class Moment(NamedTuple):
    """A decision is shown with the felt that its player saw; its cards arrive with the next moment."""

    kind: Kind
    felt: Felt
    event: Json
    decision: Decision | None = None


def moments_of(record: RoundRecord) -> list[Moment]:
    felt = Felt({}, {seat.seat: [{}] for seat in record.result.seats})
    moments: list[Moment] = []
    for step in replay.steps(record):
        for event in step.events:
            kind = event["type"]
            if kind in ("card", "split"):
                _lay(felt, event)
            elif kind in ("reveal", "dealer_card"):
                felt.dealer.update(event)
            if kind == "dealer_card" and event["reason"] is None:
                if event["card"]:
                    moments.append(Moment("deal", deepcopy(felt), event))
            elif kind in ("decision", "reveal", "dealer_card", "settled"):
                moments.append(
                    Moment(kind, deepcopy(felt), event, step.decision if kind == "decision" else None)
                )
    return moments


def _lay(felt: Felt, event: Json) -> None:
    if event["type"] == "split":
        felt.hands[event["seat"]] = list(event["hands"])
    else:
        felt.hands[event["seat"]][event["hand"]] = event
