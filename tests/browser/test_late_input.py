"""A late or repeated tap or key never becomes another action."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    KEEP_TAPPING,
    NEXT_FRAMES,
    Guests,
    SocketProxy,
    act,
    bet,
    button,
    centre_of,
    expect_cards,
    host_table,
    open_tab,
    open_table,
    seat,
    sit,
    use_menu,
)

pytestmark = pytest.mark.animated

BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((button) => button.checkVisibility()).map((button) => button.getBoundingClientRect().toJSON())"""
SCROLL_TO_THE_END = f"""(short) => {{
  scrollTo(0, document.documentElement.scrollHeight - innerHeight - short);
  return {NEXT_FRAMES};
}}"""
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


def overlap(one, other):
    return all(
        one[start] < other[end] and other[start] < one[end]
        for start, end in (("left", "right"), ("top", "bottom"))
    )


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


def test_the_second_tap_of_a_double_tap_confirms_nothing(site, page):
    host_table(page, site.url)
    sit(page, "pobi")
    page.clock.install()
    button(page, "Menu").click()
    page.get_by_text("Rules, tournament and closing").click()
    button(page, "Close table").click(trial=True)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.clock.run_for(2_000)  # Whatever that jump has started is over.
    button(page, "Close table").click()
    page.mouse.click(*centre_of(page.locator("#confirm")))
    page.clock.resume()
    button(page, "Cancel").click()
    use_menu(page, "add_bot")
    expect(seat(page, 1).locator(".tag--bot")).to_be_visible()


def test_more_taps_on_a_dialogs_last_button_do_not_reach_the_move_under_it(site, new_page):
    phone = new_page(size=(360, 640), reduced_motion="reduce")
    phone.clock.install()
    host_table(phone, site.url, "KS 9C KH 8D  5S")
    sit(phone, "pobi")
    bet(phone, 100)
    hit = button(phone, "Hit").bounding_box()
    button(phone, "Help").click()
    button(phone, "Play three practice hands").click()
    lessons = phone.locator("#lessons-dialog")
    expect(lessons.locator(".dialog__turn")).to_be_visible()
    assert not overlap(*phone.evaluate(BOXES, "#lessons-dialog h2, #lessons-dialog .dialog__turn"))
    for name in ("Stand", "Next hand", "Hit", "Stand", "Next hand", "Hit", "Hit", "Stand"):
        button(lessons, name).click()
    button(lessons, "Back to the table").click(trial=True)
    spot = hit["x"] + hit["width"] / 2, hit["y"] + 8
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 2)
    phone.mouse.click(*spot)
    expect(lessons).to_be_hidden()
    phone.clock.run_for(1_200)
    phone.mouse.click(*spot)
    phone.clock.resume()
    act(phone, "stand")
    expect(phone.locator("#outcome p")).to_have_text("Your 20 beats the dealer’s 17.")


def test_a_menu_that_changes_under_a_finger_takes_no_tap(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    friend.clock.install()
    button(friend, "Menu").click()
    button(friend, "Leave seat").click(trial=True)
    friend.clock.pause_at(friend.evaluate("Date.now()") / 1000 + 2)
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Make host").click()
    page.locator("#confirm").click()
    expect(friend.locator("#menu-dialog")).to_have_class(re.compile("dialog--shifted"))
    friend.mouse.click(*centre_of(friend.locator('#menu-dialog [data-command="add_bot"]')))
    friend.clock.resume()
    button(friend, "Leave seat").click(trial=True)
    expect(page.locator(".tag--bot")).to_have_count(0)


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


def test_more_taps_on_leave_seat_do_not_reach_the_empty_seat_under_it(site, page):
    host_table(page, site.url)
    sit(page, "pobi")
    use_menu(page, "leave")
    page.locator("#confirm").click(trial=True)
    # Or the taps below would continue the one in the menu.
    expect(page.locator(".tap-shield")).to_have_count(0)
    confirm, empty = (page.evaluate(BOXES, each)[0] for each in ("#confirm", '.seat[data-seat="5"] button'))
    assert overlap(confirm, empty)
    spot = [max(confirm[edge], empty[edge]) + 2 for edge in ("left", "top")]
    page.evaluate(KEEP_TAPPING, spot)
    page.wait_for_function("() => taps.length > 25")
    expect(page.locator(".seat--mine")).to_have_count(0)
    assert page.evaluate("taps.at(-1).className") == "tap-shield"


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
    while seat(page, 0).locator("[data-card]").count() < 3:
        keep_pressing(1)
    keep_pressing(6)
    expect(page.locator("#note")).to_have_text("You have just pressed this. Wait until it lights up.")
    page.clock.resume()
    expect(hit).to_be_enabled()
    expect_cards(seat(page, 0), "TS 2H 8S")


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
        while phone.locator("#panel").is_visible():
            phone.clock.run_for(100)
        phone.clock.run_for(1_000)
        phone.touchscreen.tap(*place)
        expect(phone.locator("#note")).to_have_text(
            "The buttons have changed. Wait until this one lights up."
        )
        phone.clock.resume()
        expect(button(phone, "Hit")).to_be_enabled()
        expect_cards(seat(phone, 1), "TC TD")
