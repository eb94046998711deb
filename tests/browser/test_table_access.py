"""Keyboards, screen readers, languages, alerts and the weight of the page."""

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

pytestmark = pytest.mark.animated

FIRST_LOAD_BYTES = 150_000
COUNT_EFFECTS = """
    window.effects = {flights: 0, notes: 0, buzzes: 0, locks: 0};
    const count = (owner, method, name) => {
        const real = owner[method];
        owner[method] = function (...values) {
            effects[name] += 1;
            return real.apply(this, values);
        };
    };
    count(Element.prototype, "animate", "flights");
    count(AudioScheduledSourceNode.prototype, "start", "notes");
    count(Navigator.prototype, "vibrate", "buzzes");
    count(WakeLock.prototype, "request", "locks");
"""


def press_when_ready(page, action, key):
    expect(button(page, action.title())).to_be_enabled()
    asked = page.locator("#prompt").inner_text()
    page.keyboard.press(key)
    expect(page.locator("#prompt")).not_to_have_text(asked)


def test_a_round_is_played_by_keyboard_alone_and_spoken(site, page):
    host_table(page, site.url, "8S TC 8H 7D  3C 2D  9H  4S 5S   TS 9C 6H TD")
    page.keyboard.type("pobi\n")
    expect(button(page, "Bet 10,000")).to_be_enabled()
    page.keyboard.type("1k\n")
    for action, key in (("split", "p"), ("double", "d"), ("hit", "y"), ("hit", "H"), ("stand", "n")):
        press_when_ready(page, action, key)
    expect(button(page, "Bet 1,000")).to_be_enabled()
    for spoken in (
        "pobi: 8 of spades, 8 of hearts (16)",
        "Dealer: 7 of diamonds (7)",
        "Your turn, pobi: 16 against 7.",
        "pobi, hand 2: 8 of hearts, 2 of diamonds, 4 of spades (14)",
        "(19) Win Profit +3,000",
    ):
        expect(page.locator("#announcer")).to_contain_text(spoken)

    page.keyboard.press("Enter")
    press_when_ready(page, "surrender", "r")
    expect(page.locator("#outcome strong")).to_have_text("You lost 500")


def test_keys_work_under_a_korean_layout_and_never_while_typing(site, new_page):
    page = new_page(language="ko")
    host_table(page, site.url, "2S TC 3H 7D  4S 5S")
    sit(page, "김철수")
    bet(page, 100)
    devtools = page.context.new_cdp_session(page)
    expect(button(page, "히트")).to_be_enabled()

    page.locator("#chat-text").press_sequentially("hdsy ")
    devtools.send("Input.imeSetComposition", {"text": "안녕", "selectionStart": 2, "selectionEnd": 2})
    # An input method reports Enter twice: once to end the syllable, and once as itself.
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    devtools.send("Input.dispatchKeyEvent", enter)
    devtools.send("Input.insertText", {"text": "안녕"})
    page.keyboard.press("Enter")
    expect(page.locator("#chat-text")).to_have_value("")

    page.keyboard.press("Escape")
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "ㅗ", "code": "KeyH"})
    expect_cards(seat(page, 0), "2S 3H 4S")
    expect(button(page, "스탠드")).to_be_enabled()
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Process", "code": "KeyS"})
    expect(seat(page, 0).locator(".hand__outcome")).to_have_text("패")
    expect_cards(seat(page, 0), "2S 3H 4S")
    expect(page.locator(".chat__message")).to_have_text(["김철수 hdsy 안녕"])


def test_a_turn_is_signalled_and_mute_and_reduced_motion_are_honoured(site, page):
    page.add_init_script(COUNT_EFFECTS)
    host_table(page, site.url, "TS TC 9H 7D " * 2, name="Friday")
    sit(page, "pobi")
    bet(page, 100)
    expect(page).to_have_title("● Your turn · Friday")
    assert all(page.evaluate("effects").values())
    act(page, "stand")
    expect(page).to_have_title("Friday · Blackjack")

    button(page, "Mute sounds").click()
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    expect(button(page, "Mute sounds")).to_have_attribute("aria-pressed", "true")
    bet(page, 100)
    expect(page).to_have_title("● Your turn · Friday")
    assert page.evaluate("[effects.flights, effects.notes]") == [0, 0]


def test_switching_language_keeps_the_seat_and_the_hand(site, page):
    host_table(page, site.url, "TS TC 9H 7D")
    sit(page, "pobi")
    bet(page, 100)
    button(page, "Menu").click()
    button(page, "한국어").click()
    expect(page.locator("#prompt")).to_have_text("pobi 님 차례: 합계 19, 딜러 7")
    expect(page.locator("html")).to_have_attribute("lang", "ko")


def test_axe_finds_nothing_in_any_state(site, new_page, assert_accessible):
    page = new_page(reduced_motion="reduce")
    code = host_table(page, site.url, "TS JS  TC  9H AS  7D", {"turn_seconds": 300})
    assert_accessible(page)
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 500)
        guests.do("chat", text="hello")
        bet(page, 100)
        expect(button(page, "Hit")).to_be_enabled()
        expect(page.locator(".seat--asked .ring--running")).to_be_visible()
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(300|2\d\d)$"))
        assert_accessible(page)
        act(page, "stand")
        expect(button(page, "Bet 100")).to_be_enabled()
        for tab in ("log", "standings", "people"):
            open_tab(page, tab)
            assert_accessible(page)
        for opener in ("Manage jason", "Invite", "Menu"):
            button(page, opener).click()
            assert_accessible(page)
            page.keyboard.press("Escape")
        for command in ("rules", "settings", "device", "close"):
            use_menu(page, command)
            assert_accessible(page)
            page.keyboard.press("Escape")

        page.set_viewport_size({"width": 360, "height": 640})
        assert_accessible(page)
        open_tab(page, "chat")
        assert_accessible(page)
        assert_accessible(open_table(new_page(language="ko"), f"{site.url}/t/{code}/tv/"))


def test_the_first_load_is_light_and_all_from_this_site(site, page, new_page):
    code = host_table(page, site.url)
    newcomer = open_table(new_page(language="ko"), f"{site.url}/t/{code}/")
    loads = newcomer.evaluate(
        """["navigation", "resource"]
            .flatMap((type) => performance.getEntriesByType(type))
            .map((entry) => [entry.name, entry.transferSize])"""
    )
    assert all(url.startswith(site.url) for url, _ in loads)
    assert any(re.search(r"table/main\.js$", url) and size for url, size in loads)
    assert sum(size for _, size in loads) < FIRST_LOAD_BYTES
