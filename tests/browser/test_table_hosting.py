"""The host's controls, chat, and the states in which one can only watch."""

import re

from playwright.sync_api import expect

from tests.browser.table_kit import (
    Guests,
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

MARKUP = "<img src=x onerror=alert(1)>"


def manage(host, name, command):
    open_tab(host, "people")
    button(host, f"Manage {name}").click()
    button(host, command).click()


def host_and_guest(site, new_page, cards="", **options):
    host = new_page()
    code = host_table(host, site.url, cards, **options)
    sit(host, "pobi")
    guest = open_table(new_page(), f"{site.url}/t/{code}/")
    sit(guest, "jason")
    return host, guest


def test_the_host_pauses_stands_a_stalling_hand_changes_rules_and_closes(site, new_page, assert_accessible):
    host, guest = host_and_guest(site, new_page, "TS TH  9C  9S 9H  8D " * 2)
    bet(host, 100)
    bet(guest, 100)
    use_menu(host, "pause")
    expect(guest.locator("#prompt")).to_have_text("The host has paused the game.")
    expect(button(host, "Stand")).to_be_disabled()
    host.locator("#shortcut").click()
    act(host, "stand")
    button(host, "Menu").click()
    button(host, "Stand for jason").click()
    expect(guest.locator("#outcome strong")).to_have_text("You won 100")
    expect(guest.locator("#log-lines")).to_contain_text("jason: Stand (by the host)")

    bet(guest, 500)
    use_menu(host, "rules")
    host.locator("#rules-form [data-options] > summary").click()
    host.get_by_label("Minimum bet").fill("2,000,000")
    button(host, "Apply rules").click()
    expect(host.locator("#rules-form").get_by_role("alert")).to_contain_text("1,000,000")
    host.get_by_label("Minimum bet").fill("50")
    host.locator("[data-rare-options] summary").click()
    host.get_by_label("Blackjack pays").select_option("6:5")
    button(host, "Apply rules").click()
    changes = "New rules. Minimum bet: 50 · Blackjack pays: 6:5."
    expect(guest.locator("#news-banner p").last).to_have_text(f"{changes} Bet again.")
    expect(host.locator("#news-banner")).to_have_text(changes)
    expect(guest.locator(".felt__headline")).to_have_text("Blackjack pays 6:5")
    expect(guest.locator("#limits")).to_have_text("Bets 50 to 1,000,000")
    expect(seat(guest, 1).locator(".seat__stack .figure-full")).to_have_text("1,000,100")

    bet(host, 100)
    bet(guest, 100)
    use_menu(host, "close")
    host.locator("#confirm").click()
    for page in (host, guest):
        expect(page.locator("#prompt")).to_have_text("This table is closed.")
        expect(page.locator("#news-banner")).to_contain_text("All stakes are back.")
    guest.reload()
    expect(guest.locator("#dock").get_by_role("link", name="See the recap")).to_be_visible()
    expect(guest.locator("#podium li")).to_have_text(["#1pobi+100", "#1jason+100"])
    assert_accessible(guest)


def test_the_host_mutes_bars_locks_and_hands_over(site, new_page):
    host, guest = host_and_guest(site, new_page)
    button(guest, "Menu").click()
    expect(guest.get_by_text("Rules, name and closing")).to_be_hidden()
    guest.keyboard.press("Escape")

    guest.locator("#chat-text").fill("losers")
    guest.locator("#chat-text").press("Enter")
    expect(host.locator("#chat").get_by_text("losers")).to_be_visible()
    manage(host, "jason", "Mute in chat")
    open_tab(host, "chat")
    expect(host.locator("#chat").get_by_text("losers")).to_be_hidden()
    expect(guest.get_by_placeholder("You are muted.")).to_be_disabled()
    manage(host, "jason", "Unmute")
    expect(guest.locator("#chat-text")).to_be_enabled()
    expect(guest.locator("#chat").get_by_text("losers")).to_be_visible()

    manage(host, "jason", "Remove and bar")
    expect(guest.locator("#watch-reason")).to_contain_text("barred")
    expect(guest.locator("#prompt")).to_have_text("Bets are open.")
    expect(guest.locator("#news-banner")).to_have_text("jason was removed from the table.")
    use_menu(host, "settings")
    host.get_by_label("Table name").fill("After hours")
    host.get_by_label("Lock the table").check()
    button(host, "Save").click()
    manage(host, "jason", "Lift the bar")
    expect(guest.locator("#watch-reason")).to_contain_text("locked")
    expect(guest.get_by_role("heading", level=1)).to_have_text("After hours")

    host.get_by_role("button", name=re.compile("Manage Watcher")).click()
    button(host, "Make host").click()
    button(host, "Give the table").click()
    expect(guest.locator("#news-banner p").last).to_have_text("You are now the host.")
    expect(host.get_by_role("button", name=re.compile("Manage"))).to_have_count(0)
    sit(guest, "jason")
    guest.context.close()
    expect(seat(host, 1).locator(".tag--offline")).to_be_visible()


def test_bots_are_marked_and_give_their_seat_to_a_person(site, page, new_page):
    code = host_table(page, site.url, "TS TH  9C  9S 9H  8D", {"seats": 2})
    sit(page, "pobi")
    use_menu(page, "add_bot")
    expect(seat(page, 1).locator(".tag--bot")).to_be_visible()
    manage(page, seat(page, 1).locator(".seat__name").inner_text(), "Remove")
    expect(seat(page, 1)).to_contain_class("seat--empty")
    page.locator("#people").get_by_role("button", name="Add a bot").click()
    bet(page, 100)
    expect(button(page, "Stand")).to_be_enabled()

    late = open_table(new_page(), f"{site.url}/t/{code}/")
    expect(late.locator("#prompt")).to_contain_text("a bot will give you its seat")
    late.keyboard.type("jason\n")
    expect(late.locator("#watch-reason")).to_contain_text("seat when this round ends")
    later = open_table(new_page(), f"{site.url}/t/{code}/")
    expect(later.locator("#prompt")).to_contain_text("The table is full")
    act(page, "stand")
    expect(late.locator(".seat--mine .seat__name")).to_have_text("jason")


def test_markup_stays_text_and_chat_is_kept_for_latecomers(site, page, new_page):
    code = host_table(page, site.url, name=MARKUP)
    sit(page, "<i>a</i>")
    page.locator("#chat-text").fill(MARKUP)
    page.locator("#chat-text").press("Enter")
    expect(page.locator(".chat__message")).to_have_text([f"<i>a</i> {MARKUP}"])

    phone = new_page(size=(390, 844))
    policy = phone.goto(f"{site.url}/t/{code}/").headers["content-security-policy"]
    assert "unsafe" not in policy
    expect(phone.locator(".chat__message")).to_have_text([f"<i>a</i> {MARKUP}"])
    expect(phone.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(seat(phone, 0).locator(".seat__name")).to_have_text("<i>a</i>")
    expect(phone.locator('i, img[src="x"]')).to_have_count(0)

    with Guests(site.url, code) as guests:
        guests.do("chat", text="hello")
        expect(phone.locator("#unread")).to_have_text("1")
        open_tab(phone, "chat")
        expect(phone.locator("#unread")).to_be_hidden()
        expect(phone.locator(".chat__message").last).to_have_text(re.compile(r"^Watcher \S+ hello$"))
        expect(page.locator("#people-list .tag--watching")).to_have_count(2)
    button(page, "👍").click()
    expect(seat(phone, 0).locator(".seat__reaction")).to_have_text("👍")


def test_on_a_phone_the_chat_closes_when_the_players_turn_comes(site, new_page):
    phone = new_page(size=(360, 640), has_touch=True)
    code = host_table(phone, site.url, "TS TH  9C  9S 9H  8D")
    with Guests(site.url, code) as guests:
        sit(phone, "pobi")
        guests.sit("jason", 1)
        bet(phone, 100)
        open_tab(phone, "chat")
        expect(phone.locator("#felt")).to_be_hidden()
        guests.bet(1, 100)
        expect(seat(phone, 0).locator(".hand")).to_be_visible()


def test_a_dialog_offers_a_way_back_to_a_turn_and_keeps_what_was_typed(site, new_page, assert_accessible):
    phone = new_page(size=(360, 640))
    code = host_table(phone, site.url, "TS TH  9C  9S 9H  8D")
    way_back = button(phone, "Your turn · Back to play")
    minimum = phone.get_by_label("Minimum bet")
    with Guests(site.url, code) as guests:
        sit(phone, "pobi")
        guests.sit("jason", 1)
        bet(phone, 100)
        use_menu(phone, "rules")
        phone.locator("#rules-form [data-options] > summary").click()
        minimum.fill("50")
        expect(way_back).to_be_hidden()
        guests.bet(1, 100)
        expect(way_back).to_be_in_viewport(ratio=1)
        assert_accessible(phone)
        way_back.click()
        act(phone, "stand")

        use_menu(phone, "rules")
        expect(minimum).to_have_value("50")
        phone.keyboard.press("Escape")
        use_menu(phone, "rules")
        expect(minimum).to_have_value("1")


def test_nobody_is_hurried_or_asked_about_a_turn_that_they_will_not_have(site, page, new_page):
    code = host_table(page, site.url, "TS TH  9C  9S 9H  8D", {"turn_seconds": 300})
    sit(page, "pobi")
    guest = open_table(new_page(), f"{site.url}/t/{code}/")
    sit(guest, "jason")
    bet(page, 100)
    bet(guest, 100)
    expect(button(guest, "Hit on my turn")).to_be_visible()
    manage(page, "jason", "Remove")
    expect(guest.locator("#prompt")).to_have_text(
        "jason was removed from the table. The hand stands as it is."
    )
    expect(button(guest, "Hit on my turn")).to_be_hidden()

    late = open_table(new_page(), f"{site.url}/t/{code}/")
    expect(late.locator("#name")).to_be_visible()
    expect(late.locator("#countdown")).to_be_hidden()
    sit(late, "woni")
    expect(late.locator("#countdown")).to_be_visible()


def test_an_open_question_follows_the_table_and_takes_no_tap_as_it_changes(site, page):
    code = host_table(page, site.url)
    open_tab(page, "people")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        guests.sit("mina", 1)
        button(page, "Manage mina").click()
        button(page, "Remove and bar").click()
        expect(page.locator("#confirm-title")).to_have_text("Remove and bar jason and mina?")
        page.evaluate("() => { window.setTimeout = () => 0; }")  # The dialog would take taps again by itself.
        guests.sit("lee", 2)
        expect(page.locator("#confirm-title")).to_have_text("Remove and bar jason, mina, and lee?")
        expect(page.locator("#confirm-dialog")).to_contain_class("dialog--shifted")


def test_a_form_left_open_does_not_undo_what_the_hosts_other_device_changed(site, page):
    host_table(page, site.url)
    laptop = open_table(page.context.new_page(), page.url)
    for each in (page, laptop):
        use_menu(each, "settings")
    page.locator("#table-name-field").fill("Friday")
    laptop.locator("#table-locked-field").check()
    laptop.locator("#table-name-field").fill("Monday")
    laptop.keyboard.press("Enter")
    expect(page.locator("#table-locked-field")).to_be_checked()
    expect(page.locator("#table-name-field")).to_have_value("Friday")
    page.keyboard.press("Escape")

    for each in (page, laptop):
        use_menu(each, "rules")
    laptop.locator("#rules-form [name=min_bet]").evaluate("(field) => (field.value = '500')")
    button(laptop, "Apply rules").click()
    expect(page.locator("#rules-form [name=min_bet]")).to_have_value("500")


def test_a_clock_on_a_pause_ends_with_it_and_someone_removed_in_a_hand_is_told_at_once(site, page, new_page):
    host_table(page, site.url, "TS 2C 9S TH 3D 8D", {"turn_seconds": 300})
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    bet(friend, 100)
    bet(page, 100)
    expect(button(page, "Stand")).to_be_enabled()
    use_menu(page, "pause")
    use_menu(friend, "call_clock")
    expect(page.locator("#news-banner")).to_contain_text("play goes on when it runs out")
    use_menu(page, "resume")
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    assert page.locator("#news-banner").inner_text() == ""

    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    expect(page.locator("dialog[open]")).to_contain_text("hand stands as it is")
    button(page, "Remove").click()
    expect(friend.locator("#prompt")).to_have_text(
        "mina was removed from the table. The hand stands as it is."
    )


def test_a_guest_who_leaves_a_locked_table_is_warned_and_its_owner_is_not(site, new_page):
    host, guest = host_and_guest(site, new_page)
    use_menu(host, "settings")
    host.get_by_label("Lock the table").check()
    button(host, "Save").click()
    expect(host.locator("dialog[open]")).to_have_count(0)
    expect(guest.locator("#news-banner")).to_have_text("The table is now locked.")
    for each in (host, guest):
        use_menu(each, "leave")
    expect(guest.locator("#confirm-text")).to_contain_text("you cannot sit down again")
    expect(host.locator("#confirm-text")).to_contain_text(re.compile("stays in the standings.$"))
