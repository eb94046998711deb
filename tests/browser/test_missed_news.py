"""What happens while a page is offline or closed is told when it is back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    SET_HIDDEN,
    SocketProxy,
    act,
    bet,
    button,
    host_table,
    open_table,
    seat,
    seat_mina_behind_a_proxy,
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
    expect(friend.locator("#bet small")).to_have_text("500")
    set_minimum_bet(page, 150)
    expect(news.last).to_have_text("New rules. Minimum bet: 150.")
    assert "200" not in friend.locator("#news-banner").text_content()

    proxy.blocked = {"up", "down"}
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(page.locator(".seat__name:visible")).to_have_text(["pobi"])
    bet(page, 200)
    proxy.reconnect()
    expect(news.last).to_contain_text(re.compile("mina.? was removed from the table."))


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
    expect(button(friend, "Go to the next table")).to_be_visible()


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


def test_what_happened_while_the_tab_was_on_another_page_is_told_once(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend = open_table(new_page(), page.url)
    sit(friend, "mina")
    bet(friend, 500)
    expect(seat(friend, 1).locator(".seat__wager")).to_contain_text("500")
    friend.goto(f"{site.url}/healthz")
    set_minimum_bet(page, 200)
    set_minimum_bet(page, 300)
    expect(page.locator("#news-banner")).to_have_text("New rules. Minimum bet: 300.", timeout=4000)
    open_table(friend, page.url)
    expect(friend.locator("#news-banner")).to_have_text("New rules. Minimum bet: 300. Bet again.")
    expect(friend.locator("#bet small")).to_have_text("500")
    open_table(friend, page.url)
    expect(friend.locator("#prompt")).to_have_text("Place your bet.")
    assert friend.locator("#news-banner").text_content() == ""

    friend.goto(f"{site.url}/healthz")
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(page.locator(".seat__name:visible")).to_have_text(["pobi"])
    open_table(friend, page.url)
    expect(friend.locator("#news-banner")).to_contain_text("was removed from the table.")

    sit(friend, "mina")
    friend.goto(f"{site.url}/healthz")
    other_tab = open_table(friend.context.new_page(), page.url)
    use_menu(other_tab, "leave")
    other_tab.locator("#confirm").click()
    expect(page.locator(".seat__name:visible")).to_have_text(["pobi"])
    open_table(friend, page.url)
    expect(friend.locator("#news-banner")).to_contain_text("seat was cashed out.")


def test_a_deal_that_did_not_wait_is_told_after_an_outage_and_stays_until_it_could_be_read(
    site, page, new_page
):
    host_table(page, site.url, "TS 9S TH 8D")
    sit(page, "pobi")
    friend = new_page()
    friend.clock.install()
    _, proxy = seat_mina_behind_a_proxy(friend, page.url)
    proxy.blocked = {"up", "down"}
    bet(page, 100)
    use_menu(page, "deal_now")
    act(page, "stand")
    expect(page.locator("#outcome strong")).to_have_text("You won 100")
    proxy.reconnect()
    news, text = friend.locator("#news-banner"), "The cards were dealt before mina had bet."
    expect(news).to_have_text(text)

    friend.evaluate(SET_HIDDEN, True)
    friend.clock.fast_forward(20_000)
    friend.evaluate(SET_HIDDEN, False)
    friend.locator("[data-command=help]").first.click()
    friend.clock.fast_forward(20_000)
    friend.keyboard.press("Escape")
    expect(friend.locator("dialog[open]")).to_have_count(0)
    assert news.text_content() == text
    expect(news).to_be_empty()


@pytest.mark.parametrize("closes", [False, True])
def test_several_missed_rounds_are_told_as_a_total_even_after_a_visit_to_another_table(site, page, closes):
    host_table(page, site.url, "TS 9C TH 8D " * 2)
    sit(page, "pobi")
    link = page.url
    host_table(page, site.url)
    other_tab = open_table(page.context.new_page(), link)
    for amount in (100, 200):
        bet(other_tab, amount)
        act(other_tab, "stand")
        expect(other_tab.locator("#outcome strong")).to_have_text(f"You won {amount}")
    if closes:
        use_menu(other_tab, "close")
        other_tab.locator("#confirm").click()
        expect(other_tab.locator("#farewell")).to_be_visible()
    open_table(page, link)
    expect(page.locator("#news-banner")).to_have_text("In all, while you were offline: You won 300.")


def test_an_invitations_picture_that_failed_to_load_is_asked_for_again(site, page):
    page.route("**/qr*", lambda route: route.abort())
    host_table(page, site.url)
    button(page, "Invite").click()
    picture = page.locator("#invite-dialog img")
    expect(picture).to_have_js_property("complete", True)
    expect(picture).to_have_js_property("naturalWidth", 0)
    page.keyboard.press("Escape")
    page.unroute("**/qr*")
    button(page, "Invite").click()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_a_table_that_was_put_in_the_lobby_says_so(site, page, new_page):
    host_table(page, site.url)
    friend, proxy = seat_mina_behind_a_proxy(new_page(), page.url)
    for is_listed, words in ((True, "now"), (False, "no longer")):
        proxy.blocked = {"up", "down"}
        use_menu(page, "settings")
        page.get_by_label("Show it in the lobby").set_checked(is_listed)
        button(page, "Save").click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        proxy.reconnect()
        expect(friend.locator("#news-banner")).to_have_text(f"The table is {words} shown in the lobby.")


def test_a_removal_that_starts_the_deal_is_still_told_when_the_cards_are_out(site, page, new_page):
    host_table(page, site.url, "TS 9C 9H 8D")
    sit(page, "pobi")
    mina = open_table(new_page(), page.url)
    sit(mina, "mina")
    bet(page, 100)
    page.locator("#people-tab").click()
    button(page, "Manage mina").click()
    button(page, "Remove").click()
    expect(mina.locator("#sit-form")).to_be_visible()
    expect(mina.locator("#news-banner")).to_have_text("mina was removed from the table.")
