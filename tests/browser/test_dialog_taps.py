"""A tap meant for a dialog, or for what it covers, presses nothing else."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    BOXES,
    KEEP_TAPPING,
    Guests,
    act,
    bet,
    button,
    centre_of,
    host_table,
    open_tab,
    open_table,
    overlap,
    seat,
    set_text_size,
    sit,
    use_menu,
)

pytestmark = pytest.mark.animated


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
    # On a busy phone, a tap can come before the next frame.
    page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    page.evaluate(KEEP_TAPPING, spot)
    page.wait_for_function("() => taps.length > 25", polling=100)
    expect(page.locator(".seat--mine")).to_have_count(0)
    assert page.evaluate("taps.at(-1).className") == "tap-shield"


def test_with_very_large_text_a_question_opens_at_its_start_and_can_be_answered(site, new_page):
    page = new_page(size=(360, 640))
    set_text_size(page, 32)
    code = host_table(page, site.url)
    with Guests(site.url, code) as guests:
        for number, name in enumerate(("jason", "minjung", "charlotte")):
            guests.sit(name, number)
        open_tab(page, "people")
        button(page, "Manage jason").click()
        button(page, "Remove and bar").click()
        expect(page.locator("#confirm-title")).to_contain_text("charlotte")
        assert page.locator("#confirm-dialog").evaluate("(dialog) => dialog.scrollTop") == 0
        page.locator("#confirm-text").click()  # Nothing covers it.
        page.locator("#confirm").click()
        expect(page.locator("#confirm-dialog")).to_be_hidden()
        expect(page.locator(".seat__name:visible")).to_have_count(0)
