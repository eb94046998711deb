"""What a seat may do. The buttons and the refusals both come from here."""

from tables.engine.cards import VALUES
from tables.engine.hands import Hand
from tables.engine.money import tenths
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import Rules
from tables.engine.situation import Action, Situation
from tables.engine.state import Seat, Table


def actions(table: Table, seat: Seat) -> tuple[Action, ...]:
    if seat.prompt is None:
        return ()
    if table.phase == "insurance":
        return ("insure", "decline") if can_cover_insurance(seat) else ("decline",)
    rules, hand = table.rules, seat.hands[seat.hand_index]
    offered: list[Action] = ["hit", "stand"]
    if len(hand.cards) == 2:
        covered = seat.stack_tenths >= hand.stake_tenths
        if covered and rules.double and (rules.double_after_split or not hand.split):
            offered.append("double")
        if covered and len(seat.hands) < rules.max_hands and _is_pair(hand, rules):
            offered.append("split")
        if rules.surrender and not hand.split:
            offered.append("surrender")
    return tuple(offered)


def insurance_cost_tenths(seat: Seat) -> int:
    return seat.bet_tenths // 2


def can_cover_insurance(seat: Seat) -> bool:
    return seat.stack_tenths >= insurance_cost_tenths(seat)


def top_up_tenths(table: Table, seat: Seat) -> int:
    """What a top-up would add now; 0 if there can be none."""
    if table.phase != "betting":
        return 0
    return max(0, tenths(table.rules.starting_stack) - seat.stack_tenths - seat.bet_tenths)


def situation(table: Table, seat: Seat, offered: tuple[Action, ...]) -> Situation:
    """The seat's open question, made of face-up cards only."""
    asked = seat.hands[seat.hand_index]
    others = (hand for each in table.seats for hand in each.hands if hand is not asked)
    return Situation(
        rules=table.rules,
        hand=tuple(asked.cards),
        up_card=table.deal.dealer_cards[1],
        other_cards=tuple(card for hand in others for card in hand.cards),
        hands_held=len(seat.hands),
        actions=offered,
    )


def hint_situation(table: Table, player: str, seat_number: int, prompt: int) -> Situation:
    seat = require_prompt(own_seat(table, player, seat_number), prompt)
    if not table.rules.hints:
        raise Refusal("not_allowed", gettext_noop("The host has turned hints off."))
    return situation(table, seat, actions(table, seat))


def speaker_name(table: Table, player: str) -> str | None:
    """The name that a player chats under, None for a watcher."""
    if player in table.setup.muted or is_barred(table, player):
        raise Refusal("not_allowed", gettext_noop("The host has muted you."))
    require_open(table)
    return table.name_of(player)


def is_barred(table: Table, player: str) -> bool:
    return any(person.player == player for person in table.setup.barred)


def own_seat(table: Table, player: str, number: int) -> Seat:
    seat = table.seat(number)
    if seat is None or seat.player != player:
        raise Refusal("not_your_seat", gettext_noop("That is not your seat."))
    return seat


def require_prompt(seat: Seat | None, prompt: int) -> Seat:
    if seat is None or seat.prompt != prompt:
        raise Refusal("stale", gettext_noop("That turn is over."))
    return seat


def require_bets_open(table: Table, round_number: int) -> None:
    if table.phase != "betting" or table.round != round_number:
        raise Refusal("stale", gettext_noop("Bets for that round are closed."))


def require_running(table: Table) -> None:
    if table.setup.paused_by:
        raise Refusal("not_allowed", gettext_noop("The table is paused."))


def require_open(table: Table) -> None:
    if table.setup.closed:
        raise Refusal("not_allowed", gettext_noop("This table is closed."))


def _is_pair(hand: Hand, rules: Rules) -> bool:
    first, second = hand.cards
    return first[0] == second[0] if rules.split_by == "rank" else VALUES[first] == VALUES[second]
