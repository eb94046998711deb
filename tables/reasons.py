"""The coach's explanation in one plain sentence, in the reader's language."""

from django.utils.translation import gettext

from tables import labels
from tables.coach import Explanation
from tables.coach.chart import card_label
from tables.engine.cards import ACE, VALUES
from tables.engine.hands import HandSummary, summary_of
from tables.engine.situation import Situation

# From this chance of busting, the dealer's card is the reason to stand.
WEAK_DEALER = 0.35
DEALER_STANDS_FROM = 17
LOWEST_USUAL_DOUBLE = 9


def why(situation: Situation, explanation: Explanation) -> str:
    hand, chances, advice = summary_of(situation.hand), explanation.chances, explanation.advice
    played_on = max((value for move, value in advice.values.items() if move != "surrender"), default=0)
    up = VALUES[situation.up_card]
    return _template(situation, explanation, hand) % {
        "hand": hand_name(hand.points, soft=hand.soft),
        "up": gettext("ace") if up == ACE else up,
        "card": card_label(VALUES[situation.hand[0]]),
        "dealer_busts": _percent(chances.dealer_busts),
        "blackjack": f"{chances.dealer_blackjack:.1%}",
        "busts": _percent(chances.next_card_busts),
        "safe": _percent(1 - chances.next_card_busts),
        "wins": _percent(chances.standing_wins),
        "then_wins": _percent(chances.one_card_wins),
        "then_loses": _percent(chances.one_card_loses),
        "lost": f"{-played_on:.1%}",
    }


def chart_note(explanation: Explanation) -> str:
    """Why the best move is not the chart's, or "" if it is."""
    templates = {
        "own_cards": gettext("The chart says %(chart)s, but your own cards change the answer to %(best)s."),
        "table_cards": gettext(
            "The chart says %(chart)s, but the cards on the table change the answer to %(best)s."
        ),
        "shoe": gettext(
            "The chart says %(chart)s, but the cards left in the shoe change the answer to %(best)s."
        ),
    }
    moves = {"chart": labels.ACTIONS[explanation.chart], "best": labels.ACTIONS[explanation.advice.best]}
    return templates[explanation.changed_by] % moves if explanation.changed_by else ""


def hand_name(points: int, *, soft: bool) -> str:
    return gettext("soft %(total)s") % {"total": points} if soft else str(points)


def _template(situation: Situation, explanation: Explanation, hand: HandSummary) -> str:
    advice = explanation.advice
    if explanation.blackjack_deters:
        return gettext(
            "The dealer has blackjack %(blackjack)s of the time, which takes an added stake too, so add none."
        )
    match advice.best:
        case "insure":
            return gettext(
                "The dealer has blackjack %(blackjack)s of the time, and insurance pays from one in three."
            )
        case "decline":
            return gettext(
                "The dealer has blackjack %(blackjack)s of the time, and insurance needs over one in three."
            )
        case "surrender":
            return gettext("Played on, your %(hand)s loses %(lost)s of its bet on average, so give up half.")
        case "double":
            return gettext(
                "With one more card your %(hand)s wins %(then_wins)s and loses %(then_loses)s, so double."
            )
        case "split" if advice.values["split"] > 0:
            return gettext("Two hands that start with %(card)s win more on average than one %(hand)s.")
        case "split":
            return gettext("Two hands that start with %(card)s lose less on average than one %(hand)s.")
        case "hit":
            return _why_hit(situation, explanation, hand)
        case "stand":
            return _why_stand(situation, explanation, hand)


def _why_hit(situation: Situation, explanation: Explanation, hand: HandSummary) -> str:
    if situation.rules.charlie and hand.card_count == 5:
        return gettext("A sixth card pays more, and it is safe %(safe)s of the time.")
    if situation.rules.charlie and hand.card_count == 4:
        return gettext("A fifth card makes a Charlie, and it is safe %(safe)s of the time.")
    if (
        explanation.chances.next_card_busts == 0
        and "double" in situation.actions
        and hand.points >= LOWEST_USUAL_DOUBLE
    ):
        return gettext(
            "No card can bust your %(hand)s, but a double allows only one and is worth less here, so hit."
        )
    if explanation.chances.next_card_busts == 0:
        return gettext("No card can bust your %(hand)s, and standing wins %(wins)s of the time, so take one.")
    return gettext(
        "Your %(hand)s wins only %(wins)s of the time against the dealer’s %(up)s, so risk a card."
    )


def _why_stand(situation: Situation, explanation: Explanation, hand: HandSummary) -> str:
    chances = explanation.chances
    if "hit" not in situation.actions or chances.next_card_busts == 0:
        return gettext("Your %(hand)s wins %(wins)s of the time as it is, and no other move is worth more.")
    if chances.standing_wins >= 1 / 2:
        return gettext(
            "Your %(hand)s wins %(wins)s of the time, and a card would bust it %(busts)s of the time."
        )
    if hand.points < DEALER_STANDS_FROM and chances.dealer_busts >= WEAK_DEALER:
        return gettext("The dealer’s %(up)s busts %(dealer_busts)s of the time, so don’t risk your %(hand)s.")
    return gettext(
        "Your %(hand)s wins only %(wins)s of the time, but a card would bust it %(busts)s of the time."
    )


def _percent(chance: float) -> str:
    """Only what is certain is called 100%, and only what is impossible 0%."""
    if 0 < round(chance, 9) < 1:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:.0%}"
