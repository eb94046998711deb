"""Bad networks, plain http, and moving between browsers."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.client import Player
from harness.site import Site
from tests.browser.table_kit import (
    INSECURE_HOST,
    SET_HIDDEN,
    Guests,
    SocketProxy,
    act,
    bet,
    button,
    expect_cards,
    host_table,
    host_table_on_plain_http,
    open_table,
    seat,
    sit,
    use_menu,
)


def test_a_hit_is_played_once_whether_the_command_or_its_answer_was_lost(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "2S TC 3H 9D  2D 4C 5H")
    sit(page, "pobi")
    bet(page, 100)
    for lost, cards in (("up", "2S 3H 2D"), ("down", "2S 3H 2D 4C")):
        expect(button(page, "Hit")).to_be_enabled()
        proxy.go_silent(lost)
        act(page, "hit")
        expect(button(page, "Hit")).to_be_disabled()
        proxy.sockets[-1].close()
        expect_cards(seat(page, 0), cards)
    expect(page.locator("#note")).to_be_empty()
    act(page, "stand")
    expect(seat(page, 0).locator(".hand__outcome")).to_have_text("Loss")
    expect_cards(seat(page, 0), "2S 3H 2D 4C")


def test_a_bet_lost_with_the_connection_is_reported_only_if_it_missed_the_deal(site, page):
    proxy = SocketProxy(page)
    code = host_table(page, site.url, "TS TH  9C  9S 9H  8D " + "TH 9C 9H 8D")
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        guests.sit("jason", 1)
        proxy.blocked = {"down"}
        page.locator("#amount").fill("100")
        page.locator("#bet").click()
        watcher = open_table(page.context.new_page(), page.url)
        expect(seat(watcher, 0).locator(".seat__stack .figure-full")).to_have_text("999,900")
        guests.bet(1, 100)
        proxy.reconnect()
        act(page, "stand")
        guests.act(1, "stand")
        expect(page.locator("#outcome strong")).to_have_text("You won 100")
        expect(page.locator("#news-banner")).to_be_empty()

        proxy.blocked = {"up", "down"}
        page.locator("#bet").click()
        guests.bet(1, 100)
        use_menu(watcher, "deal_now")
        expect(watcher.locator("#prompt")).to_have_text("You play from the next round.")
        proxy.reconnect()
        expect(page.locator("#news-banner p")).to_have_text(
            [
                "The cards were dealt before pobi had bet.",
                "You were offline, so “Bet 100” came too late. Bets for that round had closed.",
            ]
        )


def test_a_dead_socket_is_noticed_on_waking_and_by_the_heartbeat(site, page):
    proxy = SocketProxy(page)
    page.clock.install()
    code = host_table(page, site.url)
    sit(page, "pobi")
    with Guests(site.url, code) as guests:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        proxy.go_silent("up", "down")
        guests.sit("jason", 1)
        page.evaluate(SET_HIDDEN, False)
        page.clock.run_for(2_600)
        expect(page.locator("#connection-banner")).to_contain_text("Reconnecting")
        page.clock.resume()
        expect(seat(page, 1).locator(".seat__name")).to_have_text("jason")
        expect(page.locator("#connection-banner")).to_be_empty()

        proxy.go_silent("up", "down")
        guests.sit("woni", 2)
        page.clock.run_for(19_000)
        expect(seat(page, 2).locator(".seat__name")).to_have_text("woni")


def test_a_hand_goes_on_after_the_server_is_killed_and_started_again(page):
    with Site() as own_site:
        host_table(page, own_site.url, "TS TC 9H 7D")
        sit(page, "pobi")
        bet(page, 100)
        expect(button(page, "Stand")).to_be_enabled()
        own_site.kill()
        expect(page.locator("#connection-banner")).to_contain_text("Reconnecting")
        act(page, "stand")
        own_site.start()
        expect(page.locator("#outcome strong")).to_have_text("You won 100")
        expect(page.locator("#connection-banner")).to_be_empty()


def test_a_hidden_tab_skips_the_animation_and_keeps_the_log(site, page):
    page.clock.install()
    code = host_table(page, site.url, "TS 2C 9H 3D  4S 9S")
    page.evaluate(SET_HIDDEN, True)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    with Guests(site.url, code) as guests:
        guests.sit("jason", 0)
        guests.bet(0, 100)
        guests.act(0, "stand")
        expect(seat(page, 0).locator(".hand__outcome")).to_have_text("Win")
        expect(page.locator("#log-lines").get_by_text("The dealer has 16 or less")).to_have_count(2)


def test_an_operators_notice_is_shown_and_an_unknown_message_is_ignored(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi")
    proxy.sockets[0].send(json.dumps({"type": "from_a_later_release"}))
    proxy.sockets[0].send(json.dumps({"type": "notice", "key": "07be55a1", "text": "Restarting at ten."}))
    expect(page.locator("#news-banner")).to_have_text("Operator: Restarting at ten.")
    expect(page.locator(".chat__message")).to_have_text(["Operator Restarting at ten."])


def test_a_false_seed_is_reported_as_a_mismatch(site, page):
    proxy = SocketProxy(page)
    proxy.alter = lambda text: re.sub(r'"seed":\s*"\w{64}"', f'"seed": {json.dumps("0" * 64)}', text)
    host_table(page, site.url, "AS 9C KH 7D")
    sit(page, "pobi")
    bet(page, 100)
    expect(page.get_by_role("alert").filter(has_text="do not match the sealed shuffle")).to_be_visible()
    expect(page.locator("#shuffle-mark")).to_have_text("Shuffle mismatch")


def test_everything_works_on_plain_http(site, page):
    code = host_table_on_plain_http(page, site.port, "AS 9C KH 7D")
    assert page.evaluate("[isSecureContext, 'subtle' in crypto, 'clipboard' in navigator]") == [False] * 3
    sit(page, "pobi")
    bet(page, 100)
    expect(page.locator("#outcome strong")).to_have_text("You won 150")
    expect(page.locator("#shuffle-mark")).to_have_text("Shuffle verified")

    button(page, "Invite").click()
    button(page, "Copy").click()
    expect(page.locator("#invite-dialog")).to_contain_text("Link copied.")
    expect(page.locator("#invite-dialog")).not_to_contain_text("--lan")
    expect(page.locator("#invite-dialog img")).not_to_have_js_property("naturalWidth", 0)
    page.keyboard.press("Escape")
    page.locator("#chat-text").press("ControlOrMeta+v")
    expect(page.locator("#chat-text")).to_have_value(f"http://{INSECURE_HOST}:{site.port}/t/{code}/")


def test_a_seat_moves_to_another_browser_in_the_middle_of_a_hand(site, page, new_page):
    code = host_table(page, site.url, "TS TC 9H 7D")
    sit(page, "pobi")
    bet(page, 100)
    headers = {"X-CSRFToken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()}
    link = page.request.post(f"{site.url}/api/tables/{code}/move-links/", headers=headers).json()["url"]

    phone = new_page(size=(390, 844))
    phone.goto(link)
    phone.locator("main form button").click()
    button(phone, "Stand").click()
    expect(phone.locator("#outcome strong")).to_have_text("You won 100")
    expect(page.locator("#news-banner")).to_have_text("Your seat has moved to your other browser.")
    expect(page.locator(".seat--mine")).to_have_count(0)


def test_the_tv_view_follows_the_game_and_a_link_has_a_preview(site, page):
    code = host_table(page, site.url, "AS 9C JH 7D", name='"Friday" <b>')
    sit(page, "pobi")
    tv = open_table(page.context.new_page(), f"{site.url}/t/{code.lower()}/tv/")
    bet(page, 100)
    expect(seat(tv, 0).locator(".hand--celebrated")).to_contain_text("One-eyed jack")
    expect(tv.locator("#standings-rows")).to_contain_text("pobi +150")
    expect(tv.get_by_alt_text("QR code of the invitation")).not_to_have_js_property("naturalWidth", 0)
    expect(tv.locator(".seat--mine, #dock")).to_have_count(0)

    def preview(name):
        return page.locator(f'meta[property="og:{name}"]').get_attribute("content")

    assert (preview("title"), preview("url")) == ('"Friday" <b>', f"{site.url}/t/{code}/")
    assert page.request.get(preview("image")).headers["content-type"] == "image/png"
    assert page.goto(f"{site.url}/t/NOSUCHTABLE0/").status == 404


def test_a_newcomer_is_told_when_something_blocks_sockets(site, page):
    code = Player(site.url).create_table()
    # To the page, a proxy that drops `Upgrade` looks like a socket that is refused.
    page.add_init_script("""{
      const Real = WebSocket;
      window.WebSocket = function (url) { return new Real(url.replace("/tables/", "/nowhere/")); };
    }""")
    page.goto(f"{site.url}/t/{code}/")
    expect(page.locator("#connection-banner")).to_contain_text("blocks its live connection")


def test_the_table_page_takes_few_requests_and_asks_for_changes_only(site, page):
    code = Player(site.url).create_table()
    requests, sockets = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("websocket", lambda socket: sockets.append(socket.url))
    open_table(page, f"{site.url}/t/{code}/")
    sit(page, "pobi")
    assert len(requests) + len(sockets) <= 20, requests
    assert [url.partition("?")[2] for url in sockets] == ["frames=changes"]


def test_a_hint_asked_for_on_a_dead_line_says_so_and_comes_once_the_line_is_back(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url, "TH TC 2D TS")
    sit(page, "pobi")
    bet(page, 100)
    expect(page.locator("#hint")).to_be_enabled()
    proxy.go_silent("up")
    page.locator("#hint").click()
    expect(page.locator("#prompt")).to_have_text("Sending “Hint”…")
    proxy.reconnect()
    expect(page.locator("#note")).to_contain_text("Hit.")


def test_neither_a_late_hint_nor_a_note_on_typing_covers_the_pause(site, page):
    proxy = SocketProxy(page)
    code = host_table(page, site.url, "TH TC 2D TS")
    sit(page, "pobi")
    bet(page, 100)
    expect(page.locator("#hint")).to_be_enabled()
    proxy.go_silent("up", "down")
    page.locator("#hint").click()
    use_menu(open_table(page.context.new_page(), f"{site.url}/t/{code}/"), "pause")
    proxy.reconnect()
    expect(button(page, "Figures")).to_be_visible()
    page.keyboard.type("why paused")
    expect(page.locator("#note")).to_be_empty()
    expect(page.locator("#prompt")).to_have_text("The host has paused the game.")


def test_cancel_is_not_offered_for_what_has_already_been_sent(site, page):
    proxy = SocketProxy(page)
    host_table(page, site.url)
    sit(page, "pobi")
    use_menu(page, "leave")
    proxy.go_silent("up")
    page.locator("#confirm").click()
    expect(page.locator("#confirm-text")).to_have_text("Sending “Leave seat”…")
    expect(button(page, "Cancel")).to_be_disabled()
    proxy.reconnect()
    expect(page.locator("#confirm-dialog")).to_contain_text("Check if it worked.")
    expect(button(page, "Cancel")).to_be_enabled()
    expect(page.locator("#news-banner")).to_contain_text("Leave seat: The connection dropped")


@pytest.mark.parametrize("missing", ["catalog.js", "table/main.js", "base.css"])
def test_a_page_that_lost_a_file_while_loading_loads_again_by_itself(site, page, problems, missing):
    host_table(page, site.url, "TS 9C 9H 8D")
    sit(page, "pobi")
    bet(page, 100)
    page.route(lambda url: missing in url, lambda route: route.abort(), times=2)
    page.reload()
    page.wait_for_event("load")
    # Without its catalogue, the broken page's script cannot start.
    problems[:] = [problem for problem in problems if "gettext" not in problem]
    act(page, "stand")
    expect(page.locator("#outcome strong")).to_have_text("You won 100")
