"""On a screen with several names, input stays with the name that it was for."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    Guests,
    SocketProxy,
    act,
    bet,
    button,
    host_table,
    open_tab,
    open_table,
    seat,
    sit,
    use_menu,
)

KEEP_TYPING = """window.typing = setInterval(
  () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" })), 100)"""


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


def test_an_amount_does_not_pass_to_the_next_name_when_its_own_sits_out(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    page.locator("#amount").fill("all in")
    expect(page.locator("#prompt")).to_contain_text(re.compile("pobi.?: 1,000,000 is not bet yet"))
    use_menu(page, "sit_out")
    expect(page.locator("#prompt")).to_contain_text(re.compile("jason.?, place your bet"))
    expect(page.locator("#amount")).to_have_value("")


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


def test_a_slow_or_late_bet_and_a_choice_made_ahead_say_whose_they_are(site, page, new_page):
    host_table(page, site.url, "KS 5D 9C KH 6D 8D")
    sit(page, "pobi")
    phone = new_page(size=(360, 640))
    proxy = SocketProxy(phone)
    sit(open_table(phone, page.url), "jason, mina")
    bet(page, 100)
    bet(phone, 100)
    expect(phone.locator("#prompt")).to_contain_text("mina")
    proxy.blocked = {"up"}
    bet(phone, 200)
    expect(phone.locator("#prompt")).to_have_text("mina: Sending “Bet 200”…")
    button(page.locator("#dock"), "Deal now").click()
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    proxy.reconnect()
    expect(phone.locator("#news-banner")).to_have_text(
        "mina: You were offline, so “Bet 200” came too late. Bets for that round had closed."
    )
    expect(phone.locator("#prompt")).to_have_text("pobi is playing. Choose ahead for jason.")


def test_a_repeated_enter_bets_for_the_next_name_only_once_an_amount_is_chosen(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    page.locator("#amount").fill("50")
    page.evaluate("setInterval(() => document.querySelector('#bet-form').requestSubmit(), 100)")
    expect(page.locator("#note")).to_have_text("This is another bet. Wait until the button lights up.")
    page.wait_for_timeout(2500)  # As long as a button's place is guarded.
    expect(page.locator(".seat--staked")).to_have_count(1)
    page.locator("#amount").fill("200")
    expect(seat(page, 1).locator(".seat__wager")).to_contain_text("200")


def test_results_keep_their_names_after_everyone_on_the_screen_has_left(site, page):
    host_table(page, site.url, "TS TH 9C 5S QH TD")
    sit(page, "pobi, jason")
    for amount in (5000, 500):
        bet(page, amount)
    for _ in range(2):
        act(page, "stand")
    expect(page.locator("#outcome")).to_contain_text("jason: +500")
    for staying in (1, 0):
        use_menu(page, "leave")
        page.locator("#confirm").click()
        expect(page.locator(".seat--mine")).to_have_count(staying)
    expect(page.locator("#outcome strong")).to_have_text("pobi: −5,000")
    expect(page.locator("#outcome p")).to_contain_text("jason: +500")


def test_a_name_that_play_again_cannot_seat_is_told(site, page):
    host_table(page, site.url)
    sit(page, "pobi, jason")
    use_menu(page, "rules")
    page.locator("#rules-form [data-options] > summary").click()
    page.get_by_label("Seats per device").select_option("1")
    button(page, "Apply rules").click()
    use_menu(page, "close")
    page.locator("#confirm").click()
    button(page, "Play again").click()
    expect(page.locator("#news-banner")).to_have_text("jason could not be seated again.")


def test_a_double_tap_on_a_names_seat_chooses_that_name(site, new_page):
    phone = new_page(size=(390, 844))
    host_table(phone, site.url)
    sit(phone, "ann, bob")
    seat(phone, 1).dblclick()
    expect(phone.locator(".tap-shield")).to_have_text("Wait a second, and tap again.")
    expect(seat(phone, 1)).to_contain_class("seat--focus")


def test_amounts_entered_faster_than_the_line_never_reach_the_wrong_name(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi, jason, mina")
    expect(page.locator("#bet")).to_be_enabled()
    page.locator("#amount").focus()
    proxy.blocked = {"up"}
    page.keyboard.type("100\n200\n")
    page.evaluate(KEEP_TYPING)
    proxy.reconnect()
    expect(page.locator("#prompt")).to_contain_text("jason")
    expect(page.locator("#bet")).to_be_enabled()
    page.keyboard.type("300\n")
    page.evaluate("clearInterval(typing)")
    expect(page.locator("#news-banner")).to_contain_text("That bet came too soon.")
    page.wait_for_timeout(2_100)
    page.keyboard.type("200\n")
    expect(page.locator(".seat--staked .seat__wager .figure-full")).to_have_text(["100", "200"])
    expect(page.locator("#news-banner")).to_be_empty()


@pytest.mark.parametrize("first_amount", ["refused", "typed before bets opened"])
def test_a_lost_amount_does_not_pass_the_next_names_amount_to_the_first(site, page, first_amount):
    host_table(page, site.url, "TS TH 9C 9S 9H 8D", {"min_bet": 100})
    sit(page, "pobi, jason")
    page.evaluate(KEEP_TYPING)
    if first_amount != "refused":
        bet(page, 100)
        bet(page, 100)
        act(page, "stand")
        page.keyboard.type("1000\n")
        act(page, "stand")
    expect(page.locator("#bet")).to_be_visible()
    expect(page.locator("#bet")).to_be_enabled()
    page.locator("#amount").focus()
    page.keyboard.type("50\n2000\n" if first_amount == "refused" else "2000\n")
    expect(page.locator("#news-banner")).to_contain_text("That bet came too soon.")
    expect(page.locator("#prompt")).to_contain_text("pobi: 2,000 is not bet yet.")


def test_a_screen_says_which_of_its_names_is_leaving(site, page):
    code = host_table(page, site.url, "TS TD TH 9C KS KD KH 8D", {"turns": "together"})
    sit(page, "pobi, jason")
    with Guests(site.url, code) as mina:
        mina.sit("mina", 2)
        mina.bet(2, 10)
        bet(page, 10)
        expect(page.locator("#prompt")).to_contain_text("jason")
        bet(page, 10)
        expect(button(page, "Stand")).to_be_enabled()
        for name in ("pobi", "jason"):
            page.locator('[data-command="menu"]').click()
            page.locator("#menu-seat").select_option(label=name)
            page.locator('[data-command="leave"]').click()
            page.locator("#confirm").click()
            expect(page.locator("#confirm-dialog")).to_be_hidden()
        expect(page.locator("#prompt")).to_have_text("pobi: You leave your seat when this round ends.")


def test_names_sit_out_and_come_back_one_by_one_and_get_no_bet_of_a_friend(site, page):
    code = host_table(page, site.url, "TS TD 9H 7C")
    sit(page, "mina, jun")
    button(page, "Next seat").click()
    assert page.locator("#note").text_content() == ""
    expect(page.locator("#prompt")).to_have_text("jun, place your bet.")
    use_menu(page, "sit_out")
    expect(page.locator("#prompt")).to_have_text("mina, place your bet.")
    use_menu(page, "sit_out")
    with Guests(site.url, code) as guests:
        guests.sit("pobi", 2)
        guests.bet(2, 100)
        expect(page.locator("#prompt")).to_have_text("mina: You are sitting out.")
        for name in ("mina", "jun"):
            back = button(page, f"{name} is back")
            expect(back).to_be_visible()
            assert (back.get_attribute("data-always-ready") is not None) == (name == "mina")
            back.click()
        expect(page.locator(".seat--mine .tag--away")).to_have_count(0)


def test_no_bet_is_taken_while_a_name_is_on_its_way_out(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "mina, jun")
    proxy.blocked = {"up"}
    use_menu(page, "sit_out")
    page.keyboard.press("Escape")
    expect(page.locator("#prompt")).to_have_text("Waiting for the table to answer…")
    expect(page.locator("#bet-form .is-offered")).to_have_count(0)


def test_an_amount_waits_for_the_name_that_it_was_typed_for_or_is_said_to_be_dropped(site, page):
    held = []
    page.route_web_socket(re.compile("/ws/tables/"), lambda browser: hold_commands(browser, held))
    host_table(page, site.url)
    sit(page, "ann, bob, cat, dan")
    field, prompt = page.locator("#amount"), page.locator("#prompt")

    use_menu(page, "sit_out")
    page.keyboard.press("Escape")
    field.fill("500")
    held.pop()()
    expect(prompt).to_have_text("bob: 500 is not bet yet. Press Bet.")

    page.locator("#bet").click()
    seat(page, 3).locator(".seat__plate").click()
    field.fill("700")
    held.pop()()
    expect(prompt).to_have_text("dan: 700 is not bet yet. Press Bet.")
    expect(page.locator("#bet")).to_be_enabled()
    expect(prompt).to_contain_text("dan")

    seat(page, 2).locator(".seat__plate").click()
    expect(page.locator("#news-banner")).to_have_text(
        "The controls have moved on to cat, so 700 was not staked."
    )


@pytest.mark.parametrize(
    ("typed", "told"),
    [("1000", ["mina: The cards were dealt first, so 1000 was not staked."]), ("500", [])],
    ids=["the other name's bet", "their own bet"],
)
def test_an_amount_that_misses_the_deal_is_compared_with_its_own_names_bet(site, page, typed, told):
    code = host_table(page, site.url, "KS 9C 6H 8D 9S 7C 7H 9D")
    sit(page, "pobi, mina")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 6)
        bet(page, 1000)
        expect(page.locator("#prompt")).to_have_text("mina, place your bet.")
        bet(page, 500)
        expect(page.locator("#clear-bet")).to_be_enabled()
        page.locator(".seat--mine .seat__plate").last.click()
        page.locator("#amount").fill(typed)
        guests.bet(6, 100)
        expect(page.locator("#prompt")).to_contain_text("Your turn, pobi")
        expect(page.locator("#news-banner p")).to_have_text(told)


def test_autoplay_is_shown_and_set_for_each_name_however_slow_the_answer(site, page):
    held = []
    page.route_web_socket(re.compile("/ws/tables/"), lambda browser: hold_commands(browser, held))
    host_table(page, site.url, rules={"turn_seconds": 30})
    sit(page, "pobi, mina")
    button(page, "Menu").click()
    page.locator("#menu-dialog details:has(#autoplay) summary").click()
    picker, autoplay = page.locator("#menu-seat"), page.locator("#autoplay")
    for wanted in (True, False, True):
        autoplay.set_checked(wanted)
    picker.select_option(label="mina")
    expect(autoplay).not_to_be_checked()
    picker.select_option(label="pobi")
    expect(autoplay).to_be_checked()
    assert len(held) == 3


def test_the_last_name_to_leave_a_locked_table_is_warned_while_the_first_is_still_leaving(
    site, page, new_page
):
    host_table(page, site.url, "KS 9C 6H 8D 9S 7C 7H 9D", {"turns": "together"})
    friends = open_table(new_page(), page.url)
    sit(friends, "mina, jun")
    sit(page, "pobi")
    use_menu(page, "settings")
    page.get_by_label("Lock the table").check()
    button(page, "Save").click()
    bet(page, 100)
    bet(friends, 100)
    expect(friends.locator("#prompt")).to_have_text("jun, place your bet.")
    bet(friends, 100)
    expect(friends.locator("#prompt")).to_contain_text("Your turn, mina")
    use_menu(friends, "leave")
    expect(friends.locator("#confirm-text")).not_to_contain_text("locked")
    friends.locator("#confirm").click()
    expect(friends.locator("#prompt")).to_contain_text("Your turn, jun")
    use_menu(friends, "leave")
    expect(friends.locator("#confirm-text")).to_contain_text("you cannot sit down again")


def hold_commands(browser, held):
    """Adds to `held` a function that lets a bet, a sitting out or a change of autoplay through."""
    server = browser.connect_to_server()

    def pass_on(text):
        if re.search('"type":"(bet|sit_out|set_autoplay)"', text):
            held.append(lambda: server.send(text))
        else:
            server.send(text)

    browser.on_message(pass_on)
