"""A command that is slow, lost or too late is said to be so, and what was typed is kept."""

import re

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
    seat_mina_behind_a_proxy,
    sit,
    use_menu,
)
from tests.browser.test_shared_screen import hold_commands


def test_play_again_gives_up_on_a_request_that_is_never_answered(site, page):
    code = host_table(page, site.url)
    use_menu(page, "close")
    page.locator("#confirm").click()
    page.route("**/play-again/", lambda route: None, times=1)
    button(page, "Play again").click()
    expect(page.locator("#news-banner")).to_have_text("There is no connection. Try again in a moment.")
    button(page, "Play again").click()
    page.wait_for_url(re.compile(f"/t/(?!{code})"))


def test_what_is_typed_while_a_bet_is_on_its_way_is_kept(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi, jason")
    proxy.blocked = {"up"}
    bet(page, 100)
    page.locator("#amount").fill("500")
    proxy.reconnect()
    expect(page.locator("#prompt")).to_have_text(re.compile(r"jason.?: 500 is not bet yet. Press Bet.$"))
    expect(page.locator(".seat--staked")).to_have_count(1)


def test_failures_behind_a_closed_dialog_or_chat_are_told(site, new_page):
    phone = new_page(size=(360, 640))
    proxy = SocketProxy(phone)
    host_table(phone, site.url)
    sit(phone, "pobi")
    proxy.blocked = {"up"}
    use_menu(phone, "rules")
    button(phone, "Apply rules").click()
    phone.keyboard.press("Escape")
    open_tab(phone, "chat")
    phone.locator("#chat-text").fill("brb")
    button(phone, "Send").click()
    phone.locator("#panel-toggle").click()
    proxy.reconnect()
    for told in ("The rules were not changed.", "Your chat message may not have arrived."):
        expect(phone.locator("#news-banner")).to_contain_text(told)


def test_a_move_that_the_players_other_device_overtook_is_told(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "5S TC 6H 9D")
    sit(page, "pobi")
    bet(page, 100)
    laptop = open_table(page.context.new_page(), page.url)
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    proxy.blocked = {"up", "down"}
    act(page, "double")
    act(laptop, "stand")
    expect(laptop.locator("#outcome")).to_contain_text("You lost 100")
    proxy.reconnect()
    expect(page.locator("#news-banner")).to_contain_text("“Double” came too late.")


def test_a_slow_menu_command_shows_and_a_bet_that_crosses_new_rules_is_asked_for_again(site, page, new_page):
    host_table(page, site.url)
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    proxy.blocked = {"up"}
    use_menu(friend, "sit_out")
    expect(friend.locator("#menu-dialog").get_by_role("status")).to_have_text(
        "Waiting for the table to answer…"
    )
    friend.keyboard.press("Escape")
    bet(friend, 500)
    use_menu(page, "rules")
    page.locator("#rules-form [name=min_bet]").evaluate("(field) => (field.value = '20')")
    button(page, "Apply rules").click()
    expect(page.locator("#news-banner")).to_contain_text("New rules")
    proxy.reconnect()
    expect(friend.locator("#news-banner p").last).to_have_text(
        "You were offline, so “Bet 500” came too late. Bet again."
    )
    expect(friend.locator("#amount")).to_have_value("500")


def test_a_request_to_try_again_goes_once_that_has_worked_and_unsent_chat_keeps_its_order(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi")
    proxy.blocked = {"up", "down"}
    for text in ("first", "second"):
        page.locator("#chat-text").fill(text)
        page.keyboard.press("Enter")
    button(page, "Add a bot").click()
    proxy.reconnect()
    expect(page.locator("#chat-text")).to_have_value("first second")
    expect(page.locator("#news-banner")).not_to_be_empty()
    expect(page.locator("#note")).not_to_be_empty()
    button(page, "Add a bot").click()
    expect(page.locator(".seat__name:visible")).to_have_count(2)
    # Well before they would expire anyway.
    expect(page.locator("#news-banner, #note")).to_have_text(["", ""], timeout=4000)


def test_a_bet_that_meets_a_pause_is_said_not_to_have_gone_through(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    proxy.blocked = {"up", "down"}
    friend.locator("#amount").fill("700")
    friend.locator("#bet").click()
    use_menu(page, "pause")
    expect(page.locator("#menu-dialog")).to_be_hidden()
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_have_text("“Bet 700” did not go through.")
    use_menu(page, "resume")
    bet(friend, 700)
    expect(friend.locator("#news-banner")).to_be_empty()


def test_a_page_that_is_back_stays_to_tell_of_a_late_move_before_it_follows_the_host(site, page, new_page):
    code = host_table(page, site.url, "5S TC 6H 9D")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 100)
    expect(button(friend, "Double")).to_be_enabled()
    proxy.blocked = {"up", "down"}
    act(friend, "double")
    use_menu(page, "force_stand")
    expect(page.locator("#log-lines")).to_contain_text("−100")
    use_menu(page, "close")
    page.locator("#confirm").click()
    button(page, "Play again").click()
    page.wait_for_url(re.compile(f"/t/(?!{code})"))
    friend.evaluate("""() => {
      const banner = document.querySelector("#news-banner");
      let since;
      new MutationObserver(() => (since ??= performance.now())).observe(banner, { childList: true });
      addEventListener("pagehide", () => {
        localStorage.read = JSON.stringify([banner.textContent, performance.now() - since]);
      });
    }""")
    proxy.reconnect()
    friend.wait_for_url(page.url)
    news, shown_ms = friend.evaluate("JSON.parse(localStorage.read)")
    assert "“Double” may have come too late" in news
    assert shown_ms > 3_000


def test_a_refusal_stays_in_its_dialog_while_it_is_true(site, page):
    code = host_table(page, site.url, "TS TC 9H 9S 9C 9D", {"turns": "together"})
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        bet(page, 100)
        use_menu(page, "profile")
        page.locator("#profile-name").fill("jason")
        page.locator("#profile-name").press("Enter")
        problem = page.locator("dialog[open] .dialog__problem")
        expect(problem).to_contain_text("name")
        guests.bet(1, 100)
        expect(page.locator("#prompt")).to_contain_text("Your turn")
        expect(problem).to_contain_text("name")


def test_a_choice_made_ahead_that_an_outage_kept_from_being_played_is_told(site, page, new_page):
    host_table(page, site.url, "TS 2C 9S TH 3D 8D")
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 100)
    bet(page, 100)
    button(friend, "Hit on my turn").click()
    proxy.blocked = {"up", "down"}
    act(page, "stand")
    expect(page.locator("#prompt")).to_contain_text("mina")
    use_menu(page, "force_stand")
    expect(page.locator("#log-lines")).to_contain_text("−100")
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_contain_text("You were offline, so “Hit” came too late.")


def test_a_command_that_is_on_its_way_survives_a_reload(site, page, new_page):
    host_table(page, site.url, "TS TH 9C 9S 9H 8D")
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)

    def clear_and_reload(meanwhile):
        bet(friend, 500)
        expect(page.locator(".seat--staked")).to_have_count(1)
        proxy.go_silent("up", "down")
        button(friend, "Clear").click()
        meanwhile()
        friend.reload()

    clear_and_reload(lambda: None)
    expect(page.locator(".seat--staked")).to_have_count(0)
    clear_and_reload(lambda: bet(page, 100) or act(page, "stand"))
    expect(friend.locator("#news-banner")).to_have_text(
        "You were offline, so “Clear” came too late. Your bet of 500 was dealt."
    )
    friend.reload()
    act(friend, "stand")
    assert friend.locator("#news-banner").text_content() == ""


def test_a_reloaded_page_names_an_unanswered_command_that_it_cannot_send_again(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi")
    proxy.go_silent("up")
    use_menu(page, "leave")
    page.locator("#confirm").click()
    open_table(page, page.url)
    expect(page.locator("#news-banner")).to_have_text(
        "Leave seat: The connection dropped before the table answered. Check if it worked."
    )
    expect(page.locator(".seat--mine")).to_have_count(1)
    open_table(page, page.url)
    assert page.locator("#news-banner").text_content() == ""


def test_a_reloaded_page_waits_for_its_bet_and_gives_back_a_message_that_never_arrived(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "TS 9C 9H 8D")
    sit(page, "pobi")
    proxy.blocked = {"up"}
    bet(page, 500)
    page.locator("#chat-text").fill("brb")
    page.keyboard.press("Enter")
    open_table(page, page.url)
    expect(page.locator("#chat-text")).to_have_value("brb")
    expect(page.locator("#chat-problem")).to_contain_text("not sent")
    expect(page.locator("#prompt")).to_have_text("Sending “Bet 500”…")
    expect(page.locator("#bet")).to_contain_text("500")
    expect(page.locator("#bet")).to_be_disabled()
    proxy.reconnect()
    act(page, "stand")
    expect(page.locator("#outcome strong")).to_have_text("You won 500")


def test_a_bet_for_a_seat_that_has_gone_is_not_told_that_bets_had_closed(site, page, new_page):
    host_table(page, site.url)
    friend, held = new_page(), []
    friend.route_web_socket(re.compile("/ws/tables/"), lambda browser: hold_commands(browser, held))
    sit(open_table(friend, page.url), "mina")
    bet(friend, 700)
    open_tab(page, "people")
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(friend.locator(".seat--mine")).to_have_count(0)
    held.pop()()
    expect(friend.locator("#news-banner")).to_contain_text("too late. The seat had already been cashed out.")
