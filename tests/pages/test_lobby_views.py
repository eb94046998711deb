import json
import re

import pytest
from django.apps import apps
from django.db import OperationalError
from django.test import Client

from tables import identity, limits
from tables.engine.commands import OPERATOR, AddBot, Close, SetProfile, Sit
from tables.engine.rules import PRESETS, Rules
from tables.forms import RulesForm
from tables.live import gateway
from tables.models import Table

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("redis_url")]


def create_form(preset="house", **typed):
    shown = {field.name: field.value() for field in RulesForm.showing(PRESETS[preset])}
    return {name: "on" if value is True else value for name, value in shown.items() if value} | typed


def lobby_names(client):
    served = re.search(r'id="lobby-data"[^>]*>(.*?)</script>', client.get("/").text)[1]
    return {which: [table["name"] for table in json.loads(served)[which]] for which in ("own", "listed")}


def make_table(name="", listed=False, host="someone"):
    return gateway.create_table(host=host, name=name, rules=Rules(), listed=listed)


def test_the_lobby_shows_listed_tables_to_all_and_private_ones_to_their_host(client):
    client.post("/", create_form(name="Private"))
    make_table("Public", listed=True)
    assert lobby_names(client) == {"own": ["Private"], "listed": ["Public"]}
    assert lobby_names(Client()) == {"own": [], "listed": ["Public"]}


def test_a_finished_table_leaves_the_open_tables_and_stays_among_your_own(client):
    client.post("/", create_form(name="Over", listed="on"))
    gateway.submit(Table.objects.get().code, Close(), OPERATOR)
    gateway.record_queued()
    assert lobby_names(client) == {"own": ["Over"], "listed": []}


@pytest.mark.parametrize("tables", [0, 12])
def test_the_lobby_takes_six_queries_however_many_tables(client, django_assert_num_queries, tables):
    client.get("/")
    for _ in range(tables):
        client.post("/", create_form(listed="on"))
        client.post("/tournaments/")
        client.post("/clubs/new/", {"club_name": "Friday", "name": "pobi"})
    with django_assert_num_queries(6):
        client.get("/")


def test_looking_stores_nothing(client, settings, redis_server):
    settings.RATE_LIMITS = True
    for path in (
        "/",
        "/join/?code=0123456789AB",
        "/move/unknown/",
        "/me/",
        "/link/",
        "/api/edge/?preset=simple",
    ):
        client.get(path)
    assert {"player", identity.site_cookie(), "csrftoken"} == set(client.cookies)
    assert not [model for model in apps.get_app_config("tables").get_models() if model.objects.exists()]
    with redis_server.client() as redis:
        assert redis.keys() == []


def test_a_link_to_the_lobby_has_a_preview(client, settings):
    settings.PUBLIC_URL = "https://cards.example"
    page = client.get("/").text
    assert '<meta property="og:title" content="Blackjack with friends">' in page
    assert re.search(r'og:image" content="https://cards\.example/static/.*img/preview\.png"', page)


def test_creating_a_table_stores_what_was_chosen(client):
    response = client.post("/", create_form("casino", name=" 금요일  밤 ", min_bet="1만", listed="on"))
    table = Table.objects.get()
    assert response.url == f"/t/{table.code}/"
    assert (table.name, table.listed, table.rules.min_bet, table.rules.decks) == (
        "금요일 밤",
        True,
        10_000,
        6,
    )


@pytest.mark.parametrize(
    ("name", "message"), [("x" * 41, "40 characters at most"), ("a\ue000b", "cannot show")]
)
def test_a_bad_name_is_explained_and_nothing_typed_is_lost(client, name, message):
    response = client.post("/", create_form(name=name, max_bet="5k"))
    assert response.status_code == 400
    assert message in response.text
    assert f'value="{name}"' in response.text
    assert 'value="5k"' in response.text
    assert not Table.objects.exists()


def test_too_many_tables_are_refused_with_the_form_intact(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "TABLES_PER_ADDRESS", limits.TABLES_PER_ADDRESS._replace(allowed=1))
    assert client.post("/", create_form()).status_code == 302
    refused = client.post("/", create_form(name="One more"))
    assert refused.status_code == 429
    assert 'value="One more"' in refused.text
    refused = client.post("/play/")
    assert refused.status_code == 429
    assert "Too much at once" in refused.text
    assert Table.objects.count() == 1


@pytest.mark.parametrize(
    ("remembered", "name"),
    [
        ("", "Rookie"),
        ("김철수", "김철수"),
        ("pobi, jason", "pobi"),
        ("Dealer", "Rookie"),
        ("x" * 99, "Rookie"),
    ],
)
def test_play_now_seats_the_visitor_with_bots_at_a_private_table(client, remembered, name):
    response = client.post("/play/", {"name": remembered})
    table = Table.objects.get()
    person, *bots = gateway.read(table.code).seats
    assert response.url == f"/t/{table.code}/"
    assert not table.listed
    assert (person.name, person.player, person.bot) == (name, table.host_id, False)
    assert [seat.bot for seat in bots] == [True] * 3


def test_play_now_does_nothing_on_a_get(client):
    assert client.get("/play/").url == "/"
    assert not Table.objects.exists()


def test_a_code_is_found_however_it_is_typed(client):
    code = make_table().code
    for typed in (
        code.lower(),
        f" {code[:4]}-{code[4:8]} {code[8:]} ",
        "".join(chr(ord(letter) + 0xFEE0) for letter in code),  # full width
        f"Come and play! http://192.168.0.7:8000/t/{code}/?from=chat",
        f"(http://192.168.0.7:8000/t/{code}).",
        f"Table {code}",
        f"Table {code[:3]}-{code[3:]}",
        f"Table {code[:6]} {code[6:]}",
        f"Table {code} · Blackjack",
        f"테이블 {code}로 와",
        f"Entertainers welcome, the code is {code[:4]} {code[4:8]} {code[8:]}.",
        f'"{code.lower()}"',
        f"http://192.168.0.7/t/{code[:5]}\u200b{code[5:9]}\u00ad{code[9:]}/",
        f"Table {code[:4]}  {code[4:8]}  {code[8:]}",
        f"{code[:4]}.{code[4:8]}.{code[8:]}",
        f"Table {code[:4]} - {code[4:8]} - {code[8:]}",
        f"See videos.example/t/ZTRabc123/ and come to http://192.168.0.7/t/{code}/",
        f"Table {code[:4]}\u2013{code[4:8]}\u2013{code[8:]}",
        f"https://l.example/?u=http%3A%2F%2F192.168.0.7%2Ft%2F{code}%2F",
    ):
        assert client.get("/join/", {"code": typed}).url == f"/t/{code}/"


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [("0123-4567-89ab", 404, "No table has that code"), ("hello", 400, "not a table code")],
)
def test_a_wrong_code_is_explained_and_kept(client, typed, status, message):
    response = client.get("/join/", {"code": typed})
    assert response.status_code == status
    assert message in response.text
    assert f'value="{typed}"' in response.text


def test_without_the_database_the_lobby_says_so(client, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", fail)
    response = client.get("/")
    monkeypatch.undo()
    assert response.status_code == 503
    assert "out of reach" in response.text


@pytest.mark.parametrize(
    "stuck",
    ["/)", ")", ".", "/.", "/).", "/,", "/에서", ")./", "/%3E", "/%E2%80%8B", "/’s", ".Come", "_", "-see"],
)
def test_an_invite_opens_with_whatever_a_messenger_stuck_to_it(client, stuck):
    code = make_table().code
    page = client.get(f"/t/{code}{stuck}", follow=True)
    assert (page.status_code, page.context["table"].code) == (200, code)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/daily/)", "/daily/"),
        ("/daily/에서", "/daily/"),
        ("/).", "/"),
        ("/practice/counting/!", "/practice/counting/"),
        ("/join/?code=Look: https://x.test/recap/Ab3_x-9Qz0Lm/).", "/recap/Ab3_x-9Qz0Lm/"),
        ("/join/?code=Today's ten: https://x.test/daily", "/daily/"),
    ],
)
def test_other_links_that_people_share_open_likewise(client, typed, meant):
    assert client.get(typed).url == meant


@pytest.mark.parametrize(
    "text", ["code {groups}", "CODE {groups}", "+821012345678: {code}", "http://x/t/{code}-see you"]
)
def test_join_tries_everything_that_could_be_the_code(client, text):
    code = make_table().code
    typed = text.format(code=code, groups=f"{code[:4]} {code[4:8]} {code[8:]}".lower())
    assert client.get("/join/", {"code": typed}).url == f"/t/{code}/"


def test_an_unknown_page_of_a_table_is_still_not_found(client):
    assert client.get(f"/t/{make_table().code}/nothing/", follow=True).status_code == 404


def test_play_now_never_pushes_a_friends_table_out_of_your_tables(client):
    client.get("/")
    player = client.cookies["player"].value.split(":")[0]
    gateway.submit(make_table("Friday").code, Sit("pobi"), player)
    gateway.record_queued()
    for _ in range(9):
        client.post("/play/")
    gateway.record_queued()
    assert lobby_names(client)["own"] == ["", "", "Friday"]


def test_play_now_never_pushes_out_a_hosted_table_that_has_only_a_bot_so_far(client):
    hosted = client.post("/", create_form(name="", listed="")).url.split("/")[-2]
    gateway.submit(hosted, AddBot(), client.cookies["player"].value.split(":")[0])
    gateway.record_queued()
    for _ in range(3):
        client.post("/play/")
    gateway.record_queued()
    assert lobby_names(client)["own"] == ["", "", ""], "two of Play now, and the hosted one"


def test_friends_tables_never_push_out_your_own(client):
    client.post("/", create_form(name="Mine"))
    for _ in range(9):
        gateway.submit(make_table("Theirs").code, Sit("pobi"), client.cookies["player"].value.split(":")[0])
    gateway.record_queued()
    assert lobby_names(client)["own"] == ["Theirs"] * 8 + ["Mine"]


def test_trying_to_host_a_tournament_never_pushes_out_one_with_a_friend_in_it(client):
    def host():
        return client.post("/api/tournaments/", {}, content_type="application/json").json()["code"]

    real = host()
    Client().post(f"/api/tournaments/{real}/entrants/", {"name": "mina"}, content_type="application/json")
    for _ in range(5):
        host()
    assert real in client.get("/").text


def test_the_form_offers_everyone_at_once_and_a_form_without_the_choice_keeps_seat_order(client):
    shown = client.get("/").context["rules_form"]
    assert [shown[name].value() for name in ("turns", "bet_seconds", "turn_seconds")] == [
        "together",
        "15",
        "15",
    ]
    older = create_form()
    del older["turns"]
    client.post("/", older)
    setup = Table.objects.get().checkpoint.setup
    assert (setup.rules.turns, setup.opening) == ("in_order", None)


def test_play_now_remembers_a_name_and_a_face_and_the_table_is_named_after_its_owner(client):
    first = client.post("/play/").url.split("/")[-2]
    gateway.submit(first, SetProfile(0, "mina", "pink cat"), gateway.read(first).setup.owner)
    gateway.record_queued()
    second = client.post("/play/").url
    gateway.record_queued()
    standing = gateway.read(second.split("/")[-2]).standings[0]
    assert (standing.name, standing.face) == ("mina", "pink cat")
    assert "<title>mina’s table ·" in client.get(second).text


def test_a_locked_tables_link_preview_offers_no_seat(client):
    table = make_table()
    assert 'og:description" content="Take a seat' in client.get(f"/t/{table.code}/").text
    Table.objects.filter(code=table.code).update(locked=True)
    assert 'og:description" content="This table is locked' in client.get(f"/t/{table.code}/").text
