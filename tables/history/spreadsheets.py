"""The ledger and the rounds as CSV that Excel opens correctly, streamed a page of rows at a time."""

import calendar
import codecs
import csv
import io
import re
import unicodedata
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db.models import Model, QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from tables.engine.cards import total
from tables.engine.money import chips
from tables.models import LedgerEntry, Round

Stored = TypeVar("Stored", bound=Model)
Cell = str | int | float | datetime
CsvRow = Sequence[Cell]

PAGE_ROWS = 500
KEYS_READ_AT_ONCE = 10_000
LEDGER_COLUMNS = ("table", "time_utc", "round", "seat", "name", "player", "kind", "amount", "reason")
ROUND_COLUMNS = (
    *("table", "time_utc", "round", "seat", "name", "player", "hand", "cards", "total", "rank", "stake"),
    *("outcome", "net", "insurance_net", "dealer_cards", "dealer_total", "dealer_rank", "commitment"),
    "side_net",
)

# Where the list separator is a semicolon, Excel starts a new cell after one, whatever the quotes say.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")
# A spreadsheet makes a number, date or time of digits with only signs, months or these few words among them.
_MONTHS = [month.lower() for month in (*calendar.month_name[1:], *calendar.month_abbr[1:], "sept")]
_WORDS_IN_VALUES = frozenset([*_MONTHS, "e", "a", "p", "am", "pm", *"년월일시분초", "오전", "오후"])
_WORD = re.compile(r"[^\W\d_]+")
_UNSAFE_IN_FILENAME = re.compile(r"[^\w.-]+")


def ledger_csv(entries: QuerySet[LedgerEntry], filename: str = "ledger.csv") -> StreamingHttpResponse:
    """A row for each movement of chips, in the order recorded."""
    return _download(filename, LEDGER_COLUMNS, entries, _ledger_csv_rows)


def rounds_csv(rounds: QuerySet[Round], filename: str = "rounds.csv") -> StreamingHttpResponse:
    """A row for each hand, in the order recorded."""
    return _download(filename, ROUND_COLUMNS, rounds, _round_csv_rows)


def short_csv(filename: str, rows: Iterable[CsvRow]) -> HttpResponse:
    """For rows that are few enough to hold at once, the headings first."""
    disposition = content_disposition_header(True, _UNSAFE_IN_FILENAME.sub("-", filename)) or ""
    return HttpResponse(
        codecs.BOM_UTF8 + _encode(rows),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _ledger_csv_rows(keys: Sequence[int]) -> Iterable[CsvRow]:
    entries = LedgerEntry.objects.filter(pk__in=keys).order_by("pk")
    for code, at, number, seat, name, player, kind, amount_tenths, reason in entries.values_list(
        "table__code",
        "at",
        "round_number",
        "sitting__seat",
        "sitting__standing__name",
        "sitting__standing__player_id",
        "kind",
        "amount_tenths",
        "reason",
    ):
        yield code, at, number, seat + 1, name, player or "", kind, chips(amount_tenths), reason


def _round_csv_rows(keys: Sequence[int]) -> Iterable[CsvRow]:
    rounds = Round.objects.filter(pk__in=keys).select_related("table").defer("table__checkpoint_json")
    for row in rounds.order_by("pk"):
        yield from _hand_csv_rows(row)


def _hand_csv_rows(row: Round) -> Iterable[CsvRow]:
    result = row.record.result
    dealer = (" ".join(result.dealer_cards), total(result.dealer_cards).points, result.dealer_rank)
    for seat in result.seats:
        for index, hand in enumerate(seat.hands):
            yield (
                row.table.code,
                row.settled_at,
                row.number,
                seat.seat + 1,
                seat.name,
                seat.player,
                index + 1,
                " ".join(hand.cards),
                total(hand.cards).points,
                hand.rank,
                chips(hand.stake_tenths),
                hand.outcome,
                chips(hand.net_tenths),
                chips(0 if index else seat.insurance_net_tenths),
                *dealer,
                row.commitment,
                chips(0 if index else seat.side_net_tenths),
            )


def _download(
    filename: str,
    columns: CsvRow,
    rows: QuerySet[Stored],
    csv_rows_of: Callable[[Sequence[int]], Iterable[CsvRow]],
) -> StreamingHttpResponse:
    def page(keys: Sequence[int]) -> bytes:
        return _encode(csv_rows_of(keys))

    def keys_after(last: int) -> list[int]:
        return list(rows.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:KEYS_READ_AT_ONCE])

    # Django reads a synchronous iterator whole under ASGI, and a cursor would stay open for a slow client.
    async def pages() -> AsyncIterator[bytes]:
        yield codecs.BOM_UTF8 + _encode([columns])
        last = 0
        while keys := await sync_to_async(keys_after)(last):
            for start in range(0, len(keys), PAGE_ROWS):
                yield await sync_to_async(page)(keys[start : start + PAGE_ROWS])
            last = keys[-1]

    headers = {
        "Content-Disposition": content_disposition_header(True, _UNSAFE_IN_FILENAME.sub("-", filename)),
        # GZipMiddleware would compress each page by itself, and browsers keep only the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(pages(), content_type="text/csv; charset=utf-8", headers=headers)


def _encode(rows: Iterable[CsvRow]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_written(cell) for cell in row] for row in rows)
    return text.getvalue().encode()


def _written(cell: Cell) -> Cell:
    """An apostrophe keeps text from being run as a formula or turned into a number or a date."""
    if isinstance(cell, datetime):
        return cell.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "seconds")
    if isinstance(cell, str):
        return _guarded(cell)
    return cell


def _guarded(text: str) -> str:
    guarded = _FORMULA_START.sub("'", text)
    lower = unicodedata.normalize("NFKC", text).lower()
    is_number = any(map(str.isdigit, lower)) and _WORDS_IN_VALUES.issuperset(_WORD.findall(lower))
    is_value = is_number or lower in ("true", "false") or lower.startswith("#")
    return f"'{text}" if is_value and guarded == text else guarded
