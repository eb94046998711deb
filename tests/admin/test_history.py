import csv
import io

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.admin import listing
from tables.engine import commands
from tables.models import Decision, Hand, LedgerEntry, Round, Shoe, Sitting
from tests.admin.party import ROUND, Party, text_of

MODELS = (Round, Hand, Decision, Sitting, LedgerEntry, Shoe)


def url_of(model):
    return f"/admin/tables/{model._meta.model_name}/"


def played(name="Friday"):
    return Party(ROUND, name=name).bet(15).finish_round().record()


def rows_of(response):
    return list(response.context["cl"].result_list)


@async_to_sync
async def download(response):
    return b"".join([part async for part in response.streaming_content])


def test_a_round_is_found_by_its_tables_code(operator):
    party, _other = played(), played("Other")
    page = operator.get(url_of(Round), {"q": f"https://example.test/t/{party.code.lower()}/"})
    assert "pobi 10♠ K♠ +15 김철수 10♥ 7♥ -15 9♣ 10♣ 0" in text_of(page)
    [found] = rows_of(page)
    assert "pobi: stand" in text_of(operator.get(f"{url_of(Round)}{found.pk}/change/"))


def test_searches_and_filters(operator):
    party, _other = played(), played("Other")
    for model, query, count in [
        (Round, {"q": "othe"}, 1),
        (Round, {"q": "nobody"}, 0),
        (Round, {"table": "nonsense"}, 0),
        (Hand, {"q": "철수"}, 2),
        (Hand, {"table": party.code, "outcome": "win"}, 1),
        (Hand, {"rank": "blackjack"}, 0),
        (Decision, {"table": party.code, "action": "stand", "by": "player"}, 2),
        (Sitting, {"q": "p0"}, 2),
        (LedgerEntry, {"table": party.code, "kind__exact": "round"}, 2),
        (LedgerEntry, {"sitting": Sitting.objects.first().pk}, 2),
        (Shoe, {"table": party.code}, 1),
    ]:
        assert len(rows_of(operator.get(url_of(model), query))) == count, (model, query)


def test_odd_queries_break_no_list(operator):
    played()
    for name in ("table", "player", "setasiderecord", *(model._meta.model_name for model in MODELS)):
        for query in ("q=%00", "q=%25'%22", "table=%00", "outcome=%00", f"sitting={10**30}", "p=99", "o=1.9"):
            assert operator.get(f"/admin/tables/{name}/?{query}").status_code in (200, 302), (name, query)


def test_history_cannot_be_changed_even_by_a_superuser(operator):
    played()
    for model in MODELS:
        row = f"{url_of(model)}{model.objects.first().pk}/"
        assert operator.get(f"{row}change/").status_code == 200
        for url in (f"{url_of(model)}add/", f"{row}change/", f"{row}delete/"):
            assert operator.post(url, {"post": "yes"}).status_code == 403


def test_lists_take_no_more_queries_as_they_grow(operator):
    def count_queries():
        counts = {}
        for name in ("table", "player", "table/overview", *(model._meta.model_name for model in MODELS)):
            with CaptureQueriesContext(connection) as queries:
                assert operator.get(f"/admin/tables/{name}/").status_code == 200
            counts[name] = len(queries)
        return counts

    played()
    few = count_queries()
    for newcomer in ("ann", "bob"):
        party = played()
        party.do(commands.Sit(newcomer), newcomer)
    party.record()
    assert count_queries() == few


def test_a_long_list_stops_counting_and_says_so(operator, monkeypatch):
    played()
    assert "The list stops" not in operator.get(url_of(LedgerEntry)).text
    monkeypatch.setattr(listing, "COUNTED_ROWS", 3)
    assert "The list stops at the newest 3." in operator.get(url_of(LedgerEntry)).text


def test_an_unreadable_round_is_still_listed(operator):
    played()
    Round.objects.update(record_json="{")
    assert "Cannot be read" in operator.get(url_of(Round)).text
    assert "Cannot be read" in operator.get(f"{url_of(Round)}{Round.objects.get().pk}/change/").text
    assert "Seat 1" in operator.get(url_of(Decision)).text


@pytest.mark.parametrize(
    ("model", "column", "cells"),
    [(Round, "name", ["pobi", "김철수"]), (LedgerEntry, "reason", ["", "", "", "", "'=1+1"])],
)
def test_the_export_follows_the_lists_filters(operator, staff_with, model, column, cells):
    party, _other = played(), played("Other")
    party.operate(commands.AdjustStack(party.state.seats[0].sitting, 5, "=1+1"))
    party.record()
    url = f"{url_of(model)}export/?table={party.code}"
    assert url in operator.get(url_of(model), {"table": party.code}).text
    content = download(operator.get(url))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [line[column] for line in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))] == cells
    assert staff_with("view_table").get(url).status_code == 403
    assert operator.get(f"{url}&nonsense=1").status_code == 400
