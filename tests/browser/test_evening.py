"""An evening in real browsers: gathering, playing at once, the podium, and what a newcomer is shown."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    Guests,
    act,
    bet,
    button,
    expect_cards,
    host_table,
    open_tab,
    open_table,
    seat,
    sit,
    use_menu,
)
from tests.browser.test_table_layout import assert_fits

pytestmark = pytest.mark.animated

TOGETHER = {"turns": "together"}


def test_from_the_lobby_through_the_gathering_and_back_with_the_same_settings(
    site, page, new_page, assert_accessible
):
    page.goto(site.url)
    expect(page.get_by_label("Everyone at once")).to_be_checked()
    page.get_by_label("One at a time").check()
    button(page, "Create table").click()
    sit(page, "pobi")
    expect(page.locator(".button--primary:visible")).to_have_text(["Invite friends"])

    phone = open_table(new_page(size=(360, 640), has_touch=True), page.url)
    phone.get_by_label("Your name").fill("jason")
    button(phone, "Sit down").tap()
    button(phone, "Bet 10,000").tap()
    expect(phone.locator("#gathering")).to_contain_text("2 players are here pobi starts the game")
    button(phone, "Change face").tap()
    phone.get_by_label("Lime").check()
    phone.get_by_label("Ghost").check()
    assert_accessible(phone)
    button(phone, "Save").tap()
    expect(seat(page, 1).locator('.seat__face .face--lime [href="#emblem-ghost"]')).to_be_visible()
    expect(page.locator(".button--primary:visible")).to_have_text(["Start"])
    expect(page.locator("#countdown")).to_be_hidden()
    assert_accessible(page)
    assert_fits(page)
    button(page, "Start").click()
    page.locator("#bet").click()
    expect(seat(phone, 1).locator("[data-card]")).to_have_count(2)

    page.goto(site.url)
    expect(page.get_by_label("One at a time")).to_be_checked()
    expect(page.locator("#own-tables a")).to_contain_text("pobi’s table")


def test_a_friends_moves_leave_your_buttons_and_your_hint_alone(site, new_page):
    phone = new_page(size=(360, 640))
    code = host_table(phone, site.url, "AS 8S 2C  TD  6H 8H 3C  7D  3S 4S 2D  4H", TOGETHER)
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        for number, name in ((1, "jason"), (2, "mina")):
            guests.sit(name, number)
        for number in (1, 2):
            guests.bet(number, 100)
        bet(phone, 100)
        expect(phone.locator("#outcome")).to_contain_text("7 / 17: your ace counts as 1 or 11")
        expect(phone.get_by_text("take a card").first).to_be_visible()
        button(phone, "Hint").click()
        expect(phone.locator("#note")).to_contain_text("Hit. No card can bust your soft 17")
        hit = button(phone, "Hit")
        before = (hit.bounding_box(), phone.locator("#note").inner_text())
        hit.evaluate(
            """(hit) => new MutationObserver(() => {
                if (hit.ariaDisabled === "true") hit.dataset.wasOff = "yes";
            }).observe(hit, {attributeFilter: ["aria-disabled"]})"""
        )
        guests.act(1, "split")
        guests.act(2, "hit")
        guests.do("chat", text="nice")
        expect(seat(phone, 1).locator(".seat__speech")).to_have_text("nice")
        expect_cards(seat(phone, 2), "2C 3C 2D")
        assert (hit.bounding_box(), phone.locator("#note").inner_text()) == before
        assert hit.get_attribute("data-was-off") is None

        hit.click()
        act(phone, "stand")
        expect(phone.locator("#prompt")).to_have_text("Still thinking: jason and mina.")
        expect(hit.locator(".action__caption")).to_be_hidden()


def test_the_last_round_leads_to_the_podium_and_play_again_takes_everyone(
    site, page, new_page, assert_accessible
):
    code = host_table(page, site.url, "AS 9S  TD  KS 8S  8D", TOGETHER)
    sit(page, "pobi")
    phone = open_table(new_page(size=(360, 640), language="ko"), page.url)
    sit(phone, "김철수")
    tv = open_table(new_page(), f"{page.url}tv/")
    use_menu(page, "last_rounds")
    expect(tv.locator("#round")).to_have_text("3 rounds left")
    bet(page, 100)
    bet(phone, 100)
    phone.locator("#quick-reactions").get_by_text("🔥").click()
    expect(seat(tv, 1).locator(".seat__reaction")).to_have_text("🔥")
    use_menu(page, "close")
    button(page, "Finish this round first").click()
    expect(phone.locator("#round")).to_have_text("마지막 라운드")
    act(phone, "stand")
    expect(page.locator("#outcome")).to_contain_text("Blackjack! You won 150")
    expect(page.locator("#place")).to_have_text("#1 of 2")

    expect(tv.locator("#farewell h2")).to_have_text("pobi wins the night")
    expect(page.locator("#podium li")).to_have_text(["#1pobi+150", "#2김철수−100"])
    expect(page.locator("#awards li")).to_have_text(["Biggest winpobi +150", "Born luckypobi 1 blackjack"])
    page.emulate_media(reduced_motion="reduce")
    assert_accessible(page)
    button(page, "Play again").click()
    for each in (page, phone, tv):
        each.wait_for_url(re.compile(f"/t/(?!{code})"))
        expect(each.locator("#gathering")).to_be_visible()
        expect(each.locator(".seat__name:visible")).to_have_text(["pobi", "김철수"])
    page.goto(site.url)
    expect(page.locator("#own-tables a").last).to_contain_text("Finished")


def test_the_eighth_friend_has_a_name_and_gets_the_next_seat(site, page, new_page):
    code = host_table(page, site.url, rules={"seats": 1})
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        page.get_by_label("Your name").fill("woni")
        button(page, "Join the queue").click()
        expect(page.locator("#watch-reason")).to_have_text("The next free seat is yours.")
        page.locator("#chat-text").fill("hello")
        page.keyboard.press("Enter")
        expect(page.locator(".chat__message:has(.face)")).to_have_text("woni hello")
        open_tab(page, "people")
        expect(page.locator("#people-list")).to_contain_text("In the queue")
        guests.do("leave", seat=0)
    expect(page.locator(".seat--mine .seat__name")).to_have_text("woni")
    expect(page.locator("#news-banner")).to_have_text("A seat has opened, and it is yours.")


def test_a_rookie_chooses_a_name_that_the_next_table_knows(site, page):
    page.goto(site.url)
    button(page, "Play now").click()
    button(page, "Choose a name").click()
    page.locator("#profile-name").fill("mina")
    button(page, "Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("mina’s table")
    host_table(page, site.url)
    expect(page.get_by_label("Your name")).to_have_value("mina")


def test_a_newcomer_plays_three_practice_hands_and_is_back_at_the_table(site, new_page, assert_accessible):
    phone = new_page(size=(360, 640), reduced_motion="reduce")
    host_table(phone, site.url, preset="simple")
    button(phone, "Help").click()
    expect(phone.locator(".help > p").first).to_have_text(
        "Get closer to 21 than the dealer, without going over."
    )
    expect(phone.locator(".help dt:visible")).to_have_text(["Hit", "Stand", "Blackjack"])
    assert_accessible(phone)
    phone.keyboard.press("Escape")

    button(phone, "New to blackjack?").click()
    button(phone, "Hit").click()
    expect(phone.locator("#lesson-text")).to_contain_text("Try Stand.")
    assert_accessible(phone)
    for name in ("Stand", "Next hand", "Hit", "Stand", "Next hand"):
        button(phone, name).click()
    expect(phone.locator("#lesson-hand .hand__total")).to_have_text("7 / 17")
    for name in ("Hit", "Hit", "Stand", "Back to the table"):
        expect(button(phone, name)).to_be_in_viewport(ratio=1)
        button(phone, name).click()
    expect(button(phone, "Sit down")).to_be_enabled()


def test_on_a_phone_a_friend_keeps_their_place_as_others_arrive(site, new_page):
    phone = new_page(size=(360, 640))
    code = host_table(phone, site.url)
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        places = set()
        for number in range(1, 7):
            guests.sit(f"friend {number}", number)
            expect(seat(phone, number).locator(".seat__name")).to_be_visible()
            places.add(
                tuple(
                    round(value) for value in seat(phone, 1).locator(".seat__plate").bounding_box().values()
                )
            )
    assert len(places) == 1


def test_a_charlie_says_what_is_at_risk_and_a_shared_screen_shows_every_result(site, page):
    host_table(page, site.url, "2S KS 9C 3H KH 8D  2H 4C 5D")
    sit(page, "pobi, jason")
    for _ in range(2):
        bet(page, 100)
    for _ in range(3):
        act(page, "hit")
    expect(page.locator("#prompt")).to_contain_text("a Charlie with 16! Stand to keep it")
    act(page, "stand")
    expect(page.locator("#prompt")).to_contain_text("jason")
    act(page, "stand")
    for name in ("pobi", "jason"):
        expect(page.locator("#outcome")).to_contain_text(re.compile(f"{name}.?: \\+"))


def test_the_host_sees_that_a_friend_has_gone_on_to_the_next_table(site, page, new_page):
    host_table(page, site.url, "KS KD 9C KH QD 8D", TOGETHER)
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    for step in (lambda each: bet(each, 100), lambda each: act(each, "stand")):
        step(page)
        step(friend)
    expect(page.locator("#outcome")).to_contain_text("You won 100")
    use_menu(page, "close")
    page.locator("#confirm").click()
    button(friend, "Play again").click()
    expect(friend.locator("#gathering")).to_contain_text("The host is not here.")
    expect(page.locator("#watch-reason")).to_have_text("Play has moved on to another table.")
    button(page, "Go to the next table").click()
    expect(friend.locator("#gathering")).to_contain_text("starts the game when everyone is here.")


def test_a_name_that_has_played_no_hand_takes_no_place_and_a_barred_one_no_next_table(site, page, new_page):
    code = host_table(page, site.url, "TS TD TC 8H 8D TH")
    sit(page, "pobi")
    friend = open_table(new_page(size=(390, 844)), page.url)
    sit(friend, "mina")
    bet(page, 100)
    bet(friend, 500)
    with Guests(site.url, code) as guests:
        expect(button(page, "Stand")).to_be_enabled()
        guests.sit("late", 2)
        act(page, "stand")
        act(friend, "stand")
        expect(page.locator("#place")).to_have_text("#1 of 2")
        expect(page.locator("#standings-rows bdi")).to_have_text(["pobi", "mina", "late"])

    open_tab(page, "people")
    page.locator("#people-list li", has_text="mina").get_by_role("button").click()
    button(page, "Remove and bar").click()
    expect(friend.locator("#watch-reason")).to_contain_text("You are barred")
    use_menu(page, "close")
    page.locator("dialog[open] .button--danger").click()
    expect(friend.locator("#podium li")).to_have_text(["#1pobi−100", "#2mina−500"])
    expect(friend.locator("#watch-reason")).to_contain_text("You are barred")
    expect(friend.locator("#play-again")).to_be_hidden()
    expect(button(page, "Play again")).to_be_visible()


def test_a_lone_guest_can_call_the_clock_on_a_host_who_has_not_sat_down(site, page, new_page):
    host_table(page, site.url, gathering=True)
    guest = open_table(new_page(), page.url)
    sit(guest, "mina")
    bet(guest, 100)
    expect(guest.locator("#prompt")).to_have_text("Waiting for the host to start.")
    use_menu(guest, "call_clock")
    expect(guest.locator("#countdown")).to_be_visible()
    expect(guest.locator("#prompt")).to_have_text("The clock was called, so the game is about to start.")
    expect(page.locator("#gathering p").first).to_contain_text("The clock was called")


def test_a_guest_who_plays_again_without_the_owner_is_told_that_they_stand_in(site, page, new_page):
    host_table(page, site.url, "KS 9C KH 8D")
    guest = open_table(new_page(), page.url)
    sit(guest, "mina")
    bet(guest, 100)
    act(guest, "stand")
    expect(guest.locator("#outcome")).to_contain_text("You won 100")
    use_menu(page, "close")
    page.locator("#confirm").click()
    expect(page.locator("#farewell")).to_be_visible()
    page.close()
    expect(guest.locator("#people li")).to_have_count(1)
    button(guest, "Play again").click()
    expect(guest.locator("#news-banner")).to_have_text("You are the host until the owner comes back.")
