"""What a seat or a player may do at the table.

The actions that a frame offers and the check of the action that comes back both use `actions`, so they agree.
"""

from tables.engine.cards import VALUES, Card
from tables.engine.hand_actions import Turn, allowed_actions, is_pair
from tables.engine.hands import Hand, summary_of
from tables.engine.money import tenths
from tables.engine.payouts import insurance_stake_tenths
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.situation import Action, Situation
from tables.engine.state import Seat, Table


def actions(table: Table, seat: Seat) -> tuple[Action, ...]:
    if seat.prompt is None:
        return ()
    if table.phase == "insurance":
        return ("insure", "decline") if can_cover_insurance(seat) else ("decline",)
    return _actions_for_hand(table, seat, seat.hands[seat.hand_index])


def first_unfinished_hand(table: Table, seat: Seat) -> int | None:
    """The index of the seat's first hand that still has a decision to make, if there is one."""
    return next(
        (index for index, hand in enumerate(seat.hands) if _actions_for_hand(table, seat, hand)), None
    )


def insurance_cost_tenths(seat: Seat) -> int:
    return insurance_stake_tenths(seat.bet_tenths)


def can_cover_insurance(seat: Seat) -> bool:
    return seat.stack_tenths >= insurance_cost_tenths(seat)


def top_up_tenths(table: Table, seat: Seat) -> int:
    """What a top-up would add to the seat's stack, or 0 if it cannot top up at the moment."""
    if table.phase != "betting" or table.setup.contest:
        return 0
    return max(0, tenths(table.rules.starting_stack) - seat.whole_stack_tenths)


def situation(table: Table, seat: Seat, offered: tuple[Action, ...]) -> Situation:
    """The decision that the seat is being asked to make, for the coach. It holds face-up cards only."""
    others = seat.others_at_prompt
    return Situation(
        rules=table.rules,
        hand=tuple(seat.hands[seat.hand_index].cards),
        up_card=table.up_card,
        other_cards=other_face_up_cards(table, seat) if others is None else others,
        hands_held=len(seat.hands),
        actions=offered,
        is_first_hand=seat.hand_index == 0,
    )


def other_face_up_cards(table: Table, seat: Seat) -> tuple[Card, ...]:
    """The cards of every hand but the one that the seat is asked about."""
    asked = seat.hands[seat.hand_index]
    return tuple(
        card for each in table.seats for hand in each.hands if hand is not asked for card in hand.cards
    )


def hint_situation(table: Table, player: str, seat_number: int, prompt: int) -> Situation:
    seat = require_prompt(own_seat(table, player, seat_number), prompt)
    require_hints(table)
    return situation(table, seat, actions(table, seat))


def seen_in_earlier_rounds(table: Table) -> tuple[Card, ...]:
    """Since the shuffle. Every card of a round is face up by its end."""
    return table.shoe.dealt_before(
        table.shoe.position if table.phase == "betting" else table.deal.shoe_offset
    )


def seen_since_shuffle(table: Table) -> tuple[Card, ...]:
    held = [card for seat in table.seats for hand in seat.hands for card in hand.cards]
    return (*seen_in_earlier_rounds(table), *held, *([table.up_card] if held else []))


def require_hints(table: Table) -> None:
    if table.setup.contest:
        raise Refusal("not_allowed", gettext_noop("A tournament has no hints."))
    if not table.rules.hints:
        raise Refusal("not_allowed", gettext_noop("Hints are off at this table."))


def speaker_name(table: Table, player: str) -> str | None:
    """The name that a player chats under, or None if they have given none. Refuses one who may not chat."""
    require_voice(table, player)
    return table.name_of(player)


def require_voice(table: Table, player: str) -> None:
    """For chat, and for choosing a new name, which a muted player could otherwise use to send a message."""
    if is_barred(table, player):
        raise Refusal("not_allowed", gettext_noop("You are barred from this table."))
    if player in table.setup.muted:
        raise Refusal("not_allowed", gettext_noop("The host has muted you."))
    require_open(table)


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
    if table.phase != "betting" or table.round != round_number or table.setup.rounds_left == 0:
        raise Refusal("stale", gettext_noop("Bets for that round are closed."))


def require_running(table: Table) -> None:
    if table.setup.paused_by:
        raise Refusal("not_allowed", gettext_noop("The table is paused."))


def require_open(table: Table) -> None:
    if table.setup.closed:
        raise Refusal("not_allowed", gettext_noop("This table is closed."))


def _actions_for_hand(table: Table, seat: Seat, hand: Hand) -> tuple[Action, ...]:
    if hand.stood or hand.doubled or hand.surrendered:
        return ()
    turn = Turn(
        hand=summary_of(hand.cards, split=hand.split),
        up=VALUES[table.up_card],
        is_pair=is_pair(hand.cards, table.rules),
        hands_held=len(seat.hands),
        can_match_stake=seat.stack_tenths >= hand.stake_tenths,
    )
    return allowed_actions(turn, table.rules)
