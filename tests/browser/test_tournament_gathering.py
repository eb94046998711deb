"""A tournament's page before the start, and what is carried from it to the table."""

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.table_kit import (
    KEEP_TAPPING,
    SocketProxy,
    button,
    centre_of,
    open_table,
)
from tests.browser.tournament_kit import (
    AT_A_TABLE,
    enter,
    host_tournament,
    press_start,
    start,
)


def test_a_sentence_begun_before_the_start_is_finished_in_the_chat(site, page, new_page):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "jason")
    friend.locator("#chat-text").press_sequentially("last time I lost ")
    start(page, 2)
    expect(friend.locator("#bet")).to_have_attribute("aria-disabled", "false")
    friend.keyboard.type("5000")
    friend.keyboard.press("Enter")
    expect(page.locator("#chat-messages")).to_contain_text("last time I lost 5000")
    expect(friend.locator("#prompt")).to_have_text("Place your bet.")


def test_after_a_message_the_cursor_is_still_in_the_chat_and_bet_waits_for_late_taps(site, page, new_page):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "jason")
    friend.add_init_script("""new MutationObserver(() => {
      if (document.querySelector("#dock[data-mode=bet]")) window.shownAt ??= performance.now();
      if (document.querySelector("#bet[aria-disabled=false]")) window.litAt ??= performance.now();
    }).observe(document, { subtree: true, attributes: true })""")
    friend.locator("#chat-text").fill("good luck")
    friend.keyboard.press("Enter")
    start(page, 2)
    friend.wait_for_function("() => window.litAt")
    assert friend.evaluate("litAt - shownAt") > 2000
    expect(friend.locator("#chat-text")).to_be_focused()


def test_the_tournaments_page_takes_a_run_of_taps_once_and_tells_what_became_of_people(site, page, new_page):
    link = host_tournament(page, site.url)
    friends = [enter(open_table(new_page(), link), name) for name in ("jason", "mina")]
    button(page, "Add a bot").click()
    press_start(page, 3)
    page.locator("#confirm").click()
    expect(page.locator("#status")).to_contain_text("It began before you had entered")
    button(page, "Pause all tables").click(trial=True)
    page.evaluate(KEEP_TAPPING.replace("100)", "500)"), centre_of(button(page, "Pause all tables")))
    page.wait_for_function("() => taps.length > 3")
    assert [page.evaluate(f"taps[{index}].className") for index in (2, 3)] == ["tap-shield"] * 2
    expect(page.locator("#status")).to_have_text("The host has paused the game.")

    page.reload()
    for name, command, warning in (("mina", "Remove", "placed last"), ("jason", "Make host", "its owner")):
        button(page, "Manage people").click()
        page.locator("#managed-person").select_option(label=name)
        button(page, command).click()
        expect(page.locator("#confirm-dialog")).to_contain_text(warning)
        page.locator("#confirm").click()
    expect(friends[0].locator("#news-banner")).to_contain_text("You are now the host.")
    expect(page.locator("#hosting-notice")).to_have_text("You are no longer the host.")
    expect(friends[1].locator("#status")).to_contain_text("You were removed from the tournament.")


def test_buttons_that_an_arrival_moves_take_no_tap_for_a_moment(site, new_page):
    phone = new_page(size=(360, 900))
    code = host_tournament(phone, site.url).split("/")[-2]
    enter(phone, "Montgomery")
    phone.evaluate("""new MutationObserver(() => {
      const { x, y } = document.querySelector("[data-command=add_bot]").getBoundingClientRect();
      window.reached = document.elementFromPoint(x + 20, y + 20).className;
    }).observe(document.body, { childList: true })""")
    for name in ("Alexandria", "Maximilian"):
        Player(site.url).enter(code, name)
    phone.wait_for_function("() => window.reached === 'tap-shield'")


def test_a_message_half_typed_at_the_start_goes_along_to_the_table(site, page, new_page):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "jason")
    friend.locator("#chat-text").fill("good lu")
    start(page, 2)
    friend.wait_for_url(AT_A_TABLE)
    expect(friend.locator("#chat-text")).to_have_value("good lu")


def test_open_options_follow_the_hosts_other_device_and_the_tab_keeps_its_direction(site, page):
    url = host_tournament(page, site.url)
    enter(page, "שרה")
    expect(page).to_have_title("\u2068שרה\u2069’s tournament · Blackjack")
    laptop = open_table(page.context.new_page(), url)
    for each in (page, laptop):
        each.locator('[data-command="options"]').click()
    page.locator("#option-name").fill("Friday")
    laptop.locator("#option-rounds").select_option("12")
    laptop.locator("#option-name").press("Enter")
    expect(page.locator("#option-rounds")).to_have_value("12")
    page.locator("#option-name").press("Enter")
    expect(laptop).to_have_title("Friday · Blackjack")
    laptop.locator('[data-command="options"]').click()
    expect(laptop.locator("#option-rounds")).to_have_value("12")


def test_a_refusal_goes_when_the_next_try_is_accepted(site, page):
    proxy = SocketProxy(page)
    host_tournament(page, site.url)
    enter(page, "pobi")
    proxy.blocked = {"up", "down"}
    proxy.sockets[-1].close()
    expect(page.locator("body")).not_to_have_attribute("data-connection", "open")
    button(page, "Add a bot").click()
    expect(page.locator("#problem")).to_contain_text("Try again.")
    proxy.reconnect()
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    button(page, "Add a bot").click()
    expect(page.locator("#entrants li")).to_have_count(2)
    expect(page.locator("#problem")).to_be_empty()


def test_withdrawing_asks_first_and_only_a_removal_is_reported(site, page, new_page):
    link = host_tournament(page, site.url)
    friend = enter(open_table(new_page(), link), "jason")
    button(friend, "Withdraw").click()
    expect(friend.locator("#confirm-dialog")).to_contain_text("You can enter again until it starts.")
    expect(page.locator("#entrants li")).to_have_count(1)
    friend.locator("#confirm").click()
    expect(friend.locator("#confirm-dialog")).to_be_hidden()
    expect(friend.locator("#entrants li")).to_have_count(0)
    expect(friend.locator("#problem")).to_be_empty()
    enter(friend, "jason")
    page.locator('[data-command="manage_entrants"]').click()
    page.locator("#managed-person").select_option(label="jason")
    page.locator('[data-command="entrant_remove"]').click()
    expect(friend.locator("#problem")).to_have_text("You are no longer in this tournament.")


def test_a_withdrawal_that_the_start_overtook_is_told_at_the_table(site, page, new_page):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friend = new_page()
    proxy = SocketProxy(friend)
    open_table(friend, link).locator("#name").fill("jason, jun")
    friend.locator("#enter").click()
    expect(friend.locator("#problem")).to_contain_text("each player needs a device of their own")
    enter(friend, "jason")
    button(friend, "Withdraw").click()
    proxy.go_silent("up")
    friend.locator("#confirm").click()
    start(page, 2)
    expect(friend.locator("#news-banner")).to_have_text(
        "“Withdraw” came too late: the tournament had started."
    )


def test_cancelling_before_the_start_speaks_of_no_tables_and_can_be_declined(site, page):
    host_tournament(page, site.url)
    page.locator('[data-command="cancel_tournament"]:visible').click()
    expect(page.locator("#confirm-text")).to_contain_text("It will not be played")
    button(page, "Keep the tournament").click()
    enter(page, "pobi")
    button(page, "Withdraw").click()
    expect(page.locator("#confirm-no")).to_have_text("Cancel")


def test_the_question_about_starting_follows_who_is_offline(site, page, new_page):
    link = host_tournament(page, site.url)
    enter(page, "pobi")
    friend = enter(open_table(new_page(), link), "mina")
    friend.goto("about:blank")
    expect(page.locator("#entrants .tag--offline")).to_have_count(1)
    page.locator("#start").click()
    expect(page.locator("#confirm-text")).to_contain_text("Offline now: mina.")
    open_table(friend, link)
    expect(page.locator("#confirm-text")).to_have_text("Everyone who has entered is online.")
    page.locator("#confirm").click()
    friend.wait_for_url(AT_A_TABLE)


def test_a_dialog_says_that_its_answer_is_slow(site, page):
    proxy = SocketProxy(page)
    host_tournament(page, site.url)
    button(page, "Name, rounds and rules").click()
    proxy.blocked = {"up"}
    button(page, "Save").click()
    expect(page.locator("#options-dialog").get_by_role("status")).to_have_text("Waiting for an answer…")
