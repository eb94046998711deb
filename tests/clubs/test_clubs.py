"""Clubs through their routes: founding, members, points, limits and the admin."""

import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness import large_club
from tables.clubs import membership, points
from tables.engine.commands import AddBot
from tables.live.tournaments import storage
from tables.models import Club, Finish, Tournament
from tables.operations.audit import audit
from tables.tournaments import commands
from tests.admin.party import form_of, text_of
from tests.people import Browser
from tests.tournaments.cup import Cup


def test_founding_and_joining_answer_as_documented():
    owner, friend = Browser(), Browser()
    created = owner.api("clubs", name="Friday", member_name="pobi")
    code = created.json()["code"]
    assert (created.status_code, created.json()["url"]) == (201, f"http://testserver/clubs/{code}/")
    assert friend.api(f"clubs/{code}/members", name="ＰＯＢＩ").json()["reason"] == "name_taken"
    shown = friend.join(code, "mina").join(code, "Mina").get(f"/api/clubs/{code}/").json()
    assert shown["name"] == "Friday"
    assert [(each["player"], each["name"], each["points"]) for each in shown["members"]] == [
        (owner.player, "pobi", 0),
        (friend.player, "Mina", 0),
    ]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"name": " ", "member_name": "a"},
        {"name": "x" * 999, "member_name": "a"},
        {"name": "a", "member_name": ""},
    ],
)
def test_a_bad_club_is_refused_and_leaves_nothing(body):
    assert Browser().api("clubs", **body).status_code == 400
    assert not Club.objects.exists()


def test_points_count_people_below_and_neither_bots_nor_the_removed_get_any():
    cup = Cup(4).do(AddBot()).start().do(commands.Remove("p2"))
    cup.finish(lambda entry: [{5: 900, 3: 800, 1: 700}.get(entry, 100)] * 3).wait(60)
    assert cup.places == [3, 5, 2, 4, 1]
    assert points.by_entry(cup.state) == {3: 4, 1: 3, 4: 2}


def test_a_guest_counts_as_a_person_below_and_points_are_given_once(club):
    places = club.play(guest=Browser())
    storage.advance(Tournament.objects.get().code)
    club.owner.play_a_round("pobi", club=club.code)
    assert club.standings() == [
        (name, 4 - index, 1, int(index == 0)) for index, name in enumerate(places) if name != "guest"
    ]
    assert audit().discrepancies == []
    Finish.objects.filter(member__name="mina").update(points=9)
    assert "mina has 9 club points" in audit().discrepancies[0].message


def test_leaving_keeps_the_points_and_the_last_member_takes_the_club_along(club):
    club.play()
    before = club.standings()
    club.owner.post(f"{club.url}leave/")
    assert Club.objects.get().owner.name == "mina"
    club.owner.join(club.code, "pobi")
    assert club.standings() == before
    for browser in club.browsers.values():
        browser.post(f"{club.url}leave/")
    assert (Club.objects.count(), Tournament.objects.count()) == (0, 1)


def test_the_limits_hold(club, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    monkeypatch.setattr(membership, "MAX_CLUBS_PER_PLAYER", 1)
    assert Browser().api(f"clubs/{club.code}/members", name="four").json()["reason"] == "table_full"
    assert club.owner.api("clubs", name="Another", member_name="pobi").status_code == 403
    club.owner.join(club.code, "renamed")
    assert Club.objects.count() == 1


def test_names_stay_text_in_the_page_and_the_spreadsheet(club):
    for name in ("=1+1", "1.10", "<i>x"):
        Browser().join(club.code, name)
    assert "<i>" not in club.owner.get(club.url).text + club.owner.get(f"{club.url}manage/").text
    text = club.owner.get(f"{club.url}standings.csv").content.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(text.splitlines())][3:] == ["'=1+1", "'1.10", "<i>x"]


def test_the_pages_take_as_many_queries_at_a_hundred_members_and_a_thousand_evenings(club, admin_client):
    def counts():
        found = []
        pages = [
            (club.owner, club.url + page) for page in ("", "?page=2", "now/", "manage/", "standings.csv")
        ]
        pages += [(club.owner, f"/api/clubs/{club.code}/"), (admin_client, "/admin/tables/club/")]
        for browser, path in [*pages, (admin_client, f"/admin/tables/club/{Club.objects.get().pk}/change/")]:
            browser.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(path).status_code == 200
            found.append(len(queries))
        return found

    table = club.owner.api("tables", club=club.code).json()["code"]
    large_club.fill(club.code, table, members=3, evenings=12, entrants=3)
    small = counts()
    large_club.fill(club.code, table, members=100, evenings=988, entrants=12)
    assert counts() == small


def test_a_new_name_in_the_admin_keeps_an_owner_who_came_meanwhile(club, admin_client):
    url = f"/admin/tables/club/{Club.objects.get().pk}/change/"
    form = form_of(admin_client.get(url))
    club.manage("hand-over", "mina")
    assert admin_client.post(url, form | {"name": "Saturday"}).status_code == 302
    assert Club.objects.values_list("name", "owner__name").get() == ("Saturday", "mina")


def test_the_admin_finds_members_by_their_clubs_link(club, admin_client):
    found = admin_client.get("/admin/tables/member/", {"q": f"http://testserver{club.url}"})
    assert found.context["cl"].result_count == 3


def test_a_refusal_tells_a_browser_that_it_was_signed_out(club):
    phone = Browser()
    phone.use(club.owner.token())
    club.owner.post("/me/sign-out-others/")
    assert "was signed out" in text_of(phone.post(f"{club.url}start/", {"table": ""}))
    assert "was signed out" not in text_of(Browser().post(f"{club.url}start/", {"table": ""}))


def test_someone_who_has_become_the_last_member_is_asked_again_before_the_club_goes(club):
    assert 'name="others_stay"' in club.owner.get(f"{club.url}leave/").text
    for name in ("mina", "lee"):
        club.browsers[name].post(f"{club.url}leave/")
    assert "are erased" in text_of(club.owner.post(f"{club.url}leave/", {"others_stay": ""}))
    assert Club.objects.exists()
