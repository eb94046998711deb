"""Clubs and members in the admin."""

import pytest

from tables.models import Club, Member, Tournament
from tests.admin.party import form_of, notices, text_of
from tests.people import Browser

LIST = "/admin/tables/club/"


@pytest.fixture
def club(live):
    owner = Browser()
    code = owner.found(club="<i>Friday")
    friend = Browser().join(code, "김철수")
    owner.play_tournament(owner.host_tournament({"pobi": owner, "김철수": friend}, club=code))
    return Club.objects.get()


def act(client, url, action, row):
    return client.post(url, {"action": action, "_selected_action": row.pk, "post": "yes"}, follow=True)


def test_a_club_is_found_renamed_and_handed_over(operator, club):
    for term in ("김철", club.get_absolute_url(), "friday"):
        assert club.code in text_of(operator.get(LIST, {"q": term}))
    assert club.code not in text_of(operator.get(LIST, {"q": "nobody"}))
    page = operator.get(f"{LIST}{club.pk}/change/")
    assert "2 1 1" in text_of(page)
    assert "<i>" not in page.text
    changes = {"name": "Saturday", "owner": Member.objects.get(name="김철수").pk}
    operator.post(f"{LIST}{club.pk}/change/", form_of(page) | changes)
    assert Club.objects.values_list("name", "owner__name").get() == ("Saturday", "김철수")


def test_a_new_link_a_new_season_removing_and_deleting(operator, club):
    for action in ("replace_link", "end_season"):
        act(operator, LIST, action, club)
    changed = Club.objects.get()
    assert (changed.code != club.code, changed.season, changed.champions.count()) == (True, 2, 1)
    act(operator, "/admin/tables/member/", "delete_selected", club.owner)
    assert Club.objects.get().owner.name == "김철수"
    assert notices(act(operator, LIST, "delete_selected", club)) == ["Deleted 1 club."]
    assert (Member.objects.count(), Tournament.objects.count()) == (0, 1)


def test_someone_who_may_only_look_changes_nothing(staff_with, club):
    for action in ("replace_link", "end_season", "delete_selected"):
        act(staff_with("view_club"), LIST, action, club)
    assert Club.objects.values_list("code", "season").get() == (club.code, 1)
