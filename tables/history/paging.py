"""A table's rounds or shoes, newest first, paged by round number so that no page counts or skips rows."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import msgspec
from django.db.models import Model, QuerySet

from tables.engine.records import Record
from tables.models import Round, SetAsideRecord, Table

Row = TypeVar("Row", bound=Model)

PAGE_ROWS = 25
SET_ASIDE_READ = 100


@dataclass(frozen=True)
class Page(Generic[Row]):
    """`newer` and `older` are the numbers that those pages begin with."""

    rows: list[Row]
    newer: int | None
    older: int | None


class Gap(NamedTuple):
    """Round numbers with no round: set aside, or else called off or skipped by a change of rules."""

    first: int
    last: int
    set_aside: bool


def page_of(rows: QuerySet[Row], field: str, upto: int | None) -> Page[Row]:
    shown, above = rows, []
    if upto is not None:
        shown = rows.filter(**{f"{field}__lte": upto})
        later = rows.filter(**{f"{field}__gt": upto}).order_by(field)
        above = list(later.values_list(field, flat=True)[:PAGE_ROWS])
    found = list(shown.order_by(f"-{field}")[: PAGE_ROWS + 1])
    older = getattr(found.pop(), field) if len(found) > PAGE_ROWS else None
    return Page(found, newer=above[-1] if above else None, older=older)


def with_gaps(page: Page[Round], set_aside: set[int]) -> list[Round | Gap]:
    numbers = [row.number for row in page.rows]
    entries: list[Round | Gap] = []
    if page.newer is None:
        entries += _gaps(max(numbers, default=0) + 1, max(set_aside, default=0), set_aside)
    for row, below in zip(page.rows, [*numbers[1:], page.older or 0], strict=False):
        entries += [row, *_gaps(below + 1, row.number - 1, set_aside)]
    return entries


def set_aside_rounds(table: Table) -> tuple[bool, set[int]]:
    """Whether any of the table's records is set aside, and the rounds in those that can be read."""
    records = SetAsideRecord.objects.filter(table_code=table.code).values_list("payload", flat=True)
    payloads, numbers = list(records[:SET_ASIDE_READ]), set()
    for payload in payloads:
        with suppress(msgspec.DecodeError):
            if settled := msgspec.msgpack.decode(payload, type=Record).round:
                numbers.add(settled.result.round)
    return bool(payloads), numbers


def _gaps(first: int, last: int, set_aside: set[int]) -> list[Gap]:
    gaps = []
    for number in sorted((number for number in set_aside if first <= number <= last), reverse=True):
        gaps += [Gap(number + 1, last, set_aside=False), Gap(number, number, set_aside=True)]
        last = number - 1
    gaps.append(Gap(first, last, set_aside=False))
    return [gap for gap in gaps if gap.first <= gap.last]
