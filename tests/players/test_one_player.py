"""One person on several browsers: merging, the profile, their data, and cookies."""

import json

from asgiref.sync import async_to_sync
from django.core import signing

from tables import identity
from tables.engine import commands
from tables.live import gateway
from tables.models import Hand, Member, Player, Table
from tables.operations.audit import audit
from tests.admin.party import text_of
from tests.people import Browser, play


def data_of(browser):
    async def gather(response):
        return b"".join([part async for part in response.streaming_content])

    return json.loads(async_to_sync(gather)(browser.get("/me/data.json")))


def test_a_browser_with_a_history_is_told_and_loses_no_round():
    laptop, phone, tablet = Browser(), Browser(), Browser()
    tables = {laptop.play_a_round("pobi"), phone.play_a_round("pobi")}
    phone.found()
    tablet.use(phone.token())
    token = laptop.token()
    assert "no round is lost. This cannot be undone. Tables 1 Clubs 1 Other devices 1" in text_of(
        phone.post("/link/", {"token": token})
    )
    phone.use(token)

    for browser in (laptop, phone, tablet):
        assert {hand["table"] for hand in data_of(browser)["hands"]} == tables
        assert browser.read("/me/").count("All tables · pobi") == 1
        assert "Your clubs Friday" in browser.read("/")
        assert {each["code"] for each in browser.get("/").context["tables"]["own"]} == tables
    assert audit().discrepancies == []


def test_two_who_have_entered_one_tournament_are_not_merged_until_it_is_over():
    laptop, phone = Browser(), Browser()
    club = laptop.found()
    phone.join(club, "again")
    code = laptop.host_tournament({"pobi": laptop, "again": phone}, club=club)
    token = laptop.token()
    assert "Both browsers have entered the same tournament" in text_of(phone.use(token))
    laptop.play_tournament(code)
    assert phone.use(token).status_code == 302
    [member] = laptop.get(f"/api/clubs/{club}/").json()["members"]
    assert (member["name"], member["points"], member["tournaments"]) == ("pobi", 2, 1)


def test_a_move_link_keeps_the_table_in_the_first_record_and_one_person_in_the_recap():
    laptop, phone = Browser(), Browser()
    table = laptop.play_a_round("pobi", name="Friday")
    phone.post(laptop.api(f"tables/{table}/move-links").json()["url"])
    phone.play_a_round("pobi", table)
    for browser in (laptop, phone):
        assert "Friday" in browser.read("/me/")
    [pobi] = phone.get(f"/t/{table}/recap/").context["performances"]
    assert pobi.hands == 2


def test_friends_on_one_screen_each_have_their_own_results():
    screen = Browser()
    table = screen.api("tables").json()["code"]
    for name in ("pobi", "sibling"):
        gateway.submit(table, commands.Sit(name), screen.player)
    play(table, rounds=2)
    totals = {each.standing.name: each.standing.net_tenths for each in screen.get("/me/").context["totals"]}
    assert totals == dict(Table.objects.get().standings.values_list("name", "net_tenths"))


def test_a_profile_is_checked_and_reaches_every_device():
    laptop, phone = Browser(), Browser()
    phone.use(laptop.token())
    refused = laptop.post("/me/", {"name": "Dealer", "colour": "mint", "emblem": "cat"})
    assert refused.status_code == 400
    assert 'value="Dealer"' in refused.text
    laptop.post("/me/", {"name": "<i>pobi", "colour": "mint", "emblem": "cat"})
    saved = phone.get("/").context["saved_profile"]
    assert (saved["name"], saved["face"]) == ("<i>pobi", "mint cat")
    assert "<i>" not in phone.get("/me/").text + phone.get("/").text


def test_a_download_holds_ones_own_data_and_nobody_elses(monkeypatch):
    monkeypatch.setattr("tables.players.export.PAGE_ROWS", 2)
    pobi, jason = Browser(), Browser()
    table = pobi.play_a_round("pobi")
    for _ in range(4):
        jason.play_a_round("jason", table)
    data = data_of(pobi)
    assert [hand["round"] for hand in data["hands"]] == [1, 2, 3, 4, 5]
    assert sum(hand["net"] for hand in data["hands"]) == data["tables"][0]["net"]
    assert "jason" not in json.dumps(data)
    assert data_of(Browser())["hands"] == []


def test_deleting_covers_every_device_and_leaves_friends_results_whole():
    laptop, phone, friend = Browser(), Browser(), Browser()
    table, club = phone.play_a_round("pobi"), laptop.found()
    friend.join(club, "mina").play_a_round("mina", table)
    phone.use(laptop.token())
    recovery = laptop.token("recovery-link")
    assert phone.get("/me/delete/").status_code == 200
    assert Player.objects.count() == 3

    assert phone.post("/me/delete/").url == "/me/?deleted"
    assert list(Player.objects.values_list("id", flat=True)) == [friend.player]
    for browser in (laptop, phone):
        assert "No hands yet" in browser.read("/me/")
    assert Browser().use(recovery).status_code == 410
    assert [seat.name for seat in gateway.read(table).seats] == ["mina"]
    assert Member.objects.get().club.owner.name == "mina"
    assert (Hand.objects.count(), audit().discrepancies) == (3, [])


def test_another_site_on_this_host_overwriting_the_cookie_costs_nothing():
    browser = Browser()
    browser.play_a_round("pobi")
    person = browser.player
    browser.cookies["player"] = signing.TimestampSigner(key="another site's key").sign("someone")
    assert "pobi" in browser.read("/me/")
    assert browser.player == person


def test_the_documented_cookie_alone_is_enough_and_wins():
    browser, program = Browser(), Browser()
    browser.play_a_round("pobi")
    program.cookies["player"] = browser.cookies["player"].value
    assert program.cookies[identity.site_cookie()].value != browser.cookies["player"].value
    assert "pobi" in program.read("/me/")


def test_a_shared_recap_shows_the_evening_and_not_the_way_to_the_table():
    host, reader = Browser(), Browser()
    table = host.play_a_round("pobi")
    link = host.get(f"/t/{table}/recap/").context["preview_url"]
    for browser in (host, reader):
        shared = browser.get(link)
        assert "pobi" in shared.text
        assert table not in shared.text.upper() + link.upper()
    assert reader.get(f"{link[:-2]}~/").status_code != 200
    other = Table.objects.get(code=host.play_a_round("pobi"))
    assert reader.get(f"/recap/{other.pk}-{link.partition('-')[2]}").status_code == 404
