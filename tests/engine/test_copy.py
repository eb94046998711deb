"""`Table.copy` is written by hand, so these tests check it against every field that the structs declare."""

from itertools import count

import pytest
from msgspec import Struct, inspect, structs

from tables.engine.state import Table

# A settled round's result is replaced whole and never edited, so a copy may share the lists inside it.
SHARED_ON_PURPOSE = {
    "table.result.cards",
    "table.result.dealer_cards",
    "table.result.seats",
    "table.result.seats[].hands",
    "table.result.seats[].hands[].cards",
    "table.result.shoe.entropy",
}
IMMUTABLE_TYPES = (
    inspect.BoolType,
    inspect.BytesType,
    inspect.EnumType,
    inspect.FloatType,
    inspect.IntType,
    inspect.LiteralType,
    inspect.NoneType,
    inspect.StrType,
)


def example_of(kind, numbers):
    """A value of the declared type in which no collection is empty and no optional part is missing.

    Each plain value is a different number, whatever its type, so a copy that mixes up fields is unequal.
    """
    match kind:
        case inspect.StructType():
            return kind.cls(**{field.name: example_of(field.type, numbers) for field in kind.fields})
        case inspect.ListType():
            return [example_of(kind.item_type, numbers)]
        case inspect.SetType():
            return {example_of(kind.item_type, numbers)}
        case inspect.VarTupleType():
            return (example_of(kind.item_type, numbers),)
        case inspect.TupleType():
            return tuple(example_of(item, numbers) for item in kind.item_types)
        case inspect.DictType():
            return {next(numbers): example_of(kind.value_type, numbers)}
        case inspect.UnionType():
            containers = [member for member in kind.types if not isinstance(member, IMMUTABLE_TYPES)]
            if len(containers) <= 1:
                return example_of(containers[0], numbers) if containers else next(numbers)
        case _ if isinstance(kind, IMMUTABLE_TYPES):
            return next(numbers)
    pytest.fail(f"A table can hold a {kind}, which this test cannot check. Add a case to `example_of`.")


def full_example(struct_type):
    return example_of(inspect.type_info(struct_type), count(1))


def mutable_parts(value, path):
    """Each object within `value` that can be changed in place, with the path to it."""
    if isinstance(value, list | dict | set) or (
        isinstance(value, Struct) and not value.__struct_config__.frozen
    ):
        yield path, value
    if isinstance(value, Struct):
        for name, field in structs.asdict(value).items():
            yield from mutable_parts(field, f"{path}.{name}")
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from mutable_parts(item, f"{path}[]")


def shared_paths(original, copy):
    in_original = {id(part) for _, part in mutable_parts(original, "table")}
    return {path for path, part in mutable_parts(copy, "table") if id(part) in in_original}


def test_a_copy_equals_the_table():
    table = full_example(Table)
    assert table.copy() == table


def test_a_copy_shares_nothing_that_a_command_could_change():
    table = full_example(Table)
    shared = shared_paths(table, table.copy())
    assert shared == SHARED_ON_PURPOSE, (
        f"Table.copy must also copy {sorted(shared - SHARED_ON_PURPOSE)}. "
        "Otherwise a command that is refused or retried would still change the original table."
    )


def test_the_check_finds_a_new_list_however_deep_it_is():
    class SideBet(Struct, frozen=True):
        cards: list[str] = []

    class GrownTable(Table, kw_only=True):
        side_bets: tuple[SideBet | None, ...] = ()

    table = full_example(GrownTable)
    assert shared_paths(table, table.copy()) - SHARED_ON_PURPOSE == {"table.side_bets[].cards"}
