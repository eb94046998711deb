"""A run of taps or keys on one button does one thing, however slow the answer is."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    KEEP_TAPPING,
    SocketProxy,
    act,
    bet,
    button,
    centre_of,
    expect_cards,
    host_table,
    repeat_until,
    seat,
    sit,
    use_menu,
)

pytestmark = pytest.mark.animated


def test_a_repeated_tap_or_key_does_not_play_the_next_hand(site, page):
    page.clock.install()
    host_table(page, site.url, "KS 9C KH 8D  5S QS  TC")
    sit(page, "pobi")
    page.keyboard.type(".5k")
    expect(button(page, "Bet 500")).to_be_enabled()
    page.keyboard.press("Enter")
    act(page, "split")
    expect(button(page, "Hit")).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    act(page, "hit")
    expect_cards(seat(page, 0), "KS 5S TC KH QS")
    page.clock.run_for(1_700)
    expect(page.locator("#prompt")).to_contain_text("hand 2 of 2")
    page.mouse.click(*centre_of(button(page, "Hit")))
    for _ in range(4):
        page.keyboard.press("h")
        page.clock.run_for(1_500)
    expect(page.locator("#note")).to_have_text("This is another hand. Wait until the button lights up.")
    page.clock.resume()
    expect(page.locator("#note")).to_be_empty()
    act(page, "stand")
    expect(page.locator("#outcome p")).to_have_text(
        "You went over 21 with 25. Your 20 beats the dealer’s 17."
    )


def test_a_second_tap_on_resume_does_not_bring_the_host_back_in(site, page):
    host_table(page, site.url)
    page.clock.install()
    sit(page, "pobi")
    use_menu(page, "sit_out")
    use_menu(page, "pause")
    expect(page.locator("#shortcut")).to_have_text("Resume")
    expect(page.locator("#shortcut")).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.locator("#shortcut").click()
    expect(page.locator("#shortcut")).to_have_text("I’m back")
    expect(page.locator("#shortcut")).to_be_disabled()
    page.clock.resume()
    expect(page.locator("#shortcut")).to_be_enabled()


def test_taps_on_bet_that_go_on_through_a_drop_do_not_stake_the_next_round(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "5S AC 6H KD")
    sit(page, "pobi")
    expect(page.locator("#bet")).to_be_enabled()
    proxy.blocked = {"down"}
    page.evaluate("setInterval(() => document.querySelector('#bet').click(), 100)")
    expect(page.locator("#prompt")).to_have_text("Sending “Bet 10,000”…")
    page.wait_for_timeout(2500)  # As long as a button's place is guarded.
    proxy.reconnect()
    expect(page.locator("#note")).to_have_text("This is another bet. Wait until the button lights up.")
    page.wait_for_timeout(2500)
    expect(page.locator("#outcome strong")).to_have_text("You lost 10,000")
    expect(seat(page, 0)).to_contain_text("990,000")


def test_taps_on_sit_down_that_go_on_do_not_become_chips(site, new_page):
    phone = new_page(size=(360, 640))
    proxy = SocketProxy(phone)
    host_table(phone, site.url)
    phone.locator("#name").fill("pobi")
    spot = centre_of(button(phone, "Sit down"))
    proxy.blocked = {"down"}
    button(phone, "Sit down").click()
    expect(phone.locator("#prompt")).to_have_text("Waiting for the table to answer…")
    phone.evaluate(KEEP_TAPPING, spot)
    proxy.reconnect()
    phone.wait_for_function("() => taps.filter((each) => each.closest('#tray')).length > 25")
    expect(phone.locator("#amount")).to_have_value("")


@pytest.mark.parametrize("by_key", [False, True])
def test_impatient_presses_of_hit_take_one_card(site, page, by_key):
    page.clock.install()
    proxy = SocketProxy(page)
    host_table(page, site.url, "TS 9C 2H 7D 8S 9D")
    sit(page, "pobi")
    bet(page, 100)
    hit = button(page, "Hit")
    expect(hit).to_be_enabled()
    place = centre_of(hit)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)

    def keep_pressing(times):
        for _ in range(times):
            page.keyboard.press("h") if by_key else page.mouse.click(*place)
            page.clock.run_for(700)

    proxy.blocked = {"down"}
    keep_pressing(2)
    proxy.reconnect()
    repeat_until(lambda: keep_pressing(1), lambda: seat(page, 0).locator("[data-card]").count() >= 3)
    keep_pressing(6)
    expect(page.locator("#note")).to_have_text("You have just pressed this. Wait until it lights up.")
    page.clock.resume()
    expect(hit).to_be_enabled()
    expect_cards(seat(page, 0), "TS 2H 8S")


def test_taps_that_go_on_through_a_drop_do_not_reach_the_next_hand(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "8H TC 8D TS KH 3C")
    sit(page, "pobi")
    bet(page, 100)
    act(page, "split")
    expect(page.locator("#prompt")).to_contain_text("hand 1 of 2")
    expect(button(page, "Stand")).to_be_enabled()
    proxy.blocked = {"up", "down"}
    page.evaluate("setInterval(() => document.querySelector('[data-action=stand]').click(), 100)")
    expect(page.locator("#prompt")).to_contain_text("Sending")
    page.wait_for_timeout(2500)  # As long as a button's place is guarded.
    proxy.reconnect()
    expect(page.locator("#note")).to_have_text("This is another hand. Wait until the button lights up.")
    expect(page.locator("#prompt")).to_contain_text("hand 2 of 2")
