"""What actions, hands, presets and faces are called, in the reader's language."""

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from tables.engine.rules import PRESET_DESCRIPTIONS

DEFAULT_NAME = pgettext_lazy("default player name", "Rookie")
PRESETS = {name: gettext_lazy(preset.label) for name, preset in PRESET_DESCRIPTIONS.items()}
ACTIONS = {
    "hit": gettext_lazy("Hit"),
    "stand": gettext_lazy("Stand"),
    "double": gettext_lazy("Double"),
    "split": gettext_lazy("Split"),
    "surrender": gettext_lazy("Surrender"),
    "insure": gettext_lazy("Insure"),
    "decline": gettext_lazy("No insurance"),
}
# What the answers to insurance are called where it is offered as even money.
EVEN_MONEY = {"insure": gettext_lazy("Even money"), "decline": gettext_lazy("No, play on")}
RANKS = {
    "bust": gettext_lazy("Bust"),
    "surrender": pgettext_lazy("hand", "Surrendered"),
    "five_card_charlie": gettext_lazy("Five-card Charlie"),
    "six_card_charlie": gettext_lazy("Six-card Charlie"),
    "blackjack": gettext_lazy("Blackjack"),
    "one_eyed_jack": gettext_lazy("One-eyed jack"),
}
OUTCOMES = {
    "win": pgettext_lazy("outcome", "Win"),
    "push": pgettext_lazy("outcome", "Push"),
    "loss": pgettext_lazy("outcome", "Loss"),
}
HIGHLIGHTS = RANKS | {
    "biggest_win": gettext_lazy("Biggest win"),
    "split": gettext_lazy("Best split"),
    "double": gettext_lazy("Best double"),
    "drawn_21": gettext_lazy("Drew to 21"),
}
FORCED_BY = {
    "timeout": gettext_lazy("Out of time"),
    "host": gettext_lazy("By the host"),
    "leaving": pgettext_lazy("forced stand", "Left the table"),
    "autoplay": gettext_lazy("Autoplay"),
}
GRADES = {
    "best": pgettext_lazy("grade", "Best"),
    "chart": pgettext_lazy("grade", "By the chart"),
    "count": pgettext_lazy("grade", "By the count"),
    "slip": pgettext_lazy("grade", "Slip"),
    "mistake": pgettext_lazy("grade", "Mistake"),
    "blunder": pgettext_lazy("grade", "Blunder"),
}
SIDE_BETS = {"pair": pgettext_lazy("side bet", "Pair"), "poker": "21+3"}
COMBINATIONS = {
    "suited_pair": gettext_lazy("Same suit"),
    "coloured_pair": gettext_lazy("Same colour"),
    "mixed_pair": gettext_lazy("Mixed pair"),
    "suited_trips": gettext_lazy("Suited three of a kind"),
    "straight_flush": gettext_lazy("Straight flush"),
    "trips": gettext_lazy("Three of a kind"),
    "straight": gettext_lazy("Straight"),
    "flush": gettext_lazy("Flush"),
}
COLOURS = {
    "gold": gettext_lazy("Gold"),
    "blue": gettext_lazy("Blue"),
    "coral": gettext_lazy("Coral"),
    "mint": gettext_lazy("Mint"),
    "violet": gettext_lazy("Violet"),
    "white": gettext_lazy("White"),
    "pink": gettext_lazy("Pink"),
    "lime": gettext_lazy("Lime"),
}
EMBLEMS = {
    "star": gettext_lazy("Star"),
    "moon": gettext_lazy("Moon"),
    "bolt": gettext_lazy("Lightning"),
    "crown": gettext_lazy("Crown"),
    "flame": gettext_lazy("Flame"),
    "leaf": gettext_lazy("Leaf"),
    "cat": gettext_lazy("Cat"),
    "fish": gettext_lazy("Fish"),
    "flower": gettext_lazy("Flower"),
    "mountain": gettext_lazy("Mountain"),
    "ghost": gettext_lazy("Ghost"),
    "gem": gettext_lazy("Gem"),
}

# static/js/common/labels.js reads these.
FOR_SCRIPTS = {
    "actions": ACTIONS,
    "even_money": EVEN_MONEY,
    "ranks": RANKS,
    "outcomes": OUTCOMES,
    "presets": PRESETS,
    "side_bets": SIDE_BETS,
    "combinations": COMBINATIONS,
}


def stage_table(stage: str, number: int) -> str:
    """What a tournament's table is called. static/js/tournament/titles.js gives the same."""
    if stage == "heats":
        return gettext("Heat %(number)s") % {"number": number}
    return (
        gettext("Final") if number == 1 else gettext("Final %(letter)s") % {"letter": "ABCDEFG"[number - 1]}
    )
