"""Everyone's net or stack over time, as positions in percent of the plot, from a sample of the rounds."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import msgspec

from tables.engine.money import TENTHS_PER_CHIP
from tables.models import Standing, Table

SAMPLED_ROUNDS = 100
MARKERS_PER_LINE = 2
AMOUNT_TICKS = 8
ROUND_TICKS = 6
DASHES = 5
DWARFING_STEPS = 30


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    position: float
    value: int


class Look(NamedTuple):
    colour: str
    emblem: str
    dash: int


class Series(NamedTuple):
    standing: Standing
    look: Look
    points: list[Point]
    markers: list[Point]
    final_tenths: int

    @property
    def path(self) -> str:
        return " ".join(f"{x:g},{y:g}" for x, y in self.points)


class Chart(NamedTuple):
    series: list[Series]
    amounts: list[Tick]  # in tenths of a chip
    rounds: list[Tick]
    start_tenths: int  # 0 in a chart of nets, and the starting stack in a chart of stacks
    is_compressed: bool


class _Nets(msgspec.Struct):
    """The one field of a round's record that the chart reads."""

    running_nets_tenths: dict[int, int]


def chart_of(
    table: Table,
    standings: Sequence[Standing],
    first: int,
    last: int,
    *,
    start_tenths: int = 0,
    counted_with: Mapping[int, int] | None = None,
) -> Chart:
    """The series are in the order of `standings`.

    A line has its player's face. Its dashes depend on when they arrived, so they stay when places change.
    `counted_with` gives, by number, the standings that have been added to one of `standings`.
    """
    spread = {first + (last - first) * step // (SAMPLED_ROUNDS - 1) for step in range(SAMPLED_ROUNDS)}
    rows = table.rounds.filter(number__in=spread).order_by("number").values_list("number", "record_json")
    samples = [(number, msgspec.json.decode(text, type=_Nets).running_nets_tenths) for number, text in rows]
    for _, running in samples:
        for other, number in (counted_with or {}).items():
            if other in running:
                running[number] = running.get(number, 0) + running.pop(other)
    start = first - 1
    histories = [
        [(number, start_tenths + net) for number, net in _history(standing, start, samples)]
        for standing in standings
    ]

    nets = [net for history in histories for _, net in history]
    margin = max((max(nets) - min(nets)) // 20, TENTHS_PER_CHIP)
    low, high = min(nets) - margin, max(nets) + margin
    unit = _compressing_unit(histories)
    if unit:
        low, high = (start_tenths + round((end - start_tenths) * 1.3) for end in (min(nets), max(nets)))
        amounts = [
            start_tenths + net for net in _powers_of_ten(unit, low - start_tenths, high - start_tenths)
        ]
    else:
        amounts = list(_multiples(_round_step(high - low, AMOUNT_TICKS, smallest=TENTHS_PER_CHIP), low, high))

    def height(net: int) -> float:
        return math.asinh((net - start_tenths) / unit) if unit else net

    def point(number: int, net: int) -> Point:
        down = (height(high) - height(net)) / (height(high) - height(low))
        return Point(round(100 * (number - start) / (last - start), 2), round(100 * down, 2))

    arrivals = sorted(standing.number for standing in standings)
    series = []
    for standing, history in zip(standings, histories, strict=True):
        order, points = arrivals.index(standing.number), [point(*each) for each in history]
        colour, emblem = standing.shown_face.split()
        look = Look(colour, emblem, order % DASHES)
        series.append(
            Series(standing, look, points, _markers(points, order / len(standings)), history[-1][1])
        )
    every = _round_step(last - start, ROUND_TICKS, smallest=1)
    return Chart(
        series,
        amounts=[Tick(point(start, net).y, net) for net in amounts],
        rounds=[Tick(point(number, 0).x, number) for number in _multiples(every, first, last)],
        start_tenths=start_tenths,
        is_compressed=unit is not None,
    )


def _compressing_unit(histories: list[list[tuple[int, int]]]) -> int | None:
    """None if an even scale will do. Otherwise the amount beyond which each tenfold takes the same room.

    On an even scale, one step that dwarfs the usual ones would leave every other line flat.
    """
    steps = [abs(after - before) for each in histories for (_, before), (_, after) in pairwise(each)]
    usual = median_low([step for step in steps if step] or [0])
    return 10 ** math.ceil(math.log10(usual)) if max(steps) > DWARFING_STEPS * usual else None


def _powers_of_ten(unit: int, low: int, high: int) -> list[int]:
    sizes = [unit * 10**power for power in range(len(str(max(high, -low) // unit)))]
    spaced = sizes[:: -math.ceil(2 * len(sizes) / AMOUNT_TICKS)] if len(sizes) * 2 > AMOUNT_TICKS else sizes
    return sorted(net for net in (0, *spaced, *(-size for size in spaced)) if low <= net <= high)


def _history(
    standing: Standing, start: int, samples: list[tuple[int, dict[int, int]]]
) -> list[tuple[int, int]]:
    """A player's points: from zero at the last sample before they came, to their current net."""
    history = [(start, 0)]
    for number, nets in samples[:-1]:
        if standing.number in nets:
            history.append((number, nets[standing.number]))
        elif len(history) == 1:
            history = [(number, 0)]
    return [*history, (samples[-1][0], standing.net_tenths)]


def _markers(points: list[Point], stagger: float) -> list[Point]:
    """Where a line has markers. Each line has them at different rounds, so that they don't overlap."""
    gap = math.ceil(len(points) / MARKERS_PER_LINE)
    return [*points[1 + int(gap * stagger) : -1 : gap], points[-1]]


def _multiples(step: int, low: int, high: int) -> range:
    return range(low + -low % step, high + 1, step)


def _round_step(span: int, ticks: int, smallest: int) -> int:
    """The least of 1, 2, 5, 10, 20… that covers `span` in `ticks` steps."""
    size = smallest
    while 5 * size * ticks < span:
        size *= 10
    return next(size * factor for factor in (1, 2, 5) if size * factor * ticks >= span)
