"""What happens while a page is offline is told when it is back."""

import re

from playwright.sync_api import expect

from tests.browser.table_kit import SocketProxy, act, bet, button, host_table, open_table, sit, use_menu


def test_new_rules_a_returned_bet_and_a_removal_are_told(site, page, new_page):
    host_table(page, site.url)
    sit(page, "pobi")
    friend = new_page()
    proxy = SocketProxy(friend)
    sit(open_table(friend, page.url), "mina")
    bet(friend, 500)
    proxy.blocked = {"up", "down"}
    use_menu(page, "last_rounds")
    use_menu(page, "rules")
    page.locator("#rules-form [data-options] > summary").click()
    page.get_by_label("Minimum bet").fill("200")
    button(page, "Apply rules").click()
    expect(page.locator("#news-banner")).to_contain_text("New rules")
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


def test_the_last_result_is_told_and_a_tv_catches_up_with_the_next_table(site, page, new_page):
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
    button(page, "Play again").click()
    page.wait_for_url(re.compile(f"/t/(?!{code})"))
    for proxy in proxies:
        proxy.reconnect()
    expect(friend.locator("#news-banner p")).to_have_text(
        "While you were offline, round 1 ended. You won 100."
    )
    tv.wait_for_url(f"{page.url}tv/")
