"""What a club's owner does: seasons, the link, the rules, and giving a place or the club away."""

import pytest

from tables.models import Club, Member
from tests.admin.party import form_of, text_of
from tests.people import Browser


def test_a_new_season_keeps_its_champion_and_the_head_to_head(club):
    assert "Nobody has points" in text_of(club.manage("new-season", season=1))
    first, _, last = club.play()
    for _ in range(2):
        club.manage("new-season", season=1)
    assert {figures[1:] for figures in club.standings()} == {(0, 0, 0)}
    page = club.browsers[first].read(club.url)
    assert "Season 2 · 3 members" in page
    assert f"Past champions {first} Season 1 · 3 points" in page
    assert f"{last} 1 0" in page


def test_a_replaced_link_leads_members_on_and_tells_others_nothing(club):
    club.manage("remove", "lee")
    for _ in range(2):
        club.manage("new-link")
    assert club.browsers["mina"].get(club.url).url == Club.objects.get().get_absolute_url() != club.url
    for visitor in (club.browsers["lee"], Browser()):
        for path in (
            "/clubs/{}/",
            "/clubs/{}/now/",
            "/clubs/{}/standings.csv",
            "/clubs/{}/qr.svg",
            "/api/clubs/{}/",
        ):
            old, unknown = (visitor.get(path.format(code)) for code in (club.code, "0123456789AB"))
            assert (old.status_code, text_of(old)) == (404, text_of(unknown))
        assert visitor.api(f"clubs/{club.code}/members", name="lee").status_code == 404
        assert visitor.get(f"/join/?code={club.code}").status_code == 404


def test_only_the_owner_manages_and_can_hand_the_club_over(club):
    mina = club.browsers["mina"]
    for what in ("remove", "hand-over", "member-link", "new-link", "new-season"):
        assert club.manage(what, "lee", by=mina).status_code == 403
    token = club.manage("member-link", "mina").json()["url"].partition("#")[2]
    club.manage("hand-over", "mina")
    assert Browser().use(token).status_code == 410, "or the last owner could take the club back"
    assert [each.get(f"{club.url}manage/").status_code for each in (mina, club.owner)] == [200, 403]


def test_a_place_given_back_has_its_points_and_none_of_the_persons_tables(club):
    club.play()
    private = club.browsers["mina"].play_a_round("mina", name="Private")
    before, new_phone = club.standings(), Browser().join(club.code, "mina again")
    token = club.manage("member-link", "mina").json()["url"].partition("#")[2]
    assert club.owner.use(token).status_code == 403
    assert new_phone.use(token).url == club.url
    assert club.standings() == before
    assert new_phone.get(club.url).context["own"].name == "mina"
    assert private not in new_phone.get("/me/").text + new_phone.get("/").text


def test_saving_the_rules_keeps_a_name_that_was_changed_meanwhile(club):
    form = form_of(club.owner.get(f"{club.url}manage/"))
    Club.objects.update(name="Saturday")
    assert club.owner.post(f"{club.url}manage/", form).status_code == 302
    assert Club.objects.get().name == "Saturday"


def test_going_back_to_a_question_that_was_answered_shows_the_outcome(club):
    lee, question = (
        club.browsers["lee"],
        f"{club.url}manage/remove/?member={Member.objects.get(name='mina').pk}",
    )
    lee.post(f"{club.url}leave/")
    assert lee.get(f"{club.url}leave/").url == club.url
    club.owner.post(question)
    assert "no longer a member" in text_of(club.owner.get(question, follow=True))


def test_a_hand_over_or_a_last_leaving_that_is_sent_again_is_not_called_refused(club):
    assert club.manage("hand-over", "mina").url == club.url
    assert club.manage("hand-over", "mina").url == f"{club.url}?was=owner"
    for browser in club.browsers.values():
        browser.post(f"{club.url}leave/")
    assert (browser.post(f"{club.url}leave/").url, Club.objects.exists()) == ("/", False)


def test_a_new_season_is_offered_once_someone_has_points(club):
    assert "Start a new season" not in club.owner.read(f"{club.url}manage/")
    club.play()
    assert "Start a new season" in club.owner.read(f"{club.url}manage/")
    assert "Start a new season?" in club.owner.read(f"{club.url}manage/new-season/")
    club.manage("new-season", season=1)
    assert club.owner.get(f"{club.url}manage/new-season/").url == club.url


@pytest.mark.parametrize(
    ("name", "was", "told"),
    [("pobi", "member", "now the club’s owner"), ("mina", "owner", "no longer the club’s owner")],
)
def test_an_open_page_is_told_of_a_new_owner(club, name, was, told):
    assert told in club.browsers[name].read(f"{club.url}?was={was}")


def test_a_place_is_not_given_back_while_its_points_are_being_played_for(club):
    code = club.owner.host_tournament(club.browsers, club=club.code)
    token, phone = club.manage("member-link", "mina").json()["url"].partition("#")[2], Browser()
    for asked in (phone.post("/link/", {"token": token}), phone.use(token)):
        assert (asked.status_code, "would lose its points" in text_of(asked)) == (403, True)
    club.owner.play_tournament(code)
    assert phone.use(token).url == club.url
    assert Member.objects.get(player_id=phone.player).finishes.count() == 1


def test_the_link_can_be_replaced_again_from_the_page_that_back_leads_to(club):
    club.manage("new-link")
    second = Club.objects.get().code
    assert club.owner.get(f"{club.url}manage/new-link/").url == f"/clubs/{second}/manage/new-link/"
