"""Taps meant for a form that has gone, or for the button that opened a dialog, press nothing else."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    KEEP_TAPPING,
    Guests,
    SocketProxy,
    bet,
    centre_of,
    expect_cards,
    host_table,
    seat,
    sit,
    use_menu,
)

pytestmark = pytest.mark.animated

TAP_ONCE_THE_FORM_GOES = f"""(place) => new MutationObserver((_, observer) => {{
  if (dock.dataset.mode !== "play") return;
  observer.disconnect();
  ({KEEP_TAPPING})(place);
}}).observe(dock, {{ attributeFilter: ["data-mode"] }})"""


def expect_taps_to_make_no_move(page):
    """They go on for longer than any place is guarded."""
    page.wait_for_function("() => window.taps?.filter((each) => each.closest('[data-action]')).length > 30")
    expect(page.locator("#prompt")).to_contain_text("20 against 8")
    expect_cards(page.locator(".seat--focus"), "TH TD")


def test_taps_on_a_clear_that_came_too_late_do_not_surrender(site, new_page):
    phone = new_page(size=(390, 844))
    proxy = SocketProxy(phone)
    code = host_table(phone, site.url, "TH TS 9C TD 9S 8D", preset="casino")
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        bet(phone, 100)
        expect(phone.locator("#clear-bet")).to_be_enabled()
        proxy.blocked = {"up"}
        phone.evaluate(KEEP_TAPPING, centre_of(phone.locator("#clear-bet")))
        expect(phone.locator("#prompt")).to_contain_text("Sending “Clear”")
        guests.bet(1, 100)
        proxy.reconnect()
        expect_taps_to_make_no_move(phone)


def test_taps_on_clear_while_the_bet_is_on_its_way_do_not_surrender(site, new_page):
    phone = new_page(size=(390, 844))
    proxy = SocketProxy(phone)
    host_table(phone, site.url, "TH 9C TD 8D", preset="casino")
    sit(phone, "pobi")
    proxy.blocked = {"up"}
    phone.locator("#bet").click()
    expect(phone.locator("#prompt")).to_contain_text("Sending “Bet")
    phone.evaluate(KEEP_TAPPING, centre_of(phone.locator("#clear-bet")))
    phone.wait_for_function("() => taps.length > 2")
    proxy.reconnect()
    expect_taps_to_make_no_move(phone)


@pytest.mark.parametrize("control", [".tray__chip >> nth=0", "#amount"])
def test_taps_on_the_bet_form_just_after_a_friend_starts_the_deal_make_no_move(site, new_page, control):
    phone = new_page(size=(390, 844))
    code = host_table(phone, site.url, "TH TS 9C TD 9S 8D", preset="casino")
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        phone.evaluate(TAP_ONCE_THE_FORM_GOES, centre_of(phone.locator(control)))
        bet(phone, 100)
        guests.bet(1, 100)
        expect_taps_to_make_no_move(phone)


def test_taps_on_sit_down_just_after_the_turn_comes_make_no_move(site, new_page):
    phone = new_page(size=(390, 844))
    code = host_table(phone, site.url, "TS TH 9C 9S TD 8D", preset="casino")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 0)
        sit(phone, "pobi")
        bet(phone, 100)
        guests.bet(0, 100)
        expect_cards(seat(phone, 1), "TH TD")
        use_menu(phone, "another")
        phone.locator("#name").fill("jason")
        phone.evaluate(TAP_ONCE_THE_FORM_GOES, centre_of(phone.locator("#sit")))
        guests.act(0, "stand")
        expect_taps_to_make_no_move(phone)


def test_ones_own_bet_offers_nothing_more_before_the_deal_that_it_starts(site, page):
    host_table(page, site.url, "TH 9C TD 8D")
    sit(page, "pobi")
    page.locator("#amount").fill("100")
    page.locator("#bet").click(trial=True)
    page.evaluate("""() => {
      window.offered = [];
      const onOffer = "form:not([hidden]) .is-offered, #shortcut:not([hidden])";
      const note = () => offered.push(...dock.querySelectorAll(onOffer));
      new MutationObserver(note).observe(dock, { attributes: true, subtree: true });
      document.querySelector("#bet").click();
    }""")
    expect(page.locator("#prompt")).to_contain_text("20 against 8")
    assert page.evaluate("offered.map(({ textContent }) => textContent)") == []


def test_more_taps_on_close_table_do_not_answer_its_question(site, new_page):
    phone = new_page(size=(390, 844))
    host_table(phone, site.url)
    sit(phone, "pobi")
    use_menu(phone, "close")
    phone.locator("#confirm").click(trial=True)
    x, y = centre_of(phone.locator("#confirm"))
    phone.keyboard.press("Escape")
    phone.evaluate(
        f"""([x, y]) => {{
          const tap = new MouseEvent("click", {{ bubbles: true, detail: 1, clientX: x, clientY: y }});
          document.querySelector("[data-command=close]").dispatchEvent(tap);
          ({KEEP_TAPPING})([x, y]);
        }}""",
        [x, y],
    )
    phone.wait_for_function("() => taps.length > 25")
    expect(phone.locator("#confirm-dialog .toast")).to_contain_text("Wait a second, and tap again.")
    expect(phone.locator("#prompt")).to_have_text("Place your bet.")


def test_taps_that_go_on_from_play_again_choose_no_chips_at_the_next_table(site, new_page):
    phone = new_page(size=(390, 844))
    host_table(phone, site.url)
    sit(phone, "pobi")
    chips = [each.bounding_box() for each in phone.locator(".tray__chip").all()]
    use_menu(phone, "close")
    phone.locator("#confirm").click()
    again = phone.locator("#play-again")
    again.click(trial=True)
    box = again.bounding_box()
    x = next(x for x in (chip["x"] + chip["width"] / 2 for chip in chips) if 0 < x - box["x"] < box["width"])
    y = max(chips[0]["y"], box["y"]) + 15
    phone.add_init_script(
        f"document.addEventListener('DOMContentLoaded', () => ({KEEP_TAPPING})([{x}, {y}]))"
    )
    with phone.expect_navigation():
        phone.evaluate(KEEP_TAPPING, [x, y])
    expect(phone.locator("#bet")).to_have_attribute("aria-disabled", "false")
    phone.evaluate("taps.length = 0")
    phone.wait_for_function("() => taps.length > 20")
    expect(phone.locator("#amount")).to_have_value("")
    expect(phone.locator(".toast")).to_have_text("Wait a second, and tap again.")
