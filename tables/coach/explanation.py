"""Why a move is best: the chances behind it, and whether the chart agrees. tables/reasons.py words it."""

from typing import Literal

from msgspec import Struct, structs

from tables.coach.advice import Advice, advise
from tables.coach.chart_move import chart_move
from tables.coach.dealer import BLACKJACK_INDEX, BUST_INDEX
from tables.coach.draws import BUSTED
from tables.coach.notation import Ints
from tables.coach.peek import dealer_blackjack_chance
from tables.coach.profits import ProfitTable, profit_table
from tables.coach.unseen import face_up_in, unseen_in
from tables.engine.cards import VALUES, Card
from tables.engine.hands import summary_of
from tables.engine.situation import Action, Situation

Cause = Literal["own_cards", "table_cards", "shoe"]


class Chances(Struct, frozen=True, kw_only=True):
    dealer_blackjack: float = 0  # 0 once a peek has ruled it out
    dealer_busts: float = 0
    next_card_busts: float = 0
    standing_wins: float = 0
    one_card_wins: float = 0  # taking exactly one more card, as a double does
    one_card_loses: float = 0


class Explanation(Struct, frozen=True, kw_only=True):
    advice: Advice
    chances: Chances
    chart: Action
    changed_by: Cause | None  # why the best move is not the chart's
    # Doubling or splitting would be best, if a dealer's blackjack did not take the added stake too.
    blackjack_deters: bool = False


def explain(situation: Situation, seen_earlier: tuple[Card, ...] = ()) -> Explanation:
    """With `seen_earlier`, the cards of earlier rounds since the shuffle are counted too."""
    counted = _counting(situation, seen_earlier)
    advice, chart = advise(counted), chart_move(situation)
    cause: Cause | None = None
    if advice.values[chart] < advice.values[advice.best]:
        if advise(structs.replace(situation, other_cards=())).best == advice.best:
            cause = "own_cards"
        else:
            cause = "table_cards" if advise(situation).best == advice.best else "shoe"
    chances = _chances(counted)
    deters = chances.dealer_blackjack > 0 and _would_add_stake_if_safe(counted, advice.best)
    return Explanation(advice=advice, chances=chances, chart=chart, changed_by=cause, blackjack_deters=deters)


def _would_add_stake_if_safe(situation: Situation, best: Action) -> bool:
    if best not in ("hit", "stand") or situation.rules.original_bets_only:
        return False
    safe = structs.replace(situation, rules=structs.replace(situation.rules, original_bets_only=True))
    return advise(safe).best in ("double", "split")


def defence_of(
    action: Action, situation: Situation, seen_earlier: tuple[Card, ...] = ()
) -> Literal["best", "chart", "count"] | None:
    """Why the move is no mistake: it is best for the cards on the table or in the shoe, or the chart's."""

    def is_best(asked: Situation) -> bool:
        advice = advise(asked)
        return advice.values[action] == advice.values[advice.best]

    if is_best(situation):
        return "best"
    if action == chart_move(situation):
        return "chart"
    return "count" if seen_earlier and is_best(_counting(situation, seen_earlier)) else None


def _counting(situation: Situation, seen_earlier: tuple[Card, ...]) -> Situation:
    return structs.replace(situation, other_cards=situation.other_cards + seen_earlier)


def _chances(situation: Situation) -> Chances:
    rules, up_card = situation.rules, situation.up_card
    if situation.is_about_insurance:
        return Chances(dealer_blackjack=dealer_blackjack_chance(rules, up_card, face_up_in(situation)))
    hand = summary_of(situation.hand, split=situation.hands_held > 1)
    table = profit_table(rules, hand, VALUES[up_card], unseen_in(situation))
    whole, after = float(table.chance[0]), table.hands.draws.after[0]
    itself, safe = after[:1] * 0, after[after != BUSTED]
    busts = max(1 - float(table.chance[safe].sum()) / whole, 0) if hand.hard_total > 11 else 0
    return Chances(
        dealer_blackjack=float(table.chances[0, table.dealer_scores == BLACKJACK_INDEX].sum()) / whole,
        dealer_busts=float(table.chances[0, table.dealer_scores == BUST_INDEX].sum()) / whole,
        next_card_busts=busts,
        standing_wins=_chance_of_standing(table, itself, sign=1) / whole,
        one_card_wins=_chance_of_standing(table, safe, sign=1) / whole,
        one_card_loses=_chance_of_standing(table, safe, sign=-1) / whole + busts,
    )


def _chance_of_standing(table: ProfitTable, rows: Ints, sign: int) -> float:
    """That one of `rows` is drawn and, standing, wins (`sign` 1) or loses (-1)."""
    profits = table.hands.stand_profits[:, table.dealer_scores][table.hands.summary_index[rows]]
    return float(table.chances[rows][profits * sign > 0].sum())
