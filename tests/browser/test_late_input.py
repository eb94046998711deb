"""A late or repeated tap or key never becomes another action."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    Guests,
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

BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((button) => button.checkVisibility()).map((button) => button.getBoundingClientRect().toJSON())"""
SIZES = [(360, 640), (844, 390), (1366, 768)]
MOVES = "[data-action]"


def boxes_at_each_size(page, selector):
    found = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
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


def test_typed_words_are_never_moves_and_enter_bets_after_a_click(site, page):
    host_table(page, site.url, "2S 9C 3H 8D")
    sit(page, "pobi")
    button(page, "Add 1K").click()
    button(page, "×2").click()
    page.wait_for_timeout(2_500)  # The Enter that sat us down is no longer recent.
    page.keyboard.press("Enter")
    expect(seat(page, 0).locator(".seat__wager .figure-full")).to_have_text("2,000")
    expect(button(page, "Hit")).to_be_enabled()

    for clicked in (button(page, "Send"), page.locator("#chat-tab"), button(page, "👍")):
        clicked.click()
        page.keyboard.type("haha")
        expect(page.locator("#chat-text")).to_have_value("haha")
        page.keyboard.press("Enter")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.locator("#dock").focus()
    page.keyboard.type("really so")
    expect(page.locator("#note")).to_have_text("That looked like typing, so no move was made.")
    page.clock.resume()
    act(page, "stand")
    expect(page.locator("#outcome p")).to_have_text("The dealer’s 17 beats your 5.")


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


def test_a_word_typed_slowly_is_not_a_move(site, page):
    page.clock.install()
    host_table(page, site.url, "KS 9C KH 8D  5S")
    sit(page, "pobi")
    bet(page, 100)
    expect(button(page, "Hit")).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    for letter in "haha":
        page.keyboard.press(letter)
        page.clock.run_for(450)
    page.clock.resume()
    act(page, "stand")
    expect(page.locator("#outcome p")).to_have_text("Your 20 beats the dealer’s 17.")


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


def test_a_name_form_never_takes_the_place_of_a_bet_that_is_being_typed(site, page):
    code = host_table(page, site.url, rules={"seats": 2})
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        page.locator("#name").fill("pobi, jason")
        page.keyboard.press("Enter")
        page.locator("#amount").press_sequentially("50")
        guests.do("leave", seat=1)
        expect(page.locator(".seat__name:visible")).to_have_text(["pobi"])
        page.keyboard.type("0")
        expect(page.locator("#amount")).to_have_value("500")
        expect(page.locator("#sit-form")).to_be_hidden()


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


def test_names_pasted_on_separate_lines_stay_separate(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host_table(page, site.url)
    page.evaluate("navigator.clipboard.writeText('pobi\\r\\nmina\\tlee\\n')")
    page.locator("#name").press("ControlOrMeta+v")
    expect(page.locator("#name")).to_have_value("pobi, mina, lee")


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


def test_a_key_pressed_just_before_the_turn_comes_is_played_and_one_just_before_it_goes_is_owned_up_to(
    site, page
):
    code = host_table(page, site.url, "TH 9H 9C 9D 2H TS 5C 5D")
    page.clock.install()
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        sit(page, "pobi")
        guests.bet(0, 10)
        bet(page, 100)
        expect(page.locator("[data-early=hit].takes-keys")).to_be_visible()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        page.keyboard.press("h")
        guests.act(0, "stand")
        while page.locator("[data-early=hit]").is_visible():
            page.clock.run_for(5)
        page.clock.resume()
        expect_cards(seat(page, 1), "9H 2H 5C")

        expect(page.locator("[data-action=hit].takes-keys")).to_be_visible()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        page.keyboard.press("h")
        page.locator("[data-action=stand]").click()
        page.clock.resume()
        expect(page.locator("#news-banner")).to_contain_text("“Hit” came too late.")
        expect_cards(seat(page, 1), "9H 2H 5C")


def test_the_menu_stays_with_its_name_when_others_on_the_screen_go_or_seats_are_renumbered(site, new_page):
    host, phone = new_page(), new_page(size=(360, 640))
    code = host_table(host, site.url)
    open_table(phone, f"{site.url}/t/{code}/")
    sit(phone, "pobi, jason, mina")

    def remove(name):
        open_tab(host, "people")
        host.get_by_role("button", name=re.compile(f"Manage.*{name}")).click()
        host.locator("[data-command=remove]").click()
        expect(phone.locator(".seat--mine", has_text=name)).to_have_count(0)

    def open_menu_for(name):
        button(phone, "Menu").click()
        phone.locator("#menu-seat").select_option(label=name)

    open_menu_for("mina")
    remove("jason")
    expect(phone.locator("#menu-seat option:checked")).to_have_text("mina")
    phone.locator("[data-command=leave]").click()
    use_menu(host, "rules")
    host.locator("#rules-form [name=seats]").evaluate("(field) => (field.value = '2')")
    button(host, "Apply rules").click()
    expect(seat(phone, 1)).to_contain_text("mina")
    phone.locator("#confirm").click()
    expect(phone.locator(".seat--mine")).to_have_text([re.compile("pobi")])

    use_menu(phone, "another")
    phone.locator("#name").fill("honux")
    phone.locator("#name").press("Enter")
    expect(phone.locator(".seat--mine")).to_have_count(2)
    open_menu_for("honux")
    remove("honux")
    expect(phone.locator("#menu-dialog")).to_be_hidden()


def test_the_rest_of_an_amount_begun_before_bets_opened_is_not_staked(site, page):
    host_table(page, site.url, "TH TC 9D TS")
    sit(page, "pobi")
    bet(page, 100)
    expect(button(page, "Stand")).to_be_enabled()
    page.evaluate("""() => new MutationObserver((_, observer) => {
      if (document.querySelector("#dock").dataset.mode !== "bet") return;
      observer.disconnect();
      for (const key of ["5", "0", "0", "Enter"]) press(key);
      window.shown = [document.activeElement.id, document.querySelector("#note").textContent];
    }).observe(document.querySelector("#dock"), { attributes: true })""")
    page.evaluate("""() => {
      window.press = (key) =>
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const typing = setInterval(() => (window.shown ? clearInterval(typing) : press("2")), 100);
    }""")
    act(page, "stand")
    assert page.wait_for_function("() => window.shown").json_value() == [
        "dock",
        "That looked like typing, so no bet was made.",
    ]


def test_typing_that_the_table_interrupts_stakes_nothing_and_a_mute_is_told_beside_a_draft(site, new_page):
    host, guest = new_page(), new_page()
    code = host_table(host, site.url)
    sit(host, "pobi")
    sit(open_table(guest, f"{site.url}/t/{code}/"), "jason")
    open_tab(guest, "chat")
    guest.locator("#chat-text").press_sequentially("you owe me ")
    open_tab(host, "people")
    host.get_by_role("button", name=re.compile("Manage.*jason")).click()
    host.locator("[data-command=mute]").click()
    expect(guest.locator("#chat-problem")).to_have_text("The host has muted you.")
    guest.wait_for_timeout(1300)  # Longer than any pause between the letters of a word.
    guest.keyboard.type("5000")
    guest.keyboard.press("Enter")
    expect(guest.locator("#note")).to_contain_text("those keys did nothing")
    expect(guest.locator("#amount")).to_have_value("")
    guest.keyboard.press("Escape")
    guest.keyboard.type("70")
    guest.keyboard.press("Enter")
    expect(seat(host, 1).locator(".seat__wager")).to_contain_text("70")


def test_an_amount_does_not_pass_to_the_next_name_when_its_own_sits_out(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    page.locator("#amount").fill("all in")
    expect(page.locator("#prompt")).to_contain_text(re.compile("pobi.?: 1,000,000 is not bet yet"))
    use_menu(page, "sit_out")
    expect(page.locator("#prompt")).to_contain_text(re.compile("jason.?, place your bet"))
    expect(page.locator("#amount")).to_have_value("")


def test_one_letter_twice_is_a_word_and_an_amount_that_begins_like_a_move_is_not_clipped(site, page):
    host_table(page, site.url, "TH 7C TD TS")
    sit(page, "pobi")
    expect(page.locator("#bet")).to_be_enabled()
    press_at_once = """(keys) => keys.forEach(([key, code]) =>
      dock.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true })))"""
    page.evaluate(press_at_once, [["ㅇ", "KeyD"], ["ㅗ", "KeyH"], ["ㅁ", "KeyA"]])
    expect(page.locator("#note")).to_contain_text("The first keys of that were missed.")
    expect(page.locator("#amount")).not_to_be_focused()
    bet(page, 1000)
    expect(page.locator("[data-action=surrender].takes-keys")).to_be_visible()
    page.keyboard.press("Escape")
    page.evaluate(press_at_once, [["ㄱ", "KeyR"], ["ㄱ", "KeyR"]])
    expect(page.locator("#note")).to_have_text("That looked like typing, so no move was made.")
    page.wait_for_timeout(700)  # A key's move would have been made by now.
    act(page, "stand")
    expect(page.locator("#outcome strong")).to_have_text("You won 1,000")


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


def test_an_amount_does_not_pass_to_a_name_whose_bet_new_rules_have_returned(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("jason")
    page.locator("#amount").fill("all in")
    use_menu(page, "rules")
    page.locator("#rules-form [name=min_bet]").evaluate("(field) => (field.value = '20')")
    button(page, "Apply rules").click()
    expect(page.locator("#prompt")).to_contain_text(re.compile("pobi.?, place your bet"))
    expect(page.locator("#amount")).to_have_value("")
