"""Which rule sets have the same odds, so that they can share one computed strategy."""

from msgspec import structs

from tables.engine.rules import TABLE_OPTIONS, Rules

_DEFAULTS = Rules()


def game_key(rules: Rules) -> Rules:
    """`rules` with every option that cannot change `analyse`'s result at its default: a key for caches."""
    idle = {*TABLE_OPTIONS, "penetration", "insurance"}
    if not rules.charlie:
        idle |= {"five_card_charlie_pays", "six_card_charlie_pays"}
    if not rules.one_eyed_jack:
        idle.add("one_eyed_jack_pays")
    if rules.max_hands == 1:
        idle |= {"split_by", "split_aces_one_card", "double_after_split"}
    return structs.replace(rules, **{option: getattr(_DEFAULTS, option) for option in idle})
