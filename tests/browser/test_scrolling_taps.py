"""On a page that scrolls, the buttons stay under the finger or take no tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    KEEP_TAPPING,
    NEXT_FRAMES,
    SocketProxy,
    bet,
    centre_of,
    expect_cards,
    host_table,
    seat,
    sit,
)

pytestmark = pytest.mark.animated


SCROLL_TO_THE_END = f"""(short) => {{
  scrollTo(0, document.documentElement.scrollHeight - innerHeight - short);
  return {NEXT_FRAMES};
}}"""


@pytest.mark.parametrize(("short_of_the_end", "reached"), [(0, "[data-action=stand]"), (54, "#hint")])
def test_taps_on_bet_reach_nothing_else_when_the_page_scrolls_under_them(
    site, new_page, short_of_the_end, reached
):
    phone = new_page(size=(375, 520))
    host_table(phone, site.url, "8H TC 8D TS")
    sit(phone, "pobi")
    expect(phone.locator("#bet")).to_be_enabled()
    phone.evaluate(SCROLL_TO_THE_END, short_of_the_end)
    phone.evaluate(KEEP_TAPPING, centre_of(phone.locator("#bet")))
    expect(phone.locator("#prompt")).to_contain_text("16 against 10")
    phone.wait_for_function("(it) => taps.filter((each) => each.closest(it)).length > 25", arg=reached)
    expect(phone.locator(reached)).to_be_disabled()
    expect(phone.locator("#prompt")).to_contain_text("16 against 10")
    expect_cards(seat(phone, 0), "8H 8D")


@pytest.mark.parametrize("short_of_the_end", [0, 60, 140])
def test_a_banner_that_comes_and_goes_leaves_the_buttons_under_the_finger(site, new_page, short_of_the_end):
    phone = new_page(size=(390, 750))
    proxy = SocketProxy(phone)
    host_table(phone, site.url, "2S 9C 3H 8D 4C", preset="casino")
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    sit(phone, "pobi")
    bet(phone, 100)
    hit = phone.locator('[data-action="hit"]')
    expect(hit).to_be_enabled()
    phone.evaluate(SCROLL_TO_THE_END, short_of_the_end)
    place = centre_of(hit)

    proxy.blocked = {"up", "down"}
    proxy.sockets[-1].close()
    expect(phone.locator("#connection-banner")).to_be_visible()
    phone.evaluate(NEXT_FRAMES)
    assert centre_of(hit) == pytest.approx(place, abs=2)

    proxy.reconnect()
    expect(phone.locator("#connection-banner")).to_be_hidden()
    phone.evaluate(NEXT_FRAMES)
    assert centre_of(hit) == pytest.approx(place, abs=2)
    phone.mouse.click(*place)
    expect_cards(seat(phone, 0), "2S 3H 4C")
    expect(phone.locator("#prompt")).to_contain_text("9 against 8")
