"""Short ways to write a rule set and a decision."""

from tables.engine.rules import PRESETS, with_options
from tables.engine.situation import Situation


def rules_of(preset="house", **options):
    return with_options(PRESETS[preset], options)


def cards(text):
    """ "A JS 5" is an ace, the jack of spades and a five. A card without a suit is a club."""
    return tuple(card.ljust(2, "C") for card in text.split())


def situation(rules, hand, up, actions="hit stand", others="", hands_held=1):
    return Situation(
        rules=rules,
        hand=cards(hand),
        up_card=cards(up)[0],
        other_cards=cards(others),
        hands_held=hands_held,
        actions=tuple(actions.split()),
    )
