"""The form for a table's rules, shared by the lobby, the host's dialog and the admin."""

import json
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import structs

from tables.amounts import parse_amount
from tables.engine.names import table_name
from tables.engine.refusal import Refusal
from tables.engine.rules import (
    CHOICES,
    OPTIONS,
    PRESETS,
    RANGES,
    TABLE_OPTIONS,
    BadRules,
    Rules,
    with_options,
)
from tables.protocol import explain

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PRESET_NAMES = {"house": _("House"), "simple": _("Simple"), "casino": _("Casino")}
PRESET_LINES = {
    "house": _("One deck, with doubles, splits and bonus hands such as the five-card Charlie."),
    "simple": _("Hit or stand, and nothing else to learn."),
    "casino": _("Six decks with insurance, as a casino deals it."),
}
GROUPS = (
    (_("Stakes and seats"), ("min_bet", "max_bet", "starting_stack", "seats", "seats_per_player")),
    (_("Pace"), ("bet_seconds", "turn_seconds", "hints")),
    (_("Cards and dealer"), ("decks", "blackjack_pays", "penetration", "dealer_hits_soft_17")),
    (
        _("Moves"),
        (
            "max_hands",
            "split_by",
            "split_aces_one_card",
            "double",
            "double_after_split",
            "surrender",
            "insurance",
            "stand_on_soft_21",
        ),
    ),
    (
        _("Bonus hands"),
        (
            "charlie",
            "five_card_charlie_pays",
            "six_card_charlie_pays",
            "one_eyed_jack",
            "one_eyed_jack_pays",
            "dealer_charlie_busts",
        ),
    ),
)


class Preset(NamedTuple):
    name: "StrOrPromise"
    line: "StrOrPromise"
    options_json: str


class WholeNumberField(forms.Field):
    """Only reads the number. The engine knows the limits."""

    default_error_messages = {"invalid": _("Enter a whole number.")}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "numeric", "autocomplete": "off", "data-number": True}

    def prepare_value(self, value: object) -> object:
        return f"{value:,}" if isinstance(value, int) else value

    def to_python(self, value: object) -> int | None:
        if value in self.empty_values:
            return None
        number = parse_amount(str(value))
        if number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


def _amount(label: "StrOrPromise") -> forms.Field:
    invalid = _("Enter a whole number of chips, such as 10,000 or 10k.")
    return WholeNumberField(label=label, error_messages={"invalid": invalid})


def _count(option: str, label: "StrOrPromise", help_text: "StrOrPromise" = "") -> forms.Field:
    low, high = RANGES[option]
    widget = forms.Select(choices=[(number, number) for number in range(low, high + 1)])
    return WholeNumberField(label=label, help_text=help_text, widget=widget)


def _odds(option: str, label: "StrOrPromise") -> forms.Field:
    return forms.CharField(
        label=label, widget=forms.Select(choices=[(odds, odds) for odds in CHOICES[option]])
    )


def _switch(label: "StrOrPromise", help_text: "StrOrPromise" = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class RulesForm(forms.Form):
    """Unbound, it shows the default preset. After `is_valid()`, `rules` holds the result."""

    rules: Rules

    min_bet = _amount(_("Minimum bet"))
    max_bet = _amount(_("Maximum bet"))
    starting_stack = _amount(_("Starting stack"))
    seats = _count("seats", _("Seats"))
    seats_per_player = _count("seats_per_player", _("Seats per device"), _("For friends who share a screen."))

    bet_seconds = WholeNumberField(label=_("Seconds to bet"), help_text=_("0 turns the timer off."))
    turn_seconds = WholeNumberField(label=_("Seconds per decision"), help_text=_("0 turns the timer off."))
    hints = _switch(_("Allow hints"), _("Players may ask the coach for the best move."))

    decks = _count("decks", _("Decks"))
    penetration = WholeNumberField(
        label=_("Percent dealt before a shuffle"), help_text=_("0 shuffles every round.")
    )
    blackjack_pays = _odds("blackjack_pays", _("Blackjack pays"))
    dealer_hits_soft_17 = _switch(_("Dealer hits soft 17"), _("A soft 17 counts an ace as 11."))

    max_hands = _count("max_hands", _("Most hands after splitting"), _("1 turns splitting off."))
    split_by = forms.CharField(
        label=_("Pairs that split"),
        widget=forms.Select(choices=[("value", _("Same value")), ("rank", _("Same rank"))]),
        help_text=_("K and 10 have the same value, but not the same rank."),
    )
    split_aces_one_card = _switch(_("Split aces get one card each"))
    double = _switch(_("Allow doubling"), _("Twice the stake, for exactly one more card."))
    double_after_split = _switch(_("Allow doubling after a split"))
    surrender = _switch(_("Allow surrender"), _("Give up the hand and keep half the bet."))
    insurance = _switch(_("Offer insurance"), _("A side bet when the dealer shows an ace."))
    stand_on_soft_21 = _switch(_("Soft 21 stands by itself"))

    charlie = _switch(_("Five- and six-card Charlies"), _("Five cards without a bust beat any dealer total."))
    five_card_charlie_pays = _odds("five_card_charlie_pays", _("Five-card Charlie pays"))
    six_card_charlie_pays = _odds("six_card_charlie_pays", _("Six-card Charlie pays"))
    one_eyed_jack = _switch(_("One-eyed jack"), _("A blackjack with J♠ or J♥ beats a plain one."))
    one_eyed_jack_pays = _odds("one_eyed_jack_pays", _("One-eyed jack pays"))
    dealer_charlie_busts = _switch(_("Dealer busts on five cards"), _("Whatever their total."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**structs.asdict(Rules()), **self.initial}

    @classmethod
    def showing(cls, rules: Rules, **kwargs: Any) -> Self:
        return cls(initial=structs.asdict(rules), **kwargs)

    def clean(self) -> dict[str, Any]:
        super().clean()
        options = {option: self.cleaned_data[option] for option in OPTIONS if option in self.cleaned_data}
        # The engine names one fault at a time; setting each aside finds them all in one submission.
        while True:
            try:
                self.rules = with_options(Rules(), options)
            except BadRules as fault:
                del options[fault.option]
                label = self.fields[fault.option].label
                self.add_error(fault.option, gettext(fault.template) % {**fault.values, "option": label})
            else:
                return self.cleaned_data

    def groups(self) -> list[tuple["StrOrPromise", list[forms.BoundField]]]:
        return [(title, [self[option] for option in options]) for title, options in GROUPS]

    def has_rule_errors(self) -> bool:
        return any(option in self.errors for option in OPTIONS)

    def presets(self) -> list[Preset]:
        """Choosing a preset changes the game, and leaves the stakes and timers as they were typed."""
        return [
            Preset(PRESET_NAMES[key], PRESET_LINES[key], json.dumps(_game_options(rules)))
            for key, rules in PRESETS.items()
        ]


def _game_options(rules: Rules) -> dict[str, object]:
    return {option: getattr(rules, option) for option in OPTIONS if option not in TABLE_OPTIONS}


class NewTableForm(RulesForm):
    name = forms.CharField(label=_("Table name (optional)"), required=False)
    listed = _switch(_("List it in the lobby"), _("Otherwise only people with the link can find it."))

    def clean_name(self) -> str:
        try:
            return table_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None
