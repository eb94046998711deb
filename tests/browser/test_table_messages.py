"""The table says what happened, and nothing that is not so."""

import re

import pytest
from playwright.sync_api import expect

from harness.client import Player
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


def test_a_clear_and_a_double_made_offline_are_reported_when_they_come_too_late(site, page):
    proxy = SocketProxy(page)
    code = host_table(page, site.url, "5S TH  9C  6S 9H  8D", {"turn_seconds": 300})
    sit(page, "pobi")
    other_tab = open_table(page.context.new_page(), page.url)
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        bet(page, 100)
        expect(page.locator("#prompt")).to_contain_text("jason")
        proxy.blocked = {"up", "down"}
        button(page, "Clear").click()
        expect(page.locator("#prompt")).to_have_text("Sending “Clear”…")
        guests.bet(1, 100)
        proxy.reconnect()
        news = page.locator("#news-banner p").last
        expect(news).to_have_text("You were offline, so “Clear” came too late. Your bet of 100 was dealt.")

        expect(page.locator("#countdown")).to_be_visible()
        proxy.blocked = {"up", "down"}
        proxy.sockets[-1].close()
        expect(page.locator("#countdown")).to_be_hidden()
        act(page, "double")
        use_menu(other_tab, "leave")
        other_tab.locator("#confirm").click()
        guests.act(1, "stand")
        expect(other_tab.locator("#outcome")).to_have_text("You lost 100 The dealer’s 17 beats your 11.")
        proxy.reconnect()
        expect(page.locator("#note")).to_have_text("")
        expect(news).to_have_text("You were offline, and “Double” may have come too late.")


def test_a_name_that_timed_out_on_a_shared_screen_is_told_so_and_asked_first(site, page):
    host_table(page, site.url, "AS TH  9C  KS 9H  8D", {"turn_seconds": 3})
    sit(page, "pobi، שלום")
    bet(page, 100)
    bet(page, 200)
    expect(page.locator("#prompt")).to_have_text("Time ran out, so you stood (+200). שלום, place your bet.")
    expect(page.locator("#outcome p")).to_have_text("Your 19 beats the dealer’s 17. · pobi: +150")
    expect(page.locator('#log-lines bdi[translate="no"]').last).to_have_text("שלום")
    assert not any(page.locator("#menu-seat").evaluate_all("(all) => all.map(({ translate }) => translate)"))
    button(page, "Sit out").click()
    expect(page.locator("#prompt")).to_have_text("pobi, place your bet.")


def test_an_amount_that_was_never_bet_is_reported_and_the_clock_can_be_called(site, page):
    code = Player(site.url).create_table(
        rules={"min_bet": 25, "starting_stack": 500, "bet_seconds": 3, "turn_seconds": 0},
        cards="TS 9C 9H 8D",
    )
    sit(open_table(page, f"{site.url}/t/{code}/"), "pobi")
    expect(page.locator(".tray__chip")).to_have_text(["25", "50", "100", "500"])
    button(page, "Add 25").click()
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 100)
        expect(page.locator("#news-banner")).to_contain_text("dealt first, so 25 was not staked.")
        expect(page.locator("#prompt")).to_have_text("Time ran out before you bet.")
        use_menu(page, "call_clock")
        expect(page.locator("#news-banner")).to_contain_text("pobi called the clock: the table waits")
        expect(page.locator("#countdown")).to_be_visible()


def test_a_refused_rule_is_marked_at_its_field_and_a_pause_is_not_hidden_by_a_hint(site, new_page):
    phone = new_page(size=(360, 640))
    code = host_table(phone, site.url, "TS TH  9C  2S 9H  8D")
    sit(phone, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 100)
        use_menu(phone, "rules")
        phone.locator("#rules-form [data-options] > summary").click()
        field = phone.get_by_label("Seconds per decision")
        field.fill("1.5 min")
        button(phone, "Apply rules").click()
        error = phone.locator("#rules-form .field__error")
        expect(error).to_have_text("“1.5 min” is unclear. Type a whole number, in digits only.")
        field.fill("1s")
        button(phone, "Apply rules").click()
        expect(error).to_have_text("Seconds per decision must be 3 to 300 seconds, or 0 for no timer.")
        expect(field).to_have_attribute("aria-invalid", "true")
        error.click(trial=True)  # This fails if anything covers it.
        button(phone, "Your bet · Back to play").click()

        bet(phone, 100)
        button(phone, "Hint").click()
        expect(phone.locator("#note")).to_contain_text("of the time")
        use_menu(phone, "pause")
        expect(phone.locator("#note")).to_be_empty()
        expect(phone.locator("#prompt")).to_have_text("The host has paused the game.")


def test_the_lobby_the_tv_and_the_people_list_tell_the_truth(site, page, new_page):
    code = host_table(page, site.url, rules={"seats": 3}, name="Three seats", listed=True)
    tv = open_table(new_page(), f"{site.url}/t/{code}/tv/")
    open_tab(page, "people")
    expect(page.locator("#people-list li").last).to_have_text("TV view")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        guests.sit("mina", 1)
        page.locator("#people").get_by_role("button", name="Add a bot").click()
        lobby = new_page()
        lobby.goto(site.url)
        listed = lobby.locator("#listed-tables a", has_text="Three seats")
        expect(listed).to_have_text(re.compile("^Three seats2 of 3 seated1 bot.*Join$"))

        tv.set_viewport_size({"width": 960, "height": 540})
        assert tv.locator("#standings-rows bdi").first.evaluate("(name) => name.offsetHeight") < 24, (
            "one line"
        )

        button(page, "Manage mina").click()
        button(page, "Remove and bar").click()
        expect(page.locator("#confirm-title")).to_have_text("Remove and bar jason and mina?")
        button(page, "Cancel").click()
        button(page, "Manage mina").click()
        button(page, "Remove").click()
        expect(seat(page, 1)).to_contain_class("seat--empty")
        expect(seat(page, 0).locator(".seat__name")).to_have_text("jason")

    expect(tv.locator("#tv-invite h2")).to_have_text("Scan to play")
    use_menu(page, "settings")
    page.get_by_label("Lock the table").check()
    button(page, "Save").click()
    expect(tv.locator("#tv-invite h2")).to_have_text("Scan to watch")
    button(page, "Invite").first.click()
    expect(page.locator("#invite-locked")).to_be_visible()


def test_the_operator_removes_the_host(site, page, new_page):
    code = host_table(page, site.url)
    sit(page, "pobi")
    operator = new_page()
    name, password = site.create_admin()
    operator.goto(f"{site.url}/admin/tables/table/?q={code}")
    operator.get_by_label("Username").fill(name)
    operator.get_by_label("Password").fill(password)
    operator.get_by_role("button", name="Log in").click()
    operator.get_by_role("link", name=code).first.click()
    operator.get_by_role("link", name="Remove pobi").click()
    operator.locator("#content form button, #content form [type=submit]").click()
    expect(page.locator("#log-lines")).to_contain_text("The table has no host.")


@pytest.mark.parametrize(
    "script", ["setTimeout(() => missing())", "void Promise.reject(new Error('missing'))"]
)
def test_any_script_error_would_fail_a_test(site, page, problems, script):
    page.goto(site.url)
    with page.expect_event("pageerror"):
        page.evaluate(script)
    page.wait_for_function("true")
    assert "missing" in problems.pop()


def test_a_result_and_a_failure_that_came_while_offline_are_still_told_afterwards(site, page):
    proxy = SocketProxy(page)
    code = host_table(page, site.url, "TS TH  9C  9S 9H  8D " + "TH 9C 9H 8D", {"bet_seconds": 3})
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        guests.bet(1, 100)
        bet(page, 500)
        act(page, "stand")
        expect(page.locator("#prompt")).to_have_text("jason is playing.")
        proxy.blocked = {"up", "down"}
        page.locator("#chat-text").fill("first")
        page.keyboard.press("Enter")
        page.keyboard.type("second")
        guests.act(1, "stand")
        guests.bet(1, 100)
        guests.act(1, "stand")
        proxy.reconnect()
        expect(page.locator("#news-banner")).to_have_text(
            "While you were offline, round 1 ended. You won 500."
        )
        expect(page.locator("#chat-text")).to_have_value("first second")
        expect(page.locator("#chat-problem")).to_contain_text("The connection dropped")


def test_a_message_that_is_too_long_is_refused_and_kept_whole(site, page):
    host_table(page, site.url)
    page.locator("#chat-text").focus()
    page.keyboard.insert_text("x" * 310 + "THE END")
    page.keyboard.press("Enter")
    expect(page.locator("#chat-problem")).to_have_text("A message needs 1 to 300 characters.")
    expect(page.locator("#chat-text")).to_have_value("x" * 310 + "THE END")
    page.keyboard.type("!")
    expect(page.locator("#chat-problem")).to_have_text("A message needs 1 to 300 characters.")
    page.locator("#chat-text").fill("shorter")
    expect(page.locator("#chat-problem")).to_have_text("")


def test_sitting_out_says_what_became_of_the_bet_and_outlasts_the_hand(site, page):
    code = host_table(page, site.url, "KS 5D 9C KH 6D 8D")
    sit(page, "pobi")
    news = page.locator("#news-banner")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        bet(page, 100)
        use_menu(page, "sit_out")
        expect(news).to_have_text("pobi is sitting out, and has the bet back.")
        bet(page, 100)
        expect(news).to_be_empty()
        guests.bet(1, 100)
        expect(button(page, "Stand")).to_be_enabled()
        use_menu(page, "sit_out")
        expect(news).to_have_text("pobi sits out from the next round. This hand is already dealt.")
        act(page, "stand")
        guests.act(1, "stand")
        expect(page.locator("#prompt")).to_have_text("You are sitting out. Bet to come back.")


def test_a_second_timeout_in_a_round_is_told_as_soon_as_it_happens(site, page):
    host_table(page, site.url, "5H 2C 6H AD 2D 2S 9S", {"turn_seconds": 3}, preset="casino")
    sit(page, "pobi")
    page.evaluate("""() => {
      window.prompts = [];
      const prompt = document.querySelector("#prompt");
      new MutationObserver(() => prompts.push(prompt.textContent)).observe(prompt, { childList: true });
    }""")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("11 against an ace")
    expect(page.locator("#prompt")).to_contain_text("Time ran out, so you stood (−100).")
    prompts = page.evaluate("prompts")
    turn = max(index for index, text in enumerate(prompts) if "11 against an ace" in text)
    assert prompts[turn + 1] == "Time ran out, so you stood."


def test_a_timeout_is_told_when_it_leaves_no_chips_or_ends_the_evening(site, page):
    news = page.locator("#news-banner")
    host_table(page, site.url, "5H TC 6H TD", {"turn_seconds": 3})
    sit(page, "pobi")
    bet(page, "all in")
    expect(page.locator("#prompt")).to_contain_text("Not enough chips")
    expect(news).to_have_text("Time ran out, so you stood.")

    host_table(page, site.url, "5H TC 6H TD", {"turn_seconds": 6})
    sit(page, "pobi")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("11 against 10")
    use_menu(page, "close")
    button(page, "Finish this round first").click()
    expect(news).to_contain_text("Time ran out, so you stood.")


def test_the_log_names_a_round_once_even_if_the_page_missed_its_deal(site, page):
    host_table(page, site.url, "5H TC 6H TD 2S")
    sit(page, "pobi")
    bet(page, 100)
    expect(page.locator("#prompt")).to_contain_text("11 against 10")
    page.reload()
    act(page, "hit")
    act(page, "stand")
    expect(page.locator('#log-lines [data-kind="settled"]')).to_have_count(2)
    expect(page.locator('#log-lines [data-kind="deal"]')).to_have_text(["Round 1"])
    expect(page.locator("#log-lines p").first).to_have_text("Round 1")


def test_calling_the_clock_is_suggested_only_to_someone_who_has_moved(site, page):
    code = host_table(page, site.url, "TH 5S 9C TD 6S 8D", {"turns": "together"})
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        guests.bet(1, 100)
        bet(page, 100)
        expect(page.locator("#prompt")).to_contain_text("20 against 8")
        page.wait_for_timeout(10_500)  # As long as the page waits before it suggests it.
        assert page.locator("#shortcut").is_hidden()
        act(page, "stand")
        button(page, "Call the clock").click()
        expect(page.locator("#countdown")).to_be_visible()


def test_a_player_whom_deal_now_skips_is_told_and_promised_no_round_after_the_last(site, page, new_page):
    host_table(page, site.url, "TH 9C TD 8D")
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    tv = open_table(new_page(), f"{page.url}tv/")
    bet(page, 100)
    button(page, "Deal now").click()
    expect(friend.locator("#news-banner")).to_have_text("The cards were dealt before mina had bet.")
    expect(friend.locator("#prompt")).to_have_text("You play from the next round.")
    use_menu(page, "close")
    button(page, "Finish this round first").click()
    expect(friend.locator("#prompt")).to_have_text("The last round has been dealt.")
    expect(tv.locator("#tv-invite h2")).to_have_text("Scan to watch")


def test_fewer_seats_leave_no_prompt_or_command_with_an_old_seat_number(site, page, new_page):
    host_table(page, site.url)
    friend, watcher = new_page(), open_table(new_page(), page.url)
    open_table(friend, page.url).locator("#name").fill("mina")
    seat(friend, 6).get_by_role("button").click()
    expect(seat(page, 6)).to_contain_text("mina")
    seat(watcher, 5).get_by_role("button").click()
    expect(watcher.locator("#prompt")).to_have_text("Who takes seat 6?")
    friend.evaluate("""() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        if (!text.includes('"leave"')) return send.call(this, text);
        WebSocket.prototype.send = send;
        window.deliver = () => send.call(this, text);
      };
    }""")
    use_menu(friend, "leave")
    friend.locator("#confirm").click()
    use_menu(page, "rules")
    page.locator("#rules-form [data-options] > summary").click()
    page.locator("#rules-form [name=seats]").select_option("4")
    button(page, "Apply rules").click()
    expect(watcher.locator("#prompt")).to_have_text("Enter a name to join. It’s all play money.")
    friend.evaluate("deliver()")
    expect(friend.locator("#sit-form")).to_be_visible()


def test_a_locked_gathering_asks_for_no_invitations(site, page):
    host_table(page, site.url, gathering=True)
    use_menu(page, "settings")
    page.get_by_label("Lock the table").check()
    button(page, "Save").click()
    expect(page.locator("#gathering")).to_contain_text("The table is locked. Start when")


def test_someone_who_adds_a_player_still_sees_their_own_timer(site, page):
    code = host_table(page, site.url, rules={"bet_seconds": 300})
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("mina", 1)
        guests.bet(1, 100)
        use_menu(page, "another")
        expect(page.locator("#sit-form")).to_be_visible()
        expect(page.locator("#countdown")).to_be_visible()


def test_news_of_two_rules_goes_when_one_of_them_changes_again(site, page):
    host_table(page, site.url)
    for least, told in (("1000", "1,000 · Maximum bet: 2,000"), ("100", "100")):
        use_menu(page, "rules")
        page.locator("#rules-form [data-options]").evaluate("(options) => (options.open = true)")
        page.get_by_label("Minimum bet").fill(least)
        page.get_by_label("Maximum bet").fill("2000")
        button(page, "Apply rules").click()
        expect(page.locator("#news-banner p").last).to_have_text(f"New rules. Minimum bet: {told}.")
    assert page.locator("#news-banner p").count() == 1
