import random

import pytest

from tables.engine.commands import Remove
from tables.tournaments.places import table_sizes
from tests.tournaments.cup import Cup


@pytest.mark.parametrize(
    ("entrants", "sizes"),
    [
        (2, [2]),
        (7, [7]),
        (8, [4, 4]),
        (12, [6, 6]),
        (15, [5, 5, 5]),
        (22, [6, 6, 5, 5]),
        (43, [7] + [6] * 6),
        (49, [7] * 7),
    ],
)
def test_the_fewest_tables_the_larger_first(entrants, sizes):
    assert table_sizes(entrants) == sizes


def test_places_at_a_table_go_by_rounds_then_stacks_from_the_last_back_then_entry():
    stacks = {
        1: [9000, 50],  # out a round sooner, with more left than entry 2
        2: [9000, 5000, 0],
        3: [9000, 9500, 9900],
        4: [9000, 9600, 9900],
        5: [9100, 9500, 9900],
        6: [9000, 9500, 9900],
        7: [100, 200, 10_000],
    }
    assert Cup(7).start().finish(stacks.get).places == [7, 6, 4, 2, 3, 5, 1]


def test_the_finals_are_cut_by_place_in_the_heat_then_stack_then_entry():
    cup = Cup(9).start()
    (a1, a2, a3, a4, a5), (b1, b2, b3, b4) = cup.lineups
    stacks = {a1: 900, a2: 800, a3: 700, a4: 600, a5: 500, b1: 20_000, b2: 19_000, b3: 650, b4: 600}
    cup.finish(lambda entry: [stacks[entry]]).wait(15)
    assert cup.lineups == [[b1, a1, b2, a2, a3], [b3, *sorted([a4, b4]), a5]]

    cup.finish(lambda entry: [50_000 if entry == a5 else 1000 + entry])
    by_place = [entrant.entry for entrant in sorted(cup.state.entrants, key=lambda entrant: entrant.place)]
    assert by_place[:6] == [*sorted([b1, a1, b2, a2, a3], reverse=True), a5]


def test_whoever_is_removed_first_is_last_and_is_not_seated_again():
    cup = Cup(9).start().do(Remove("p5")).finish(lambda entry: [1000 * entry]).do(Remove("p9")).wait(15)
    assert sorted(cup.lineups[0]) == [1, 2, 3, 4, 6, 7, 8]
    cup.do(Remove("p8")).finish(lambda entry: [1000 * entry])
    assert cup.places == [6, 5, 4, 3, 9, 2, 1, 7, 8]


@pytest.mark.parametrize("seed", range(40))
def test_the_gap_to_the_final_is_exactly_what_it_takes_to_get_there(seed):
    chooser = random.Random(seed)
    entrants = chooser.randint(8, 49)
    cup = Cup(entrants, seed).start()
    for entry in chooser.sample(range(2, entrants + 1), chooser.choice([0, 0, 1, entrants // 2])):
        cup.do(Remove(f"p{entry}"))
    stacks = dict(enumerate(chooser.sample(range(1000, 20_000, 10), entrants), 1))

    def final_with(entry, stack):
        return cup.shown(lambda each: [stack if each == entry else stacks[each]])["entrants"][entry - 1][
            "final"
        ]

    shown = cup.shown(lambda entry: [stacks[entry]])["entrants"]
    for entrant in chooser.sample(cup.state.remaining, 4):
        entry, behind = entrant.entry, shown[entrant.entry - 1]["behind"]
        if behind is None:
            assert final_with(entry, 100) == 1
        else:
            assert final_with(entry, stacks[entry] + behind + 1) == 1
            assert final_with(entry, stacks[entry] + behind - 1) > 1


def test_in_a_final_the_gap_is_to_the_lead():
    shown = Cup(3).start().shown(lambda entry: [{1: 9000, 2: 10_500, 3: 50}[entry]])["entrants"]
    assert [(each["rank"], each["behind"], each["out"]) for each in shown] == [
        (2, 1500, False),
        (1, -1500, False),
        (3, 10_450, True),
    ]
