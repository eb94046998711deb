"""Strategy charts: the best action for each total, averaged over the hands that make it."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import Struct, structs

from tables.coach.best_action import best_action
from tables.coach.openings import ValuedHand
from tables.engine.cards import ACE
from tables.engine.situation import Action

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, ACE)  # the order of a row's cells

HandsByUpCard = Mapping[int, list[ValuedHand]]
_NOT_ALWAYS_OFFERED = ("double", "surrender")


class Cell(Struct, frozen=True):
    best: Action
    fallback: Action | None = (
        None  # what to do instead when `best` is a double or a surrender and is not offered
    )
    changed: bool = False  # in a `CharlieChart`: a two-card hand with this total is played differently


class Row(Struct, frozen=True):
    label: str  # the total, or the card of a pair: "A", "2" ... "10"
    cells: tuple[Cell, ...]


class CharlieChart(Struct, frozen=True):
    """The totals that a hand of this many cards plays differently, to reach or to keep a Charlie."""

    cards: int
    hard: tuple[Row, ...]
    soft: tuple[Row, ...]


def card_label(value: int) -> str:
    return "A" if value == ACE else str(value)


def total_rows(hands: HandsByUpCard, *, soft: bool) -> tuple[Row, ...]:
    """A row for each total. Pairs that may be split count only in a total that no other hand makes."""
    rows = []
    for points, columns in sorted(
        _grouped(hands, lambda hand: hand.points if hand.soft == soft else None).items()
    ):
        unpaired = [[hand for hand in column if "split" not in hand.values] or column for column in columns]
        rows.append(Row(str(points), tuple(cell_of(column, ignoring="split") for column in unpaired)))
    return tuple(rows)


def pair_rows(hands: HandsByUpCard) -> tuple[Row, ...]:
    pairs = _grouped(hands, lambda hand: hand.cards[0] if "split" in hand.values else None)
    return tuple(
        Row(card_label(value), tuple(map(cell_of, pairs[value]))) for value in UP_CARDS if value in pairs
    )


def changed_rows(longer: tuple[Row, ...], two_cards: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows of `longer` in which the choice between hit and stand differs from that on two cards."""
    usual = {row.label: [cell.fallback or cell.best for cell in row.cells] for row in two_cards}
    rows = []
    for row in longer:
        # The two-card chart has no row for 21, so compare that total with standing.
        actions = usual.get(row.label, ["stand"] * len(UP_CARDS))
        cells = tuple(
            structs.replace(cell, changed=cell.best != action)
            for cell, action in zip(row.cells, actions, strict=True)
        )
        if any(cell.changed for cell in cells):
            rows.append(Row(row.label, cells))
    return tuple(rows)


def _grouped(
    hands: HandsByUpCard, row_of: Callable[[ValuedHand], int | None]
) -> dict[int, list[list[ValuedHand]]]:
    """The hands in each cell of each row; a hand whose row is None is left out."""
    rows: dict[int, list[list[ValuedHand]]] = defaultdict(lambda: [[] for _ in UP_CARDS])
    for column, up in enumerate(UP_CARDS):
        for hand in hands[up]:
            if (row := row_of(hand)) is not None:
                rows[row][column].append(hand)
    # Drop a row that has an empty cell. With one deck, a total that needs all four aces (A A A A 2) cannot
    # occur when the dealer shows an ace.
    return {row: columns for row, columns in rows.items() if all(columns)}


def cell_of(hands: list[ValuedHand], ignoring: Action | None = None) -> Cell:
    chance = sum(hand.chance for hand in hands)
    values = {
        action: sum(hand.chance * hand.values[action] for hand in hands) / chance
        for action in hands[0].values
        if action != ignoring
    }
    best = best_action(values)
    if best not in _NOT_ALWAYS_OFFERED:
        return Cell(best)
    plain = {action: value for action, value in values.items() if action not in _NOT_ALWAYS_OFFERED}
    return Cell(best, fallback=best_action(plain))
