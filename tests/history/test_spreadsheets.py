import codecs
import csv
import io

import pytest
from asgiref.sync import async_to_sync

from tables import limits
from tables.engine import commands
from tables.engine.commands import OPERATOR
from tables.history import spreadsheets
from tables.limits import Quota
from tables.models import LedgerEntry, Standing
from tests.engine.game import Game
from tests.history.evenings import play_at_random, record

pytestmark = pytest.mark.django_db


@async_to_sync
async def chunks_of(response):
    return [chunk async for chunk in response.streaming_content]


def rows_of(response):
    content = b"".join(chunks_of(response))
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_ledger_download_has_one_tables_movements_with_korean_and_plain_numbers(client, redis_url):
    record(Game())
    game = Game("TS TC AS 9C 8H TH KD TD", players=3).bet(100, 7, 5).play("stand stand")
    table = record(game)
    response = client.get(f"/t/{table.code}/ledger.csv", headers={"Accept-Encoding": "gzip"})

    assert response["Content-Disposition"] == f'attachment; filename="ledger-{table.code}.csv"'
    assert [(row["name"], row["kind"], row["amount"]) for row in rows_of(response)][2:] == [
        ("김철수", "buy_in", "1000000"),
        ("pobi", "round", "-100"),
        ("jason", "round", "7"),
        ("김철수", "round", "7.5"),
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+82", "'+82"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1", "'＝1"),
        (" =1", "' =1"),
        ("a;=1", "a;'=1"),
        ("007", "'007"),
        ('say "hi", ok', 'say "hi", ok'),
        ("a-b", "a-b"),
        ("May", "May"),
        ("R2D2", "R2D2"),
        *[
            (text, f"'{text}")
            for text in ("1.10", "3-1", "1/2", "50%", "1:30", "(5)", "Mar 3", "3월1일", "TRUE")
        ],
    ],
)
def test_no_text_is_read_as_a_formula_or_a_number(text, written):
    game = Game()
    game.do(commands.AdjustStack(game.table.seats[0].sitting, -50, "why"), OPERATOR)
    table = record(game)
    Standing.objects.update(name=text)
    LedgerEntry.objects.update(reason=text)

    row = rows_of(spreadsheets.ledger_csv(table.ledger.all()))[-1]
    assert (row["name"], row["reason"]) == (written, written)
    assert float(row["amount"]) < 0


def test_rounds_have_a_line_per_hand_that_adds_up_to_the_seats_result():
    table = record(Game("8S 9C 8H AD TC 2C", preset="casino").bet(100).play("insure split stand stand"))
    rows = rows_of(spreadsheets.rounds_csv(table.rounds.defer("record_json")))

    assert [(row["cards"], row["net"], row["insurance_net"], row["dealer_total"]) for row in rows] == [
        ("8S TC", "-100", "-50", "20"),
        ("8H 2C", "-100", "0", "20"),
    ]


def test_rows_are_streamed_a_page_at_a_time_whatever_the_querysets_order(monkeypatch):
    monkeypatch.setattr(spreadsheets, "PAGE_ROWS", 4)
    monkeypatch.setattr(spreadsheets, "KEYS_READ_AT_ONCE", 8)
    entries = record(play_at_random(Game(), 10)).ledger.order_by("-at", "-pk")

    assert [chunk.count(b"\n") for chunk in chunks_of(spreadsheets.ledger_csv(entries))] == [1, 4, 4, 3]
    assert [int(row["round"]) for row in rows_of(spreadsheets.ledger_csv(entries))] == [1, *range(1, 11)]


def test_a_filename_cannot_break_its_header():
    response = spreadsheets.ledger_csv(LedgerEntry.objects.none(), 'a"\r\nb/c.csv')
    assert response["Content-Disposition"] == 'attachment; filename="a-b-c.csv"'


def test_downloads_are_rate_limited(client, redis_url, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "DOWNLOADS_PER_ADDRESS", Quota("downloads", 2, 600))
    path = f"/t/{record(Game()).code}/ledger.csv"
    assert [client.get(path).status_code for _ in range(3)] == [200, 200, 429]
