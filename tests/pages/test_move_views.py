from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from tables.engine.commands import Sit
from tables.live import gateway
from tables.models import Table

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("redis_url")]


@pytest.fixture
def code(client):
    client.post("/play/", {"name": "pobi"})
    return Table.objects.get().code


@pytest.fixture
def link(client, code):
    return client.post(f"/api/tables/{code}/move-links/").json()["url"]


def holder(code):
    return gateway.read(code).seats[0].player


def test_previews_leave_the_link_and_the_seat_alone(code, link):
    before = holder(code)
    assert Client().head(link).status_code == 200
    for _ in range(2):
        page = Client().get(link).text
        assert "Move my seat here" in page
        assert "pobi" in page
    assert holder(code) == before


def test_confirming_moves_the_seat_once(code, link):
    phone = Client()
    assert phone.post(link).url == f"/t/{code}/"
    assert phone.cookies["player"].value.startswith(f"{holder(code)}:")
    for late in (Client().get(link), Client().post(link)):
        assert late.status_code == 410
        assert "used up" in late.text
    assert phone.cookies["player"].value.startswith(f"{holder(code)}:")


def test_another_site_cannot_confirm(code, link):
    before = holder(code)
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert holder(code) == before


def test_the_browser_that_made_the_link_is_told_to_open_it_elsewhere(client, link):
    page = client.get(link).text
    assert "already here" in page
    assert "Move my seat here" not in page


def test_a_link_whose_seat_has_gone_says_so(client, code, link):
    Client().post(client.post(f"/api/tables/{code}/move-links/").json()["url"])
    refused = Client().post(link)
    assert refused.status_code == 403
    assert "There is no seat to move." in refused.text


def test_a_double_tap_moves_the_seat_and_ends_at_the_table(code, link):
    phone = Client()
    phone.get(link)
    taps = [Client(), Client()]
    for tap in taps:
        tap.cookies = phone.cookies
    with ThreadPoolExecutor(2) as threads:
        answers = [*threads.map(lambda tap: tap.post(link), taps), phone.post(link), phone.get(link)]
    assert [answer.url for answer in answers] == [f"/t/{code}/"] * 4
    assert phone.cookies["player"].value.startswith(f"{holder(code)}:")


def test_a_used_link_cannot_move_a_seat_taken_since(client, code, link):
    first = holder(code)
    phone = Client()
    phone.post(link)
    gateway.submit(code, Sit("mina"), first)
    phone.post(link)
    assert gateway.read(code).name_of(first) == "mina"
