"""Waiting for a seat: in the queue, or for a bot to give way."""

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


def queue_at_a_full_table(site, page, new_page, name):
    host_table(page, site.url, rules={"seats": 1})
    sit(page, "pobi")
    late = open_table(new_page(), page.url)
    late.locator("#name").fill(name)
    late.locator("#name").press("Enter")
    expect(late.locator("#watch-reason")).to_have_text("The next free seat is yours.")
    return late


def test_someone_whom_the_host_takes_out_of_the_queue_is_told(site, page, new_page):
    late = queue_at_a_full_table(site, page, new_page, "mina")
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(late.locator("#news-banner")).to_have_text("You are no longer in the queue.")


def test_the_tv_offers_the_queue_and_a_lock_promises_no_seat_to_those_in_it(site, page, new_page):
    late = queue_at_a_full_table(site, page, new_page, "mina")
    tv = open_table(new_page(), f"{page.url}tv/")
    expect(tv.locator("#tv-invite h2")).to_have_text("Scan to queue")
    use_menu(page, "settings")
    page.get_by_label("Lock the table").check()
    button(page, "Save").click()
    expect(late.locator("#watch-reason")).to_have_text(
        "The table is locked. You keep your place in the queue until it is unlocked."
    )


def test_a_question_goes_with_its_seat_and_a_seat_no_longer_kept_is_told(site, page, new_page):
    host_table(page, site.url, "TH TD TC 9S 9H 9D", {"seats": 2})
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    use_menu(friend, "leave")
    open_tab(page, "people")
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(friend.locator("#news-banner")).to_contain_text("removed")
    expect(friend.locator("#confirm-dialog")).to_be_hidden()

    use_menu(page, "add_bot")
    expect(page.locator(".seat__name:visible")).to_have_count(2)
    bet(page, 100)
    expect(friend.locator(".seat--dealt")).to_have_count(2)
    friend.locator("#name").fill("lee")
    friend.locator("#name").press("Enter")
    button(page, "Manage lee").click()
    button(page, "Remove").click()
    expect(friend.locator("#news-banner")).to_contain_text("No seat is being kept for lee any more.")
    friend.locator("#name").fill("lee")
    friend.locator("#name").press("Enter")
    button(page, "Manage lee").wait_for()
    act(page, "stand")
    expect(friend.locator(".seat--mine")).to_have_count(1)
    expect(friend.locator("#news-banner")).not_to_contain_text("No seat")


def test_names_that_wait_for_bots_seats_are_all_named_and_all_stop_waiting(site, page, new_page):
    host_table(page, site.url, "TH TD TC 9S 9H 9D 9C 8S", {"seats": 3})
    sit(page, "pobi")
    for seats in (2, 3):
        use_menu(page, "add_bot")
        expect(page.locator(".seat__name:visible")).to_have_count(seats)
    use_menu(page, "close")
    expect(page.locator("#confirm-gentler")).to_be_hidden()
    bet(open_table(page.context.new_page(), page.url), 100)
    expect(button(page, "Finish this round first")).to_be_visible()

    late = open_table(new_page(), page.url)
    late.locator("#name").fill("mina, jason")
    late.locator("#name").press("Enter")
    expect(late.locator("#watch-reason")).to_contain_text(re.compile("(mina.*jason|jason.*mina).* get seats"))
    expect(late.locator("#people-list li").last).to_contain_text("Waiting for a seat")
    button(late, "Give up the seat").click()
    expect(late.locator("#name")).to_be_visible()

    button(page, "Cancel").click()
    use_menu(page, "another")
    expect(page.locator("#note")).to_have_text("Finish your turn first. You can then type the name.")
    act(page, "stand")
    expect(page.locator("#name")).to_be_visible()


def test_a_second_name_that_waits_for_a_bots_seat_is_told_so(site, page):
    code = host_table(page, site.url, "TH TD TC 9S 9H 9D 9C 8S", {"seats": 3})
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        sit(page, "pobi")
        use_menu(page, "add_bot")
        expect(page.locator(".seat__name:visible")).to_have_count(3)
        guests.bet(0, 100)
        bet(page, 100)
        expect(page.locator("#prompt")).to_contain_text("jason")
        use_menu(page, "another")
        page.locator("#name").fill("omar")
        page.locator("#name").press("Enter")
        expect(page.locator("#news-banner")).to_have_text("omar will be seated when this round ends.")


def test_a_name_changed_while_the_queue_gives_a_seat_is_that_seats(site, page, new_page):
    late = queue_at_a_full_table(site, page, new_page, "jason")
    button(late, "Menu").click()
    late.locator('#menu-dialog [data-command="profile"]:visible').click()
    late.locator("#profile-name").fill("mina")
    use_menu(page, "leave")
    page.locator("#confirm").click()
    expect(late.locator(".seat--mine")).to_have_count(1)
    late.locator("#profile-name").press("Enter")
    expect(seat(page, 0).locator(".seat__name")).to_have_text("mina")


def test_the_dialog_about_someone_in_the_queue_follows_them_to_their_seat(site, page):
    code = host_table(page, site.url, rules={"seats": 1})
    with Guests(site.url, code) as seated, Guests(site.url, code) as queued:
        seated.sit("jason", 0)
        queued.do("watch", name="mina", queue=True)
        page.locator("#people-tab").click()
        button(page, "Manage mina").click()
        seated.do("leave", seat=0)
        expect(page.locator(".seat__name:visible")).to_have_text(["mina"])
        button(page, "Remove").click()
        expect(page.locator(".seat__name:visible")).to_have_count(0)
