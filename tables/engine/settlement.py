"""How a round ends: settled, or called off."""

from collections import Counter

from tables.engine import awards, contest, events, payouts, seating
from tables.engine.cards import RANKS
from tables.engine.change import Change
from tables.engine.hands import dealer_rank
from tables.engine.records import RetiredShoe, RoundRecord
from tables.engine.results import Result, ShoeProof
from tables.engine.rules import COMFORT_OPTIONS, Rules, changed_options
from tables.engine.shoe import SCHEME, Shoe
from tables.engine.state import Deal, Voided, VoidReason


def settle(change: Change) -> None:
    table, rules, deal = change.table, change.table.rules, change.table.deal
    seats = table.seats_in_round()
    retiring = table.shoe.is_spent(rules) or changes_the_game(rules, table.setup.next_rules or rules)
    table.result = result = Result(
        round=table.round,
        settled_ms=change.now_ms,
        cards=deal.cards,
        practice_cards=deal.practice_cards,
        dealer_cards=deal.dealer_cards,
        dealer_rank=dealer_rank(deal.dealer_cards, rules),
        seats=[payouts.seat_result(seat, deal.dealer_cards, rules) for seat in seats],
        shoe=proof_of(table.shoe, with_seed=retiring),
        shoe_offset=deal.shoe_offset,
        turns=table.turns,
        order=deal.order,
        hole_card=rules.hole_card,
    )
    for seat, settled in zip(seats, result.seats, strict=True):
        seat.return_stakes()
        change.move_chips(seat, "round", settled.net_tenths)
        seat.last_net_tenths = settled.net_tenths
        standing = table.standing_of(seat)
        standing.feats = awards.with_round(standing.feats, settled)
        tally = standing.tally
        tally.net_tenths += settled.net_tenths
        for hand in settled.hands:
            tally.count(hand.outcome)
    result.add_to_dealer(table.dealer_tally)
    contest.note_stacks(table, seats)
    nets = {standing.number: standing.tally.net_tenths for standing in table.standings}
    seen = Counter(card[0] for card in table.shoe.dealt_before(deal.shoe_offset))
    change.settled = RoundRecord(
        result=result,
        rules=rules,
        decisions=deal.decisions,
        running_nets_tenths=nets,
        seen_by_rank=tuple(seen[rank] for rank in RANKS) if seen else (),
    )
    table.shoe.chosen_cards += tuple(deal.cards[: deal.practice_cards])
    if table.setup.rounds_left:
        table.setup.rounds_left -= 1
    change.emit(events.RoundSettled(table.round))
    open_next_round(change, new_shoe=retiring)


def call_off(change: Change, reason: VoidReason) -> None:
    """Void the round and give every stake back. Some cards may have been seen, so the shoe is retired."""
    table = change.table
    if table.seats_in_round():
        table.voided = Voided(round=table.round, reason=reason)
        change.emit(events.RoundVoided(table.round, reason))
    for seat in table.seats:
        seat.return_stakes()
    open_next_round(change, new_shoe=True)


def open_next_round(change: Change, *, new_shoe: bool) -> None:
    table, setup = change.table, change.table.setup
    if setup.next_rules:
        change.emit(events.RulesChanged(setup.rules, setup.next_rules))
        setup.rules, setup.next_rules = setup.next_rules, None
    if new_shoe:
        retire_shoe(change, proof_of(table.shoe, with_seed=True))
        table.shoe = Shoe.new(change.new_seed(), setup.rules.decks)
    table.round += 1
    table.phase = "betting"
    table.deal = Deal()
    table.deadline_ms = None
    seating.release_seats(change)
    seating.fit_to_seat_count(change)


def retire_shoe(change: Change, proof: ShoeProof, *, lost_in_restore: bool = False) -> None:
    retired = RetiredShoe(round=change.table.round, proof=proof, lost_in_restore=lost_in_restore)
    change.retired_shoes.append(retired)
    change.emit(events.ShoeRetired(retired))


def proof_of(shoe: Shoe, *, with_seed: bool) -> ShoeProof:
    seed = shoe.seed.hex() if with_seed else None
    return ShoeProof(
        scheme=SCHEME, commitment=shoe.commitment, decks=shoe.decks, entropy=shoe.entropy, seed=seed
    )


def changes_the_game(old: Rules, new: Rules) -> bool:
    return not changed_options(old, new) <= COMFORT_OPTIONS
