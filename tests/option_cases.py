"""Rules made from the options' descriptions, so that tests cover a new option without being edited."""

from msgspec import structs

from tables.engine.rules import OPTIONS, PRESETS, conditions_of, has_effect


def with_another_value(rules, name):
    """`rules` with one option changed, to the last of its values that differs from the present one."""
    value = next(value for value in reversed(OPTIONS[name].values) if value != getattr(rules, name))
    return structs.replace(rules, **{name: value})


def rules_differing_in(name, base=PRESETS["house"]):
    """Two sets of rules that differ only in this option, and under which it has an effect."""
    if not has_effect(name, base):
        base = structs.replace(base, **{other: [*values][-1] for other, values in conditions_of(name)})
    return base, with_another_value(base, name)
