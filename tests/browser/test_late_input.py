"""A tap or key that comes after its question has gone never becomes another action."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    BOXES,
    NEXT_FRAMES,
    Guests,
    act,
    bet,
    button,
    centre_of,
    expect_cards,
    host_table,
    open_tab,
    open_table,
    overlap,
    repeat_until,
    seat,
    sit,
    use_menu,
)

pytestmark = pytest.mark.animated

SIZES = [(360, 640), (844, 390), (1366, 768)]
MOVES = "[data-action]"


def boxes_at_each_size(page, selector):
    found = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(NEXT_FRAMES)
        found.append(page.evaluate(BOXES, selector))
    assert all(found)
    return found


def test_bet_insurance_and_the_moves_each_have_their_own_place_and_keys(site, page):
    host_table(page, site.url, "KS 9C QH AD", preset="casino")
    sit(page, "pobi")
    betting = boxes_at_each_size(page, "#bet")
    bet(page, 1000)
    expect(page.locator("#prompt")).to_contain_text("Insurance costs 500, and wins 1,000")
    insuring = boxes_at_each_size(page, MOVES)
    expect(button(page, "Insure 500")).to_be_enabled()
    page.keyboard.press("y")
    expect(button(page, "Hit")).to_be_enabled()
    page.keyboard.press("y")
    expect(page.locator("#outcome")).to_have_text(
        "The dealer has no blackjack, so your insurance of 500 is lost."
    )
    playing = boxes_at_each_size(page, MOVES)
    for first, second in ((betting, insuring), (betting, playing), (insuring, playing)):
        for ones, others in zip(first, second, strict=True):
            assert not [(one, other) for one in ones for other in others if overlap(one, other)]
    act(page, "stand")
    expect(page.locator("#outcome")).to_have_text(
        "You lost 500 Your 20 ties with the dealer’s. Insurance lost 500."
    )


@pytest.mark.parametrize("size", [(360, 640), (1366, 768)])
def test_taps_where_the_moves_were_change_nothing_after_a_bust(site, new_page, size):
    page = new_page(size=size)
    page.clock.install()
    host_table(page, site.url, "KS 9C QH 8D  5S")
    sit(page, "pobi")
    bet(page, 1000)
    expect(button(page, "Hit")).to_be_enabled()
    places = [centre_of(button(page, name)) for name in ("Hit", "Stand")]
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    act(page, "hit")
    expect_cards(seat(page, 0), "KS QH 5S")
    page.clock.run_for(1_700)
    expect(page.locator("#outcome")).to_have_text("You lost 1,000 You went over 21 with 25.")
    for place in places:
        page.mouse.click(*place)
    expect(page.locator("#amount")).to_have_value("")
    expect(button(page, "Bet 1,000")).to_be_enabled()
    page.clock.resume()
    expect(button(page, "Add 1K")).to_be_enabled()


def test_a_late_tap_on_stand_does_not_follow_a_link_when_the_table_closes(site, page, new_page):
    host_table(page, site.url, "TS TC 9H 7D")
    phone = open_table(new_page(size=(360, 640)), page.url)
    sit(phone, "mina")
    bet(phone, 100)
    phone.clock.install()
    phone.locator('[data-action="stand"]').click(trial=True)
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 2)
    use_menu(page, "close")
    page.locator("#confirm").click()
    recap = phone.locator("#closed-links a:visible")
    phone.mouse.click(*centre_of(recap))
    phone.clock.resume()
    expect(recap).to_have_attribute("aria-disabled", "false")
    assert phone.url == page.url


def test_a_late_tap_on_hint_after_a_bust_is_no_bet(site, new_page):
    page = new_page(size=(360, 640))
    host_table(page, site.url, "TH TC 2D TS KC")
    sit(page, "pobi")
    # When Bet first takes a tap, counted from the tap on Hit.
    page.evaluate("""() => {
      const [hit, bet] = ["[data-action=hit]", "#bet"].map((selector) => document.querySelector(selector));
      hit.addEventListener("click", () => (window.hitAt = performance.now()), { capture: true });
      new MutationObserver(() => {
        if (window.hitAt && bet.ariaDisabled === "false") window.waited ??= performance.now() - window.hitAt;
      }).observe(bet, { attributes: true });
    }""")
    bet(page, 100)
    button(page, "Hint").click()
    expect(button(page, "Figures")).to_be_visible()
    act(page, "hit")
    expect(page.locator("#outcome")).to_contain_text("You went over 21")
    expect(page.locator("#bet")).to_be_enabled()
    assert page.evaluate("waited") >= 2_500 - 10


def test_a_late_hit_does_not_reach_the_hand_that_the_coach_has_improved(site, page):
    host_table(page, site.url, "TH 9H 4C TD 6D KS", {"turn_seconds": 3})
    sit(page, "pobi")
    button(page, "Menu").click()
    page.locator("#menu-dialog details:has(#autoplay) summary").click()
    page.locator("#autoplay").check()
    page.keyboard.press("Escape")
    page.evaluate("""() => setInterval(() => {
      const [prompt, hit] = ["#prompt", "[data-action=hit]"].map((each) => document.querySelector(each));
      if (prompt.textContent.includes("20 against")) hit.click();
    }, 50)""")
    bet(page, 1000)
    expect(page.locator("#outcome strong")).to_have_text("You won 1,000")


def test_a_chip_tapped_too_early_says_so_and_does_not_put_off_its_return(site, new_page):
    phone = new_page(size=(390, 844), reduced_motion="reduce")
    phone.clock.install()
    host_table(phone, site.url, "KS 9C QH 8D")
    sit(phone, "pobi")
    bet(phone, 100)
    button(phone, "Stand").click(trial=True)
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 2)
    act(phone, "stand")
    phone.wait_for_timeout(500)  # The answer arrives while the page's clock stands still.
    phone.clock.run_for(1_800)
    chip = button(phone, "Add 5K")
    for _ in range(2):
        phone.mouse.click(*centre_of(chip))
        expect(phone.locator("#note")).to_have_text(
            "The buttons have changed. Wait until this one lights up."
        )
        phone.clock.run_for(400)
    expect(chip).to_be_enabled()


def test_a_tap_meant_for_the_chat_makes_no_move_when_the_turn_closes_it(site, new_page):
    phone = new_page(size=(360, 520), has_touch=True, is_mobile=True)
    phone.clock.install()
    code = host_table(phone, site.url, "TS TC 9S TH TD 7D 8S")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        sit(phone, "pobi")
        guests.bet(0, 100)
        bet(phone, 100)
        expect(button(phone, "Hit on my turn")).to_be_enabled()
        open_tab(phone, "chat")
        place = centre_of(phone.locator("#chat-text"))
        phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 3)
        guests.act(0, "stand")
        repeat_until(lambda: phone.clock.run_for(100), phone.locator("#panel").is_hidden)
        phone.clock.run_for(1_000)
        phone.touchscreen.tap(*place)
        expect(phone.locator("#note")).to_have_text(
            "The buttons have changed. Wait until this one lights up."
        )
        phone.clock.resume()
        expect(button(phone, "Hit")).to_be_enabled()
        expect_cards(seat(phone, 1), "TC TD")
