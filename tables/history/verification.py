"""Checks each retired shoe's seed against its commitment and the rounds recorded from it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tables.engine.records import RoundRecord
from tables.engine.refusal import Refusal
from tables.engine.results import ShoeProof
from tables.engine.shoe import SCHEME, commitment_of, shuffled
from tables.engine.shoe import Shoe as LiveShoe
from tables.history.replay_scenes import scenes_of
from tables.models import Round, Shoe, Table

SHOES_READ_AT_ONCE = 500


class Finding(NamedTuple):
    shoe: Shoe
    status: Literal["verified", "lost", "mismatch"]
    problem: str = ""


class Mismatch(Exception):
    pass


def check_table(table: Table) -> Iterator[Finding]:
    after = 0
    while shoes := list(
        table.shoes.filter(round_number__gt=after).order_by("round_number")[:SHOES_READ_AT_ONCE]
    ):
        for shoe in shoes:
            rounds = table.rounds.filter(number__gt=after, number__lte=shoe.round_number).order_by("number")
            yield _check(shoe, list(rounds), first_round=after + 1, practice=table.practice)
            after = shoe.round_number


def _check(shoe: Shoe, rounds: list[Round], first_round: int, practice: bool) -> Finding:
    proof = shoe.retired.proof
    if proof.seed is None:
        return Finding(shoe, "lost")
    try:
        if proof.scheme != SCHEME:
            raise Mismatch(f"scheme {proof.scheme} is unknown to this release")
        seed = bytes.fromhex(proof.seed)
        if commitment_of(seed) != proof.commitment:
            raise Mismatch("the seed does not match the commitment")
        _check_rounds(proof, seed, [row.record for row in _own_rounds(shoe, rounds)], first_round, practice)
    except Mismatch as mismatch:
        return Finding(shoe, "mismatch", str(mismatch))
    except (ValueError, TypeError, LookupError, Refusal) as error:
        return Finding(shoe, "mismatch", f"its records cannot be read or replayed: {error!r}")
    return Finding(shoe, "verified")


def _own_rounds(shoe: Shoe, rounds: list[Round]) -> list[Round]:
    """Rounds of an earlier shoe are here only if the record that retired it is missing, leaving a gap."""
    if foreign := [row.number for row in rounds if row.commitment != shoe.commitment]:
        retired_at = foreign[-1] + 1
        if retired_at >= shoe.round_number or any(row.number == retired_at for row in rounds):
            raise Mismatch(f"round {foreign[-1]} was dealt under another commitment")
    return [row for row in rounds if row.commitment == shoe.commitment]


def _check_rounds(
    proof: ShoeProof, seed: bytes, records: Sequence[RoundRecord], first_round: int, practice: bool
) -> None:
    order = shuffled(seed, proof.entropy, proof.decks)
    next_round, next_offset = first_round, 0
    for record in records:
        result = record.result
        if (result.shoe.commitment, result.shoe.entropy) != (proof.commitment, proof.entropy):
            raise Mismatch(f"round {result.round} published another commitment or other entropy")
        if result.practice_cards and not practice:
            raise Mismatch(f"round {result.round} has chosen cards, and this is not a practice table")
        if result.round == next_round and result.shoe_offset != next_offset:
            raise Mismatch(f"round {result.round} does not begin where the shoe had got to")
        dealt = result.cards[result.practice_cards :]
        again = LiveShoe(
            seed=seed,
            commitment=proof.commitment,
            decks=proof.decks,
            entropy=proof.entropy,
            order=order,
            position=result.shoe_offset,
        )
        if dealt != [again.draw() for _ in dealt]:
            raise Mismatch(f"the cards of round {result.round} are not the shoe's")
        if not _hands_follow_from_cards(record):
            raise Mismatch(f"the hands of round {result.round} do not follow from its cards")
        next_round, next_offset = result.round + 1, result.shoe_offset + len(dealt)


def _hands_follow_from_cards(record: RoundRecord) -> bool:
    last = scenes_of(record)[-1]
    replayed = {seat: [list(hand.cards) for hand in hands] for seat, hands in last.hands.items()}
    recorded = {seat.seat: [hand.cards for hand in seat.hands] for seat in record.result.seats}
    return replayed == recorded and list(last.dealer.cards) == record.result.dealer_cards
