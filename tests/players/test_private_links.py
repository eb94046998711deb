"""Links that make a browser another player: whom they let in, and whom they do not."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core import serializers
from django.db import connection
from django.utils import timezone

from tables import limits
from tables.models import Member, PrivateLink
from tables.players import devices
from tests.admin.party import text_of
from tests.people import Browser

KINDS = ["device-links", "recovery-link", "membership"]


class Owner:
    """Someone with a place in a club, and a way to make each kind of link to it."""

    def __init__(self, kind):
        self.kind, self.founder = kind, Browser()
        self.club = self.founder.found()
        self.browser = Browser().join(self.club, "mina")

    def token(self):
        if self.kind != "membership":
            return self.browser.token(self.kind)
        member = Member.objects.get(name="mina").pk
        issued = self.founder.post(f"/clubs/{self.club}/manage/member-link/?member={member}")
        return issued.json()["url"].partition("#")[2]

    def has_let_in(self, browser):
        return Member.objects.get(name="mina").player_id == browser.player


@pytest.fixture(params=KINDS)
def owner(request):
    return Owner(request.param)


def assert_refused(owner, token):
    stranger = Browser()
    assert stranger.post("/link/", {"token": token}).status_code == 410
    assert stranger.use(token).status_code == 410
    assert not owner.has_let_in(stranger)


def test_looking_changes_nothing_and_confirming_works_once(owner):
    token, phone = owner.token(), Browser()
    for _ in range(2):
        assert "mina" in text_of(phone.post("/link/", {"token": token}))
    assert not owner.has_let_in(phone)
    assert [phone.use(token).status_code for _ in range(2)] == [302, 302], "a double tap is no error"
    assert owner.has_let_in(phone)
    assert_refused(owner, token)


def test_a_replaced_link_lets_nobody_in(owner):
    replaced, current = owner.token(), owner.token()
    assert_refused(owner, replaced)
    assert Browser().use(current).status_code == 302


@pytest.mark.parametrize(
    ("kind", "lifetime"), [(KINDS[0], timedelta(minutes=5)), (KINDS[2], timedelta(days=3))]
)
def test_an_expired_link_lets_nobody_in(kind, lifetime, monkeypatch):
    owner, before = Owner(kind), timezone.now()
    token, after = owner.token(), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: before + lifetime - timedelta(seconds=1))
    assert Browser().post("/link/", {"token": token}).status_code == 200
    monkeypatch.setattr(timezone, "now", lambda: after + lifetime)
    assert_refused(owner, token)


def test_a_guess_or_what_the_database_holds_lets_nobody_in(owner):
    token = owner.token()
    assert token not in serializers.serialize("json", PrivateLink.objects.all())
    for guess in ("", token[:-1], token.swapcase(), PrivateLink.objects.get().digest, "\x00", "김" * 5000):
        assert_refused(owner, guess)


def test_of_browsers_that_confirm_at_once_one_gets_in(owner):
    token, browsers = owner.token(), [Browser() for _ in range(4)]

    def use(browser):
        try:
            return browser.use(token).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(use, browsers)) == [302, 410, 410, 410]
    assert sum(map(owner.has_let_in, browsers)) == 1


def test_another_site_cannot_confirm(owner):
    victim = Browser(enforce_csrf_checks=True)
    assert victim.use(owner.token()).status_code == 403
    assert not owner.has_let_in(victim)


def test_attempts_are_limited(settings, monkeypatch):
    token, guesser = Browser().token("recovery-link"), Browser()
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "LINKS_TRIED_PER_ADDRESS", limits.LINKS_TRIED_PER_ADDRESS._replace(allowed=2))
    assert [guesser.use(each).status_code for each in ("a", "b", token)] == [410, 410, 429]


def test_opening_ones_own_link_does_not_use_it_up():
    laptop, phone = Browser(), Browser()
    token = laptop.token("recovery-link")
    assert "You are already here" in text_of(laptop.post("/link/", {"token": token}))
    laptop.use(token)
    assert phone.use(token).url == "/me/?recovered"
    assert phone.player == laptop.player


@pytest.mark.parametrize("wanted", ["//example.test/", "https://example.test/", "/admin/", "/t/x/\n"])
def test_a_link_leads_only_to_a_page_of_the_game(wanted):
    token = Browser().api("me/device-links", next=wanted).json()["url"].partition("#")[2]
    assert Browser().use(token).url == "/me/"


def test_a_signed_out_browser_is_a_newcomer_and_its_link_is_dead():
    lost, new = Browser(), Browser()
    lost.play_a_round("pobi")
    person, stolen_cookie = lost.player, lost.cookies["player"].value
    new.use(lost.token())
    made_beforehand = lost.token()
    new.post("/me/sign-out-others/")

    assert "pobi" in new.read("/me/")
    assert "No hands yet" in lost.read("/me/")
    assert lost.player not in (None, person)
    lost.cookies["player"] = stolen_cookie
    assert "No hands yet" in lost.read("/me/")
    assert lost.use(made_beforehand).status_code == 410


def test_the_oldest_device_is_signed_out_at_the_limit(monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    first, second, third = Browser(), Browser(), Browser()
    person = first.player
    second.use(first.token())
    third.use(second.token())
    assert [each.player for each in (first, second, third)] == [None, person, person]


@pytest.mark.parametrize("path", ["sign-out-others", "delete"])
def test_a_signed_out_browsers_open_page_claims_nothing(path):
    first, second = Browser(), Browser()
    page = first.get("/me/").text
    second.use(first.token())
    second.post("/me/sign-out-others/")
    [address] = re.findall(rf'"(/me/{path}/[^"]*)"', page)
    assert first.post(address).url == "/me/?outdated"
    assert "nothing was done" in first.read("/me/?outdated")


def test_a_deletion_that_is_sent_twice_from_a_linked_browser_says_that_it_worked():
    first, second = Browser(), Browser()
    second.use(first.token())
    address = f"/me/delete/?player={first.player}"
    assert [second.post(address).url for _ in range(2)] == ["/me/?deleted"] * 2
