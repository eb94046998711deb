"""The form for a table's rules, shared by the lobby, the host's dialog and the admin.

Its fields are made from the descriptions in `tables/engine/options.py`.
"""

import json
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from django import forms
from django.utils.translation import gettext, gettext_lazy
from msgspec import structs

from tables.amounts import parse_amount, parse_percent, parse_seconds
from tables.clubs.membership import club_name
from tables.engine.names import table_name
from tables.engine.option_types import Affects, Chips, Choice, Count, Option, Percent, Switch, Timer
from tables.engine.refusal import Refusal
from tables.engine.rules import (
    OPTIONS,
    PRESET_DESCRIPTIONS,
    PRESET_OPTIONS,
    BadRules,
    Rules,
    conditions_of,
    with_options,
)
from tables.option_text import GROUPS
from tables.protocol import explain
from tables.tournaments.formats import MAX_ROUNDS, MIN_ROUNDS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


# A form that an earlier release served has no such field, and gets the default.
ADDED_LATER = ("turns", "double_on")
ADDED_SWITCHES = ("hole_card", "surrender_against_ace")
COMMON_GROUPS = 2  # The stakes and the pace. The other groups are folded away.
READERS = {"amount": parse_amount, "seconds": parse_seconds, "percent": parse_percent}


class PresetButton(NamedTuple):
    label: str
    summary: str
    options_json: str


class WholeNumberField(forms.Field):
    """Reads a number as people type it, such as 10k, 30s or 75%. The engine checks its range."""

    default_error_messages = {"invalid": gettext_lazy("Enter a whole number.")}

    def __init__(self, unit: str = "amount", **kwargs: Any) -> None:
        self.unit = unit
        super().__init__(**kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "numeric", "autocomplete": "off", "data-number": self.unit}

    def prepare_value(self, value: object) -> object:
        return f"{value:,}" if isinstance(value, int) else value

    def to_python(self, value: object) -> int | None:
        if value in self.empty_values:
            return None
        number = READERS[self.unit](str(value))
        if number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


def _field_for(option: Option) -> forms.Field:
    """A field that only reads the value. `RulesForm.clean` has the engine check it."""
    texts: dict[str, Any] = {
        "label": gettext_lazy(option.label),
        "help_text": gettext_lazy(option.help_text) if option.help_text else "",
    }
    match option:
        case Switch():
            return forms.BooleanField(required=False, **texts)
        case Choice():
            choices = [(value, gettext_lazy(option.label_of(value))) for value in option.values]
            return forms.CharField(widget=forms.Select(choices=choices), **texts)
        case Count():
            numbers = [(number, number) for number in option.values]
            return WholeNumberField(widget=forms.Select(choices=numbers), **texts)
        case Chips():
            invalid = gettext_lazy("Enter a whole number of chips, such as 10,000 or 10k.")
            return WholeNumberField(error_messages={"invalid": invalid}, **texts)
        case Timer():
            return WholeNumberField("seconds", **texts)
        case Percent():
            return WholeNumberField("percent", **texts)
        case _:
            return WholeNumberField(**texts)


def _script_attributes(name: str) -> dict[str, object]:
    """What static/js/rules/form.js needs to know about an option."""
    attributes: dict[str, object] = {"data-affects-odds": OPTIONS[name].affects == Affects.ODDS}
    if conditions := conditions_of(name):
        attributes["data-only-when"] = json.dumps([(other, list(values)) for other, values in conditions])
    return attributes


class RulesForm(forms.Form):
    """Without data it shows the default preset. After `is_valid()`, `rules` holds the result."""

    rules: Rules

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**structs.asdict(Rules()), **self.initial}
        for name, option in OPTIONS.items():
            self.fields[name] = _field_for(option)
            self.fields[name].required &= name not in ADDED_LATER
            self.fields[name].widget.attrs |= _script_attributes(name)

    @classmethod
    def showing(cls, rules: Rules, **kwargs: Any) -> Self:
        return cls(initial=structs.asdict(rules), **kwargs)

    def clean(self) -> dict[str, Any]:
        super().clean()
        options = {option: self.cleaned_data[option] for option in OPTIONS if option in self.cleaned_data}
        options = {name: value for name, value in options.items() if value != ""}
        # A browser sends nothing for a switch that is off, and so does a form that is older than the switch.
        if "double_on" not in self.data:
            options = {name: value for name, value in options.items() if name not in ADDED_SWITCHES}
        # The engine stops at the first wrong option. To report them all at once, drop that one and ask again.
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

    def common_groups(self) -> list[tuple["StrOrPromise", list[forms.BoundField]]]:
        return self.groups()[:COMMON_GROUPS]

    def rare_groups(self) -> list[tuple["StrOrPromise", list[forms.BoundField]]]:
        return self.groups()[COMMON_GROUPS:]

    def has_rule_errors(self) -> bool:
        return any(option in self.errors for option in OPTIONS)

    def presets(self) -> list[PresetButton]:
        """A button sets the options of the game, and leaves the stakes and timers as they were typed."""
        return [
            PresetButton(
                gettext(preset.label),
                gettext(preset.summary),
                json.dumps({name: getattr(preset.rules, name) for name in PRESET_OPTIONS}),
            )
            for preset in PRESET_DESCRIPTIONS.values()
        ]


class ClubForm(RulesForm):
    name = forms.CharField(label=gettext_lazy("Club name"))
    rounds = forms.TypedChoiceField(
        label=gettext_lazy("Rounds in each stage of a tournament"),
        choices=[(number, number) for number in range(MIN_ROUNDS, MAX_ROUNDS + 1)],
        coerce=int,
    )

    def clean_name(self) -> str:
        try:
            return club_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


class NewTableForm(RulesForm):
    name = forms.CharField(label=gettext_lazy("Table name (optional)"), required=False)
    listed = forms.BooleanField(
        label=gettext_lazy("List it in the lobby"),
        help_text=gettext_lazy("Otherwise only people with the link can find it."),
        required=False,
    )

    def clean_name(self) -> str:
        try:
            return table_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None
