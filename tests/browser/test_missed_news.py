"""What happens while a page is offline is told when it is back."""

import re

from playwright.sync_api import expect

from tests.browser.table_kit import (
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

NOTE_NEWS = """() => {
  const banner = document.querySelector("#news-banner");
  window.news = [];
  const note = (line) => news.push([line.textContent, performance.now(), banner.childElementCount]);
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(note)))
    .observe(banner, { childList: true });
}"""


def seat_mina_behind_a_proxy(friend, url):
    proxy = SocketProxy(friend)
    sit(open_table(friend, url), "mina")
    return friend, proxy


def set_minimum_bet(host, amount):
    use_menu(host, "rules")
    for folded in host.locator("#rules-form [data-options]:not([open]) > summary").all():
        folded.click()
    host.get_by_label("Minimum bet").fill(str(amount))
    button(host, "Apply rules").click()
    expect(host.locator("#news-banner")).to_contain_text(f"New rules. Minimum bet: {amount}.")


def test_new_rules_a_returned_bet_and_a_removal_are_told(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 500)
    expect(seat(friend, 1).locator(".seat__wager")).to_contain_text("500")
    proxy.blocked = {"up", "down"}
    use_menu(page, "last_rounds")
    set_minimum_bet(page, 200)
    proxy.reconnect()
    news = friend.locator("#news-banner p")
    expect(news).to_have_text(["Last three rounds!", "New rules. Minimum bet: 200. Bet again."])

    proxy.blocked = {"up", "down"}
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(page.locator(".seat__name:visible")).to_have_text(["pobi"])
    bet(page, 200)
    proxy.reconnect()
    expect(news.last).to_contain_text(re.compile("While you were offline, .?mina.?’s seat was cashed out."))


def test_the_last_result_is_told_and_everyone_catches_up_with_the_next_table(site, page, new_page):
    code = host_table(page, site.url, "KS KD 9C KH QD 8D", {"turns": "together"})
    sit(page, "pobi")
    friend, tv = new_page(), new_page()
    proxies = SocketProxy(friend), SocketProxy(tv)
    sit(open_table(friend, page.url), "mina")
    open_table(tv, f"{page.url}tv/")
    bet(page, 100)
    bet(friend, 100)
    act(friend, "stand")
    expect(friend.locator("#prompt")).to_contain_text("Still thinking")
    for proxy in proxies:
        proxy.blocked = {"up", "down"}
    act(page, "stand")
    expect(page.locator("#outcome")).to_contain_text("You won 100")
    use_menu(page, "close")
    page.locator("#confirm").click()
    expect(page.locator("#farewell")).to_be_visible()
    proxies[0].reconnect()
    expect(friend.locator("#news-banner p")).to_have_text(
        "While you were offline, round 1 ended. You won 100."
    )

    proxies[0].blocked = {"up", "down"}
    button(page, "Play again").click()
    page.wait_for_url(re.compile(f"/t/(?!{code})"))
    for proxy in proxies:
        proxy.reconnect()
    tv.wait_for_url(f"{page.url}tv/")
    friend.wait_for_url(page.url)
    expect(friend.locator(".seat--mine .seat__name")).to_have_text("mina")

    open_table(friend, f"{site.url}/t/{code}/")
    expect(button(friend, "Join the next table")).to_be_visible()


def test_a_clock_called_meanwhile_is_told(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    proxy.blocked = {"up", "down"}
    bet(page, 100)
    use_menu(page, "call_clock")
    expect(page.locator("#news-banner")).to_contain_text("called the clock")
    proxy.reconnect()
    expect(friend.locator("#news-banner p")).to_have_text(
        "While you were offline, a player called the clock."
    )


def test_play_again_gives_up_on_a_request_that_is_never_answered(site, page):
    code = host_table(page, site.url)
    use_menu(page, "close")
    page.locator("#confirm").click()
    page.route("**/play-again/", lambda route: None, times=1)
    button(page, "Play again").click()
    expect(page.locator("#news-banner")).to_have_text("There is no connection. Try again in a moment.")
    button(page, "Play again").click()
    page.wait_for_url(re.compile(f"/t/(?!{code})"))


def test_the_hosts_answer_a_new_role_and_chat_are_told(site, page, new_page):
    host_table(page, site.url, "KS 5D 9C KH 6D 8D", {"turns": "together"})
    sit(page, "pobi")
    phone = new_page(size=(360, 640))
    proxy = SocketProxy(phone)
    sit(open_table(phone, page.url), "mina")
    bet(page, 100)
    bet(phone, 100)
    expect(phone.locator("#prompt")).to_contain_text("11 against 8")
    proxy.blocked = {"up", "down"}
    use_menu(page, "force_stand")
    page.locator("#chat-text").fill("hurry")
    button(page, "Send").click()
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Make host").click()
    page.locator("#confirm").click()
    expect(page.locator("#news-banner")).to_have_text("You are no longer the host.")
    proxy.reconnect()
    news = phone.locator("#news-banner p")
    expect(news).to_have_text(
        ["You are now the host.", "While you were offline, the host answered for mina."]
    )
    expect(phone.locator("#unread")).to_have_text("1")


def test_a_round_that_was_dealt_and_settled_while_offline_is_told(site, page, new_page):
    host_table(page, site.url, "KS AD 9C KH KD 8D 2C TC 7H 8C")
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 100)
    expect(seat(friend, 1).locator(".seat__wager")).to_contain_text("100")
    proxy.blocked = {"up", "down"}
    bet(page, 100)
    act(page, "stand")
    expect(page.locator("#outcome")).to_contain_text("You won 100")
    bet(page, 100)
    button(page.locator("#dock"), "Deal now").click()
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_contain_text(
        "While you were offline, round 1 ended. You won 150."
    )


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


def test_the_result_of_a_hand_that_was_left_is_told_even_after_the_next_deal(site, page, new_page):
    host_table(page, site.url, "KS TD 9C KH 5D TS  8H 9D 7C 8D", {"turns": "together"})
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(page, 100)
    bet(friend, 5000)
    expect(button(friend, "Stand")).to_be_enabled()
    use_menu(friend, "leave")
    friend.locator("#confirm").click()
    expect(friend.locator("#prompt")).to_have_text("You leave your seat when this round ends.")
    proxy.blocked = {"up", "down"}
    act(page, "stand")
    bet(page, 100)
    expect(button(page, "Stand")).to_be_enabled()
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_have_text(
        "While you were offline, round 1 ended. You lost 5,000."
    )


def test_the_host_answering_for_every_name_on_a_screen_is_told_in_one_sentence(site, page, new_page):
    host_table(page, site.url, "TH TD TC 9S 9H 9D 9C 8S", {"turns": "together"})
    phone = new_page()
    proxy = SocketProxy(phone)
    sit(open_table(phone, page.url), "pobi, jason, mina")
    for name in ("pobi", "jason", "mina"):
        expect(phone.locator("#prompt")).to_contain_text(name)
        bet(phone, 100)
    expect(button(phone, "Stand")).to_be_enabled()
    proxy.blocked = {"up", "down"}
    for name in ("pobi", "jason", "mina"):
        expect(page.locator('[data-command="force_stand"]')).to_contain_text(name)
        use_menu(page, "force_stand")
    expect(page.locator("#prompt")).not_to_contain_text("mina")
    expect(page.locator("#menu-dialog")).to_be_hidden()
    proxy.reconnect()
    expect(phone.locator("#news-banner")).to_contain_text("pobi, jason, mina")


def test_taps_that_go_on_through_a_drop_do_not_reach_the_next_hand(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "8H TC 8D TS KH 3C")
    sit(page, "pobi")
    bet(page, 100)
    act(page, "split")
    expect(page.locator("#prompt")).to_contain_text("hand 1 of 2")
    expect(button(page, "Stand")).to_be_enabled()
    proxy.blocked = {"up", "down"}
    page.evaluate("setInterval(() => document.querySelector('[data-action=stand]').click(), 100)")
    expect(page.locator("#prompt")).to_contain_text("Sending")
    page.wait_for_timeout(2500)  # As long as a button's place is guarded.
    proxy.reconnect()
    expect(page.locator("#note")).to_have_text("This is another hand. Wait until the button lights up.")
    expect(page.locator("#prompt")).to_contain_text("hand 2 of 2")


def test_the_hosts_answer_is_told_even_if_the_line_dropped_before_the_deal(site, page, new_page):
    host_table(page, site.url, "KS 5D 9C KH 6D 8D")
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 100)
    expect(seat(friend, 1).locator(".seat__wager")).to_contain_text("100")
    proxy.blocked = {"up", "down"}
    bet(page, 100)
    act(page, "stand")
    expect(page.locator("#prompt")).to_have_text("mina is playing.")
    expect(page.locator('[data-command="force_stand"]')).to_contain_text("mina")
    use_menu(page, "force_stand")
    expect(page.locator("#outcome")).to_contain_text("You won 100")
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_have_text("While you were offline, the host answered for mina.")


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


def test_a_clock_called_on_a_pause_is_told_and_counted_down(site, page, new_page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    use_menu(page, "pause")
    expect(friend.locator("#prompt")).to_have_text("The host has paused the game.")
    expect(page.locator("#menu-dialog")).to_be_hidden()  # The answer has come, so it is not lost below.
    proxy.blocked = {"up", "down"}
    use_menu(friend, "call_clock")
    expect(friend.locator("#countdown")).to_be_visible()
    proxy.reconnect()
    expect(page.locator("#news-banner")).to_have_text("While you were offline, a player called the clock.")
    expect(page.locator("#prompt")).to_have_text("The clock was called, so the pause is about to end.")
    expect(page.locator("#countdown")).to_be_visible()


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


def test_a_void_round_is_told_even_if_another_was_played_since(site, page, new_page):
    code = host_table(page, site.url, "TH 9C TD 8D")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 200)
    expect(friend.locator("#prompt")).to_contain_text("20 against 8")
    proxy.blocked = {"up", "down"}
    imports = "from tables.live import gateway; from tables.engine.commands import OPERATOR, VoidRound"
    site.manage("shell", "-c", f"{imports}; gateway.submit('{code}', VoidRound(1), OPERATOR)")
    sit(page, "pobi")
    bet(page, 100)
    button(page, "Deal now").click()
    expect(page.locator("#log-lines")).to_contain_text("Round 2")
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_contain_text("Round 1 was called off. All stakes are back.")


def test_a_bet_returned_by_rules_that_were_changed_back_is_told(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    bet(friend, 700)
    expect(seat(friend, 1).locator(".seat__wager")).to_contain_text("700")
    proxy.blocked = {"up", "down"}
    for minimum in (500, 1):
        set_minimum_bet(page, minimum)
    proxy.reconnect()
    expect(friend.locator("#news-banner")).to_have_text(
        "While you were offline, your bet was returned. Bet again."
    )


def test_a_third_piece_of_news_waits_its_turn_and_missed_rules_are_in_the_log(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    proxy.blocked = {"up", "down"}
    use_menu(page, "last_rounds")
    set_minimum_bet(page, 200)
    use_menu(page, "settings")
    page.get_by_label("Lock the table").check()
    button(page, "Save").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    friend.evaluate(NOTE_NEWS)
    proxy.reconnect()
    friend.wait_for_function("() => news.length === 3")
    texts, times, lines = zip(*friend.evaluate("news"), strict=True)
    assert set(texts) == {"Last three rounds!", "New rules. Minimum bet: 200.", "The table is now locked."}
    assert (times[2] - times[0] > 3_000, max(lines)) == (True, 2)
    expect(friend.locator("#log-lines")).to_contain_text("New rules. Minimum bet: 200.")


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
