"""The options in the reader's language. The engine describes them in English."""

from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from tables.engine.option_types import Choice, Switch, Timer
from tables.engine.rules import OPTIONS, Rules, has_effect

# Each heading of the form, with the names of the options under it.
GROUPS = [
    (gettext_lazy(group), [name for name, option in OPTIONS.items() if option.group == group])
    for group in dict.fromkeys(option.group for option in OPTIONS.values())
]


class Setting(NamedTuple):
    label: str
    value: str


def setting(name: str, rules: Rules) -> Setting:
    """One option's label and its value in `rules`, as text."""
    option = OPTIONS[name]
    value: Any = getattr(rules, name)
    if isinstance(option, Switch):
        text = gettext("yes") if value else gettext("no")
    elif isinstance(option, Choice):
        text = gettext(option.label_of(value))
    elif isinstance(option, Timer) and value == 0:
        text = gettext("no timer")
    else:
        text = f"{value:,}"
    return Setting(gettext(option.label), text)


def settings_in_effect(rules: Rules) -> list[tuple[str, list[Setting]]]:
    """Each heading of the form, with those of its options that make a difference under `rules`."""
    return [
        (str(heading), [setting(name, rules) for name in names if has_effect(name, rules)])
        for heading, names in GROUPS
    ]


def for_scripts() -> dict[str, dict[str, object]]:
    """Each option's label, and the text of each value that is not shown as a number."""
    described: dict[str, dict[str, object]] = {}
    for name, option in OPTIONS.items():
        worded = option.values if isinstance(option, Switch | Choice) else [0] * isinstance(option, Timer)
        texts = {
            str(value).lower(): setting(name, replace(Rules(), **{name: value})).value for value in worded
        }
        described[name] = {"label": gettext(option.label), "values": texts}
    return described
