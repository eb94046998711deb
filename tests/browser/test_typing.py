"""Typed words, amounts and names are never taken for something else."""

import re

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
)

PRESS_AT_ONCE = """(keys) => keys.forEach(([key, code]) =>
  dock.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true })))"""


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


def test_names_pasted_on_separate_lines_stay_separate(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host_table(page, site.url)
    page.evaluate("navigator.clipboard.writeText('pobi\\r\\nmina\\tlee\\n')")
    page.locator("#name").press("ControlOrMeta+v")
    expect(page.locator("#name")).to_have_value("pobi, mina, lee")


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
    expect(guest.locator("#chat-problem")).to_have_text("You are muted.")
    guest.wait_for_timeout(1300)  # Longer than any pause between the letters of a word.
    guest.keyboard.type("5000")
    guest.keyboard.press("Enter")
    expect(guest.locator("#note")).to_contain_text("those keys did nothing")
    expect(guest.locator("#amount")).to_have_value("")
    guest.keyboard.press("Escape")
    guest.keyboard.type("70")
    guest.keyboard.press("Enter")
    expect(seat(host, 1).locator(".seat__wager")).to_contain_text("70")


def test_one_letter_twice_is_a_word_and_an_amount_that_begins_like_a_move_is_not_clipped(site, page):
    host_table(page, site.url, "TH 7C TD TS")
    sit(page, "pobi")
    expect(page.locator("#bet")).to_be_enabled()
    page.evaluate(PRESS_AT_ONCE, [["ㅇ", "KeyD"], ["ㅗ", "KeyH"], ["ㅁ", "KeyA"]])
    expect(page.locator("#note")).to_contain_text("The first keys of that were missed.")
    expect(page.locator("#amount")).not_to_be_focused()
    bet(page, 1000)
    expect(page.locator("[data-action=surrender].takes-keys")).to_be_visible()
    page.keyboard.press("Escape")
    page.evaluate(PRESS_AT_ONCE, [["ㄱ", "KeyR"], ["ㄱ", "KeyR"]])
    expect(page.locator("#note")).to_have_text("That looked like typing, so no move was made.")
    page.wait_for_timeout(700)  # A key's move would have been made by now.
    act(page, "stand")
    expect(page.locator("#outcome strong")).to_have_text("You won 1,000")


def test_an_amount_pasted_without_a_click_in_its_field_is_the_one_that_enter_bets(site, new_page):
    page = new_page(permissions=["clipboard-write"])
    host_table(page, site.url, "TS 9C 9H 7D")
    sit(page, "pobi")
    expect(page.locator("#bet")).to_be_enabled()
    page.evaluate("navigator.clipboard.writeText('100\\n200')")
    for _ in ("outside the field", "in it"):
        page.keyboard.press("ControlOrMeta+v")
        expect(page.locator("#amount")).to_have_value("100; 200")
        expect(page.locator("#bet small")).to_have_text("")
    page.locator("#prompt").click()
    page.evaluate("navigator.clipboard.writeText('500')")
    expect(page.locator("#amount")).not_to_be_focused()
    open_tab(page, "chat")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#chat-text")).to_have_value("500")
    page.locator("#prompt").click()
    page.keyboard.press("ControlOrMeta+v")
    page.keyboard.press("Enter")
    expect(page.locator(".seat--mine .seat__wager")).to_match_aria_snapshot("- paragraph: Bet 500")


def test_a_button_clicked_outside_the_dock_leaves_the_keys_to_the_game(site, page):
    code = host_table(page, site.url)
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        for amount, clicked in enumerate(
            ["#reactions button", "#mute", "#log-tab", "[data-command=help]"], 1
        ):
            page.locator(clicked).first.click()
            if "help" in clicked:
                page.keyboard.press("Escape")
            expect(page.locator("#dock")).to_be_focused()
            page.keyboard.type(f"{amount}00")
            expect(page.locator("#bet")).to_be_enabled()
            page.keyboard.press("Enter")
            expect(seat(page, 0).locator(".seat__wager .figure-full")).to_have_text(f"{amount}00")
            page.locator("#prompt").click()
        page.locator("[data-command=help]").first.press("Enter")
        page.keyboard.press("Escape")
        expect(page.locator("[data-command=help]").first).to_be_focused()


def test_a_word_made_only_of_the_moves_keys_neither_bets_nor_moves(site, page):
    host_table(page, site.url, "TH 7C 4D TS 5S")
    sit(page, "pobi")
    button(page, "Add 1K").click()
    enter = ["Enter", "Enter"]
    for word in ([["ㄴ", "KeyS"], ["ㅔ", "KeyP"]], [["y", "KeyY"]]):
        page.evaluate(PRESS_AT_ONCE, [*word, enter])
        assert page.locator("#note").text_content() == "That looked like typing, so no bet was made."
    page.locator("#bet").click()
    act(page, "hit")
    expect(page.locator("#prompt")).to_contain_text("19")
    one_letter = [[["y", "KeyY"], then] for then in (enter, [" ", "Space"], ["Backspace", "Backspace"])]
    for keys in ([["ㅇ", "KeyD"], ["ㅗ", "KeyH"]], *one_letter):
        expect(page.locator("[data-action=hit].takes-keys")).to_be_visible()
        page.evaluate(PRESS_AT_ONCE, [["Escape", "Escape"], *keys])
        assert page.locator("#note").text_content() == "That looked like typing, so no move was made."
        page.wait_for_timeout(700)  # A key's move would have been made by now.
    act(page, "stand")
    expect(page.locator("#outcome p")).to_have_text("Your 19 beats the dealer’s 17.")


def test_a_refused_amount_is_replaced_by_a_new_one_and_kept_by_a_correction(site, page):
    host_table(page, site.url, rules={"min_bet": 100, "max_bet": 20_000})
    sit(page, "pobi")
    field, devtools = page.locator("#amount"), page.context.new_cdp_session(page)
    for refused, keys, result in (
        ("50", "100", "100"),
        ("5", "k", "5k"),
        ("50", "0.5k", "0.5k"),
        ("50", "max", "max"),
        ("50", "천", "천"),
        ("1만5", "천", "1만5천"),
        ("50000", ["Backspace"], "5000"),
        ("50", ["Escape", "7"], "7"),
    ):
        field.fill(refused)
        expect(page.locator("#bet")).to_be_enabled()
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "true")
        for key in keys:
            if key.isascii():
                page.keyboard.press(key)
            else:
                devtools.send(
                    "Input.imeSetComposition", {"text": key, "selectionStart": 1, "selectionEnd": 1}
                )
                page.keyboard.insert_text(key)
        expect(field).to_have_value(result)


def test_escape_empties_an_amount_made_of_chips_unless_it_closes_a_dialog(site, page):
    host_table(page, site.url)
    sit(page, "pobi")
    button(page, "Add 1K").click()
    page.locator('[data-command="menu"]').click()
    page.keyboard.press("Escape")
    page.locator("#double-bet").click()
    expect(page.locator("#amount")).to_have_value("2,000")
    page.keyboard.press("Escape")
    expect(page.locator("#amount")).to_have_value("")
    expect(page.locator("#bet")).to_contain_text("10,000")


def test_a_key_that_comes_too_soon_or_is_not_on_offer_is_said_to_have_done_nothing(site, page):
    host_table(page, site.url, "TS TD 5H 7C", preset="casino")
    sit(page, "pobi")
    bet(page, 100)
    expect(button(page, "Hit")).to_be_enabled()
    page.locator('[data-command="menu"]').click()
    note = page.evaluate("""() => new Promise((done) => {
        const dialog = document.querySelector("#menu-dialog");
        dialog.addEventListener("close", () => {
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "h", bubbles: true}));
            done(document.querySelector("#note").textContent);
        });
        dialog.close();
    })""")
    assert note == "That came too soon, so nothing happened."
    page.keyboard.press("Escape")
    page.keyboard.press("p")
    expect(page.locator("#note")).to_have_text("“Split” is not possible now.")
