"""The admin under the Content-Security-Policy, as an operator uses it."""

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.table_kit import Guests, host_table, open_table, use_menu
from tests.browser.tournament_kit import host_tournament


def search_as_operator(page, site, code):
    name, password = site.create_admin()
    page.goto(f"{site.url}/admin/tables/table/?q={code}")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()


def test_an_operator_watches_and_steers_a_table(site, new_page, assert_accessible):
    code = Player(site.url).create_table(name="<i>금요일</i>")
    page = new_page(size=(390, 844))
    search_as_operator(page, site, code)
    page.get_by_role("link", name=f"<i>금요일</i> ({code})").click()
    expect(page.locator(".status")).to_contain_text("resting")
    assert_accessible(page)

    watching = page.context.new_page()
    watching.goto(page.url)
    page.get_by_role("button", name="Pause").click()
    expect(watching.get_by_text("Paused by the operator")).to_be_visible()

    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Minimum bet").fill("1k")
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_label("Minimum bet")).to_have_value("1,000")

    page.get_by_role("link", name="Control room").click()
    expect(page.get_by_text("Persistence")).to_be_visible()
    assert_accessible(page)

    page.context.clear_cookies()
    expect(watching.get_by_text("This page has stopped updating")).to_be_visible()


def test_back_does_not_offer_an_adjustment_again(site, page):
    code = Player(site.url).create_table()
    with Guests(site.url, code) as guests:
        guests.sit("pobi", 0)
        search_as_operator(page, site, code)
        page.get_by_role("link", name=code).click()
        page.locator("a[href*='control/adjust']").first.click()
        page.locator("[name=amount]").fill("500")
        page.locator("[name=reason]").fill("A prize")
        page.locator("form.question button").click()
        expect(page.locator(".messagelist")).to_contain_text("500")
        page.go_back()
        expect(page.locator("[name=amount]")).to_have_value("")


def test_a_notice_reaches_someone_who_comes_just_after_it_and_only_once(site, page):
    code = Player(site.url).create_table()
    search_as_operator(page, site, code)
    page.get_by_role("link", name=code).click()
    page.locator("#notice").fill("Restarting at ten.")
    page.get_by_role("button", name="Announce").click()
    expect(page.locator(".messagelist")).to_contain_text("Announced")
    open_table(page, f"{site.url}/t/{code}/")
    expect(page.locator("#news-banner")).to_have_text("Operator: Restarting at ten.")
    open_table(page, page.url)
    expect(page.locator("#chat-messages")).to_contain_text("Restarting at ten.")
    assert page.locator("#news-banner").text_content() == ""


def test_the_second_click_on_pause_does_not_resume_on_the_page_that_the_first_loaded(site, page):
    code = Player(site.url).create_table()
    page.clock.set_fixed_time(1_800_000_000)
    search_as_operator(page, site, code)
    page.get_by_role("link", name=code).click()
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".messagelist")).to_contain_text("Paused")
    page.wait_for_load_state()
    page.evaluate("addEventListener('submit', (event) => (window.wasHeld = event.defaultPrevented))")
    page.get_by_role("button", name="Resume").click()
    assert page.evaluate("window.wasHeld")
    page.clock.set_fixed_time(1_800_000_002)
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".messagelist")).to_contain_text("Resumed")


def test_the_form_that_adds_a_table_is_sent_once(site, page):
    search_as_operator(page, site, "")
    page.get_by_role("link", name="Add table").last.click()
    page.wait_for_load_state()
    # Held back here, so that the page stays as it would on a slow line.
    page.evaluate("""addEventListener("submit", (event) => {
        (window.wereHeld ??= []).push(event.defaultPrevented);
        event.preventDefault();
    })""")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    assert page.evaluate("window.wereHeld") == [False, True]


def apply_to_the_one_found(page, site, kind, code, action):
    page.goto(f"{site.url}/admin/tables/{kind}/?q={code}")
    page.locator(".action-select").check()
    page.locator("select[name=action]").select_option(action)
    page.locator("button[name=index]").click()


def test_open_pages_show_the_operators_notice_and_offer_nothing_once_deleted(site, page, new_page):
    player = new_page()
    search_as_operator(page, site, "")
    expect(page.locator("#searchbar")).to_be_visible()
    code = host_tournament(player, site.url).split("/")[-2]
    apply_to_the_one_found(page, site, "tournament", code, "announce")
    page.locator("[name=text]").fill("Restarting at ten.")
    page.locator("form.question button").click()
    expect(player.locator("#operator-notice")).to_contain_text("Restarting at ten.")

    code = host_table(player, site.url)
    use_menu(player, "close")
    player.locator("#confirm").click()
    expect(player.locator("#play-again")).to_be_visible()
    apply_to_the_one_found(page, site, "table", code, "delete_selected")
    page.wait_for_timeout(1500)  # The admin takes no form so soon after another.
    page.locator("#content form [type=submit], form.question button").click()
    expect(player.locator("#connection-banner")).to_have_text("This table no longer exists.")
    expect(player.locator("#play-again")).to_be_hidden()
