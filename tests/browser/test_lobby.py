import re

import pytest
from playwright.sync_api import expect

from harness.client import Player
from harness.site import Site
from tests.browser.table_kit import host_table, open_table, post, repeat_until, sit, use_menu

TABLE_ADDRESS = re.compile(r"/t/[0-9A-Z]{12}/$")


def open_options(page):
    page.locator("[data-options] > summary").click()
    page.locator("[data-rare-options] > summary").click()


def sticks_out(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def test_tables_appear_live_and_the_list_outlasts_a_restart(page, assert_accessible):
    with Site(allow_embedded_redis=True) as site:
        page.goto(site.url)
        expect(page.locator("#lobby-status")).to_have_text("Live")
        expect(page.get_by_role("heading", name="Open tables")).to_be_hidden()
        assert_accessible(page)

        page.set_viewport_size({"width": 1366, "height": 1400})
        page.evaluate("""() => {
          const { x, y } = document.querySelector('main a[href="/daily/"]').getBoundingClientRect();
          new MutationObserver(() => (window.reached ??= document.elementFromPoint(x + 9, y + 9).className))
            .observe(document.querySelector("#listed-tables"), { childList: true });
        }""")
        host = Player(site.url)
        host.create_table(name="Private")
        host.create_table(name="<img src=x> 금요일", listed=True, preset="casino", rules={"min_bet": 5000})
        tables = page.locator("#listed-tables a")
        expect(tables).to_have_text([re.compile("<img src=x> 금요일.*0 of 7.*5,000–1,000,000.*Casino rules")])
        expect(page.get_by_role("heading", name="Open tables")).to_be_visible()
        assert page.evaluate("window.reached") == "tap-shield", "the link that the list pushed away"
        tables.focus()

        site.stop()
        expect(page.locator("#lobby-status")).to_have_text("Reconnecting…")
        site.start()
        host.create_table(name="Later", listed=True)
        expect(tables).to_have_text([re.compile("금요일"), re.compile("Later")])
        expect(tables.first).to_be_focused()
        page.close()


def test_a_table_takes_two_clicks_and_is_then_among_your_own(site, page):
    page.goto(site.url)
    page.get_by_role("button", name="Simple").click()
    page.get_by_role("button", name="Create table").dblclick()
    page.wait_for_url(TABLE_ADDRESS)
    page.go_back()
    expect(page.locator("#own-tables a")).to_have_text([re.compile("Simple rules")])


def test_play_now_uses_the_remembered_name(site, page):
    page.goto(site.url)
    page.evaluate(
        "import('/static/js/common/preferences.js').then((saved) => saved.remember({name: '김철수'}))"
    )
    page.reload()
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url(TABLE_ADDRESS)
    expect(page.get_by_text("김철수").filter(visible=True).first).to_be_visible()
    page.goto(site.url)
    expect(page.locator("#own-tables a")).to_have_count(1)


def test_the_list_is_not_called_live_on_a_line_that_has_gone_silent(site, page):
    sockets = []

    def pass_only_the_first(socket):
        sockets.append(socket)
        if len(sockets) == 1:
            socket.connect_to_server()

    page.route_web_socket(re.compile("/ws/lobby/"), pass_only_the_first)
    page.clock.install()
    page.goto(site.url)
    expect(page.locator("#lobby-status")).to_have_text("Live")
    page.clock.run_for(40_000)
    expect(page.locator("#lobby-status")).to_have_text("Reconnecting…")


def test_presets_options_and_the_edge_stay_in_step(site, page):
    page.goto(site.url)
    edge, casino = page.locator(".edge"), page.get_by_role("button", name="Casino")
    open_options(page)
    page.get_by_label("Minimum bet").fill("2천5백")
    expect(edge).to_contain_text(re.compile(r"Players’ edge \d\.\d\d%"))

    casino.click()
    expect(casino).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Decks", exact=True)).to_have_value("6")
    expect(page.get_by_label("Minimum bet")).to_have_value("2,500")
    expect(page.get_by_label("Five-card Charlie pays")).to_be_hidden()
    expect(edge).to_contain_text("House edge 0.")

    page.get_by_label("Blackjack pays").select_option("6:5")
    expect(edge).to_contain_text("House edge 1.")
    expect(casino).to_have_attribute("aria-pressed", "false")
    expect(page.locator("[data-custom]")).to_be_visible()

    read = "import('/static/js/rules/form.js').then((form) => form.readRules(document.forms['create-table']))"
    rules = page.evaluate(read)
    assert (rules["min_bet"], rules["decks"], rules["insurance"], rules["charlie"]) == (2500, 6, True, False)
    Player(site.url).create_table(rules=rules)


def test_a_refused_edge_is_not_left_looking_current(site, page):
    page.goto(site.url)
    open_options(page)
    page.get_by_label("Decks", exact=True).focus()
    expect(page.locator(".edge")).to_contain_text("Players’ edge")
    page.route("**/api/edge/*", lambda route: route.fulfill(status=429))
    page.get_by_label("Decks", exact=True).select_option("2")
    expect(page.locator(".edge")).to_have_text("The edge cannot be worked out just now.")


def test_a_mistake_keeps_the_form_and_gets_the_focus(site, page, assert_accessible):
    page.goto(site.url)
    page.get_by_label("Table name").fill("Friday")
    page.get_by_role("button", name="Casino").click()
    open_options(page)
    page.get_by_label("Maximum bet").fill("10.000")
    page.get_by_role("button", name="Create table").click()
    expect(page.get_by_label("Maximum bet")).to_have_accessible_description(
        re.compile("whole number of chips")
    )
    expect(page.get_by_label("Maximum bet")).to_be_focused()
    expect(page.get_by_label("Table name")).to_have_value("Friday")
    expect(page.get_by_role("button", name="Casino")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    page.goto(site.url)
    expect(page.get_by_label("Maximum bet")).to_have_value("1,000,000")


def test_the_page_for_a_missing_table_lets_you_join_another(site, page, assert_accessible):
    code = Player(site.url).create_table()
    box = page.get_by_label("Table code or invite link")
    page.goto(f"{site.url}/t/{code[:8]}/")
    expect(page.get_by_role("heading")).to_have_text("There is no such table")
    assert_accessible(page)
    box.fill(code[:8])
    box.press("Enter")
    expect(box).to_have_accessible_description(re.compile("not a table code"))
    assert_accessible(page)
    box.fill(f"{code[:8]}-{code[8:]}".lower())
    box.press("Enter")
    page.wait_for_url(f"{site.url}/t/{code}/")


@pytest.mark.parametrize(
    ("language", "switch", "play"), [("en", "한국어", "바로 시작"), ("ko", "English", "Play now")]
)
def test_the_lobby_fits_a_small_phone_and_switches_language(
    site, new_page, assert_accessible, language, switch, play
):
    Player(site.url).create_table(name="W" * 40, listed=True, cards="AS", rules={"decks": 2})
    page = new_page(size=(360, 640), language=language)
    page.goto(site.url)
    page.locator("#create-table [name=name]").fill("Half typed")
    page.locator("[data-preset]").last.click()
    page.get_by_role("button", name=switch).click()
    expect(page.get_by_role("button", name=play)).to_be_in_viewport(ratio=1)
    expect(page.locator("#create-table [name=name]")).to_have_value("Half typed")
    expect(page.locator("[data-preset]").last).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_text("W" * 40).first).to_be_visible()
    open_options(page)
    assert not sticks_out(page)
    assert_accessible(page)


def test_a_listed_table_that_closes_is_shown_as_finished_to_its_owner(site, page):
    host_table(page, site.url, name="Closing soon", listed=True)
    lobby = page.context.new_page()
    lobby.goto(site.url)
    expect(lobby.locator("#lobby-status")).to_have_text("Live")
    use_menu(page, "close")
    page.locator("#confirm").click()
    expect(lobby.locator("#own-tables .table-link__action")).to_have_text("Podium")


def test_coming_back_to_the_lobbys_tab_shows_what_became_of_a_private_table(site, page):
    lobby = page.context.new_page()
    lobby.goto(site.url)
    expect(lobby.get_by_role("heading", name="Your tables")).to_be_hidden()
    post(page, site.url, "/api/clubs/", {"name": "Friday", "member_name": "pobi"})
    host_table(page, site.url, name="Ours")
    lobby.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(lobby.locator("#own-tables").get_by_text("Ours")).to_be_visible()
    expect(lobby.locator("#clubs").get_by_text("Friday")).to_be_visible()
    use_menu(page, "close")
    page.locator("#confirm").click()
    expect(page.locator("#farewell")).to_be_visible()
    lobby.evaluate(
        "setInterval(() => dispatchEvent(new Event('focus')), 300)"
    )  # The record follows the frame.
    expect(lobby.locator("#own-tables .table-link__action")).to_have_text("Podium")


def test_a_lobby_that_stays_in_sight_learns_that_a_private_table_has_closed(site, page):
    host_table(page, site.url, name="Ours")
    lobby = page.context.new_page()
    lobby.clock.install()
    lobby.goto(site.url)
    action = lobby.locator("#own-tables .table-link__action")
    expect(action).to_have_text("Return")
    use_menu(page, "close")
    page.locator("#confirm").click()
    expect(page.locator("#farewell")).to_be_visible()

    def wait_half_a_minute():
        with lobby.expect_response(f"{site.url}/"):
            lobby.clock.fast_forward(30_000)
        lobby.wait_for_timeout(200)

    repeat_until(wait_half_a_minute, lambda: action.text_content() == "Podium")


def test_a_setting_saved_in_one_tab_is_not_undone_by_another(site, page):
    host_table(page, site.url)
    other = open_table(page.context.new_page(), page.url)
    other.locator("#mute").click()
    sit(page, "pobi")
    open_table(page, page.url)
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("JSON.parse(localStorage['blackjack.table']).name") == "pobi"
