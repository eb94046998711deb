"""Numbers and cards as the history pages write them."""

import math
from typing import Any

from django import template
from django.utils.translation import get_language, gettext

from tables import labels, reasons
from tables.coach.chart import card_label
from tables.engine.cards import Card
from tables.engine.money import TENTHS_PER_CHIP

register = template.Library()

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SHORT_UNITS = {"ko": ((10**8, "억"), (10**4, "만")), "en": ((10**9, "B"), (10**6, "M"), (10**3, "k"))}
DECIMALS_BELOW_TENTHS = 1000


@register.filter
def amount(tenths: float) -> str:
    """An expected value is a float, and loses its decimals once they no longer matter."""
    if isinstance(tenths, float) and abs(tenths) >= DECIMALS_BELOW_TENTHS:
        tenths = round(tenths, -1)
    return f"{abs(tenths) / TENTHS_PER_CHIP:,.1f}".removesuffix(".0")


@register.filter
def small_amount(tenths: float) -> str:
    return "<0.1" if amount(tenths) == "0" else amount(tenths)


@register.filter
def in_words(mistake: Any) -> str:
    """Takes a `Mistake` with its `round_number`."""
    pair = f"{card_label(mistake.pair)},{card_label(mistake.pair)}"
    hand = pair if mistake.pair else reasons.hand_name(mistake.points, soft=mistake.soft)
    if mistake.points == 21 and mistake.action in ("insure", "decline"):
        hand = gettext("a blackjack")
    return gettext("Round %(round)s: %(action)s on %(hand)s against %(up)s; %(best)s was best.") % {
        "round": mistake.round_number,
        "action": labels.ACTIONS[mistake.action],
        "hand": hand,
        "up": card_label(mistake.up),
        "best": labels.ACTIONS[mistake.best],
    }


@register.filter
def net(tenths: float) -> str:
    return _sign(tenths) + amount(tenths)


@register.filter
def short_net(tenths: int) -> str:
    whole = abs(tenths) / TENTHS_PER_CHIP
    for size, unit in SHORT_UNITS["ko" if get_language() == "ko" else "en"]:
        if whole >= size:
            return f"{_sign(tenths)}{whole / size:,g}{unit}"
    return net(tenths)


@register.filter
def tone(tenths: float) -> str:
    return {"+": "win", "−": "loss", "": ""}[_sign(tenths)]


@register.filter
def percent(share: float | None) -> str:
    """Rounded down, so that 100% means no mistake at all."""
    return "–" if share is None else f"{math.floor(round(share * 100, 6))}%"


@register.filter
def card_text(cards: list[Card]) -> str:
    return " ".join(card[0].replace("T", "10") + SUIT_SIGNS[card[1]] + "\ufe0e" for card in cards)


def _sign(tenths: float) -> str:
    if amount(tenths) == "0":
        return ""
    return "+" if tenths > 0 else "−"
