"""Tournaments in real browsers. TEST_BROWSERS=12 puts all twelve of the first test in browsers."""

import asyncio
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from harness.client import Player
from harness.entrant import Entrant
from tests.browser.table_kit import (
    SocketProxy,
    bet,
    button,
    host_table,
    open_tab,
    open_table,
    sit,
    use_menu,
)
from tests.browser.test_table_layout import assert_fits
from tests.browser.tournament_kit import (
    AT_A_TABLE,
    OVERFLOWS,
    PLAY_BY_ITSELF,
    enter,
    host_tournament,
    start,
)

NAMES = [
    "pobi",
    "jason",
    "김철수",
    "Zoë",
    "mina",
    "omar",
    "lee",
    "Alexandria",
    "woni",
    "Montgomery",
    "sam",
    "kai",
]
BROWSERS = int(os.environ.get("TEST_BROWSERS", "3"))


def enter_over_sockets(origin, code, names, final_was_seen):
    """They play in a thread, because Playwright holds this one's event loop."""

    class WaitingEntrant(Entrant):
        """A final with no browser in it would be over before a TV had drawn it."""

        async def _take_turn(self, socket):
            if self.tournament["phase"] == "finals" and not final_was_seen.is_set():
                await asyncio.sleep(0.2)
            else:
                await super()._take_turn(socket)

    entrants = [WaitingEntrant(Player(origin), code, name) for name in names]
    for entrant, name in zip(entrants, names, strict=True):
        entrant.player.enter(code, name)

    async def play():
        await asyncio.wait_for(asyncio.gather(*(entrant.play() for entrant in entrants)), 300)

    return ThreadPoolExecutor(1).submit(asyncio.run, play())


def test_twelve_play_from_the_link_to_the_rematch_and_nobody_navigates(site, new_page, assert_accessible):
    pages = [
        new_page(size=(360, 640) if number % 2 else (1366, 768), language="ko" if number == 2 else "en")
        for number in range(BROWSERS)
    ]
    host, phone = pages[:2]
    link = host_tournament(host, site.url)
    for page, name in zip(pages, NAMES[:BROWSERS], strict=True):
        page.add_init_script(PLAY_BY_ITSELF)
        enter(open_table(page, link), name)
    final_was_seen = threading.Event()
    without_browsers = enter_over_sockets(site.url, link.split("/")[-2], NAMES[BROWSERS:], final_was_seen)
    tv = open_table(new_page(), f"{link}tv/")
    expect(phone.locator("#explanation li")).to_have_count(3)
    phone.locator("#chat-text").fill("good luck")
    button(phone, "Send").click()
    assert_accessible(phone)
    start(host, 12)

    for page in pages:
        page.wait_for_url(AT_A_TABLE)
    expect(tv.locator(".stage-table h2")).to_have_text(["Heat 1", "Heat 2"])
    expect(host.locator(".chat__message")).to_have_text("jason good luck")
    for page in pages:
        page.evaluate("localStorage.playing = 'yes'")

    expect(tv.locator(".stage-table h2")).to_have_text(["Final", "Final B"], timeout=120_000)
    finalists = set(tv.locator(".stage-table").first.locator("bdi").all_inner_texts())
    tv.wait_for_url(re.compile("/t/.*/tv/"), timeout=60_000)
    expect(tv.locator(".seat__name:visible")).to_have_count(6)
    assert set(tv.locator(".seat__name:visible").all_inner_texts()) == finalists
    final_was_seen.set()

    for page in (*pages, tv):
        expect(page.locator("#places [data-place]")).to_have_count(12, timeout=120_000)
    placed = host.locator("#places bdi").all_inner_texts()
    assert (set(placed[:6]), set(placed)) == (finalists, set(NAMES))
    expect(host.locator(".welcome__winner")).to_have_text(f"{placed[0]} wins")
    expect(phone.locator("#status")).to_contain_text(f"You came {placed.index('jason') + 1}")
    expect(host.locator("#sharpest")).to_contain_text("Played best:", timeout=60_000)
    expect(host.locator(".chart").first.locator(".chart__plot .series")).to_have_count(6)
    expect(host.locator(".results__recaps a")).to_have_text(["Final", "Final B", "Heat 1", "Heat 2"])
    assert_accessible(phone)
    assert not phone.evaluate(OVERFLOWS)

    without_browsers.result()
    button(host, "Rematch").click()
    for page in (*pages, tv):
        expect(page.locator("#entrants li")).to_have_count(BROWSERS)
        assert not page.url.startswith(link)


@pytest.mark.animated
def test_a_sealed_bet_the_position_and_the_last_round(site, page, new_page, assert_accessible):
    link = host_tournament(page, site.url, preset="simple")
    enter(page, "pobi")
    phone = enter(open_table(new_page(size=(360, 640)), link), "jason")
    start(page, 2)
    expect(phone.locator("#round")).to_have_text("Round 1 of 3")
    bet(page, 1234)
    rival = phone.locator(".seat--sealed")
    expect(rival.locator(".chip--sealed")).to_be_visible()
    expect(rival.locator(".seat__stack")).to_contain_text("10,000")
    assert "1,234" not in phone.content()
    assert_accessible(phone)
    assert_fits(phone)
    page.reload()
    expect(page.locator(".seat--mine .seat__wager")).to_contain_text("1,234")
    expect(page.locator("#prompt")).to_contain_text("Your bet is sealed. Waiting for")

    late = open_table(new_page(), link)
    late.get_by_role("link", name="Watch Final").first.click()
    expect(late.locator("#watch-reason")).to_have_text("You are watching.")
    open_tab(phone, "log")
    bet(phone, 100)
    expect(phone.locator("#log-lines")).to_contain_text(re.compile("The bets: .*pobi 1,234"))

    for each in (page, phone):
        each.evaluate(PLAY_BY_ITSELF.replace("#bet, ", "") + "; localStorage.playing = 'yes'")
    expect(page.locator(".bar__heading p")).to_have_text(
        re.compile("Round 2 of 3 (1st|2nd) .*(ahead|lead|tie)")
    )
    for each in (page, phone):
        bet(each, 100)
    expect(late.locator("#news-banner")).to_have_text("Last round! The largest stack plays first.")
    expect(late.locator("#round")).to_have_text("Last round")
    open_table(page, link)
    assert "/t/" in page.url


def test_the_host_pauses_removes_and_cancels_from_their_seat(site, page, new_page, assert_accessible):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friends = [enter(open_table(new_page(), link), name) for name in ("jason", "mina")]
    start(page, 3)
    proxy = SocketProxy(page)
    open_table(page, page.url)
    expect(page.locator("#stage-tables li")).to_have_count(3)
    proxy.blocked = {"down"}
    use_menu(page, "pause_all")
    expect(page.locator("#menu-dialog").get_by_role("status")).to_have_text("Waiting for an answer…")
    proxy.blocked.clear()
    open_table(page, page.url)
    expect(friends[0].locator("#prompt")).to_have_text("The host has paused the game.")
    resume = page.locator("#resume-banner").get_by_role("button", name="Resume")
    place = resume.bounding_box()
    tv = open_table(page.context.new_page(), f"{page.url}tv/")
    use_menu(friends[0], "clock_the_pause")
    for each in (friends[1], tv):
        expect(each.locator("#resume-banner")).to_contain_text(re.compile(r"The clock was called.\s+\d"))
    tv.close()
    stay = page.locator("#resume-banner").get_by_role("button", name="Stay paused")
    expect(stay).to_be_visible()
    assert resume.bounding_box() == place
    stay.click()
    expect(friends[1].locator("#resume-banner")).to_be_hidden()
    resume.click()
    expect(friends[0].locator("#prompt")).to_have_text("Place your bet.")

    use_menu(page, "manage_entrants")
    page.locator("#managed-person").select_option(label="mina")
    assert_accessible(page)
    button(page, "Remove and bar").click()
    expect(page.locator("#confirm-title")).to_have_text("Remove and bar mina?")
    page.locator("#confirm").click()
    expect(friends[1].locator("#status")).to_have_text(
        "You were removed from the tournament. You can still watch."
    )
    expect(friends[1].locator(".stage-table li")).to_have_count(2)
    friends[1].locator("#watch").click()
    friends[1].wait_for_url(AT_A_TABLE)
    expect(friends[1].locator("#chat-text")).to_have_attribute("placeholder", "You are barred.")

    use_menu(page, "cancel_tournament")
    page.locator("#confirm").click()
    for each in (page, *friends):
        expect(each.locator("#status")).to_have_text("The host cancelled this tournament.")


def test_a_removal_that_ends_the_tournament_is_given_as_the_reason_for_the_place(site, page, new_page):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "mina")
    start(page, 2)
    use_menu(page, "manage_entrants")
    page.locator("#managed-person").select_option(label="mina")
    button(page, "Remove").click()
    expect(page.locator("#confirm-text")).to_contain_text("the one player who is left wins")
    page.locator("#confirm").click()
    expect(friend.locator("#status")).to_have_text("You were removed from the tournament, and placed 2nd.")


def test_a_seat_that_missed_its_bet_is_promised_no_time_to_decide(site, page, new_page):
    link = host_tournament(page, site.url, rules={"bet_seconds": 6, "turn_seconds": 300}, rounds=50)
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "jason")
    start(page, 2)
    # The cards are random, and a blackjack has nothing to decide. So the host plays on, slowly.
    page.evaluate("""setInterval(() => {
        document.querySelector(':is(#bet, [data-action="stand"])[aria-disabled="false"]')?.click();
    }, 2000)""")
    asked = friend.wait_for_function(
        "() => document.querySelector('.dock--asking') && [document.querySelector('#countdown').hidden]",
        timeout=120_000,
    )
    assert asked.json_value() == [True]


def test_one_tap_in_the_lobby_and_a_final_against_a_bot(site, page):
    page.goto(site.url)
    expect(page.locator("#tournament-help")).to_contain_text("about 4 minutes, or 9")
    button(page, "Host a tournament").click()
    enter(page, "pobi")
    expect(page.locator(".button--primary:visible")).to_have_text(["Invite friends"])
    button(page, "Add a bot").click()
    button(page, "Name, rounds and rules").click()
    page.get_by_label("Rounds in each stage").select_option("5")
    page.locator("#option-preset").select_option("simple")
    page.locator("#options-form button").click()
    expect(page.locator("#format")).to_contain_text("Simple rules · About")
    expect(page.locator("#explanation")).to_contain_text("after 5 rounds")
    page.goto(site.url)
    page.locator("#own-tournaments").get_by_text("pobi’s tournament").click()
    expect(page.locator("#start")).to_be_visible()
    page.evaluate("addEventListener('pagehide', () => (sessionStorage.said = document.body.textContent))")
    start(page, 2)
    assert "Going to your table…" in page.evaluate("sessionStorage.said")
    expect(page.locator(".chip--sealed")).to_be_visible()


def test_a_table_goes_to_a_tournament_with_its_watchers_and_its_tv(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi, sibling")
    watcher, tv = open_table(new_page(), page.url), open_table(new_page(), f"{page.url}tv/")
    use_menu(page, "tournament")
    expect(page.locator("#confirm-text")).to_contain_text("sibling must enter from a device of their own")
    page.locator("#confirm").click()
    watcher.wait_for_url(re.compile("/tournaments/"))
    enter(watcher, "mina")
    for each in (page, tv):
        expect(each.locator("#entrants bdi")).to_have_text(["pobi", "mina"])
    expect(page.locator("#problem")).to_contain_text("sibling must enter from a device of their own")


def test_someone_who_missed_a_bet_can_come_back_in_a_pause(site, page, new_page):
    link = host_tournament(page, site.url, rounds=50, rules={"bet_seconds": 5, "turn_seconds": 300})
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "jason")
    start(page, 2)
    expect(friend.locator("#shortcut")).to_have_text("I’m back")
    use_menu(page, "pause_all")
    expect(friend.locator("#prompt")).to_have_text("The host has paused the game.")
    button(friend.locator("#dock"), "I’m back").click()
    expect(friend.locator("#shortcut")).to_be_hidden()


def test_a_seat_that_is_away_is_promised_no_time_to_bet_until_it_chooses_an_amount(site, page, new_page):
    link = host_tournament(page, site.url, rounds=50, rules={"bet_seconds": 8, "turn_seconds": 3})
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "jason")
    start(page, 2)
    # The host bets once and is then waited for, in a round that jason is away for.
    bet(page, 100)
    page.evaluate("""setInterval(() => {
        const ready = ':is(#shortcut, [data-action="stand"])[aria-disabled="false"]';
        for (const each of document.querySelectorAll(ready)) each.click();
    }, 200)""")
    seen = friend.wait_for_function(
        """() => {
            if (dock.dataset.mode !== "bet" || shortcut.hidden) return null;
            const wasHidden = countdown.hidden;
            amount.value = "300";
            amount.dispatchEvent(new Event("input"));
            return [wasHidden];
        }""",
        timeout=60_000,
    )
    assert seen.json_value() == [True]
    expect(friend.locator("#countdown")).to_be_visible()
    expect(friend.locator("#shortcut")).to_be_hidden()


def test_a_screen_that_comes_late_is_told_whom_it_left_behind_and_a_late_tv_follows_the_rematch(
    site, page, new_page
):
    host_table(page, site.url)
    sit(page, "pobi")
    phone = new_page()
    proxy = SocketProxy(phone)
    sit(open_table(phone, page.url), "mina, jason")
    proxy.blocked = {"down"}
    use_menu(page, "tournament")
    page.locator("#confirm").click()
    page.wait_for_url(re.compile("/tournaments/"))
    link = page.url
    page.locator("#start").click()
    page.locator("#confirm").click()
    page.wait_for_url(AT_A_TABLE)
    proxy.reconnect()
    expect(phone.locator("#news-banner")).to_contain_text("The tournament began without jason")

    tv = new_page()
    proxy = SocketProxy(tv)
    tv.goto(f"{link}tv/")
    tv.wait_for_url(AT_A_TABLE)
    expect(tv.locator("body")).to_have_attribute("data-connection", "open")
    proxy.blocked = {"down"}
    use_menu(page, "cancel_tournament")
    page.locator("#confirm").click()
    button(page, "Rematch").click()
    expect(page.locator("#gathered")).to_be_visible()
    proxy.blocked.clear()
    for socket in proxy.sockets[-2:]:
        socket.close()
    tv.wait_for_url(f"{page.url}tv/")
