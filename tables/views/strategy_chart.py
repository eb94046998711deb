"""Lays the coach's strategy out for the rules page and the practice page."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from tables.coach import Cell, Row, Strategy
from tables.engine.situation import Action

# The same in every language, because they are also the keys at the table.
LETTERS: dict[Action, str] = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}


class Mark(NamedTuple):
    action: Action
    letters: str
    words: str
    changed: bool = False


class Chart(NamedTuple):
    title: str
    rows: list[tuple[str, list[Mark]]]
    key: str = ""  # as in `coach.Example.chart`


def two_card_charts(strategy: Strategy) -> list[Chart]:
    charts = [_totals(gettext("Hard totals"), strategy.hard), _totals(gettext("Soft totals"), strategy.soft)]
    if strategy.pairs:
        rows = [(f"{row.label},{row.label}", _marks(row.cells)) for row in strategy.pairs]
        charts.append(Chart(gettext("Pairs"), rows))
    return charts


def unmerged_charts(strategy: Strategy) -> list[Chart]:
    """With a line for every total, so that each cell can be marked by itself."""
    charts = [
        Chart(gettext("Hard totals"), [(row.label, _marks(row.cells)) for row in strategy.hard], "hard"),
        Chart(gettext("Soft totals"), [(row.label, _marks(row.cells)) for row in strategy.soft], "soft"),
    ]
    return charts + [pairs._replace(key="pairs") for pairs in two_card_charts(strategy)[2:]]


def charlie_charts(strategy: Strategy) -> list[Chart]:
    charts = []
    for longer in strategy.charlie:
        charts.append(_totals(gettext("Hard, %(cards)s cards") % {"cards": longer.cards}, longer.hard))
        charts.append(_totals(gettext("Soft, %(cards)s cards") % {"cards": longer.cards}, longer.soft))
    return [chart for chart in charts if chart.rows]


def legend(charts: list[Chart]) -> list[Mark]:
    """Only the marks that these charts use."""
    used = {mark._replace(changed=False) for chart in charts for _, marks in chart.rows for mark in marks}
    return sorted(used, key=lambda mark: (list(LETTERS).index(mark.action), mark.letters))


def _totals(title: str, rows: tuple[Row, ...]) -> Chart:
    """Neighbouring totals that are played alike share a line."""
    lines = []
    # A total minus its index stays the same only along a run of consecutive totals.
    for (cells, _), run in groupby(
        enumerate(rows), lambda item: (item[1].cells, int(item[1].label) - item[0])
    ):
        first, *rest = (row.label for _, row in run)
        lines.append((f"{first}\N{EN DASH}{rest[-1]}" if rest else first, _marks(cells)))
    return Chart(title, lines)


def _marks(cells: tuple[Cell, ...]) -> list[Mark]:
    names = {
        "hit": pgettext("chart", "Hit"),
        "stand": pgettext("chart", "Stand"),
        "double": pgettext("chart", "Double"),
        "split": pgettext("chart", "Split"),
        "surrender": pgettext("chart", "Surrender"),
    }
    marks = []
    for cell in cells:
        letters, words = LETTERS[cell.best], names[cell.best]
        if cell.fallback:
            letters += LETTERS[cell.fallback].lower()
            words = gettext("%(best)s, or else %(other)s") % {
                "best": words,
                "other": names[cell.fallback].lower(),
            }
        marks.append(Mark(cell.best, letters, words, cell.changed))
    return marks
