"""On a line that holds a request for ever, the page gives up and says so."""

from playwright.sync_api import expect

from tests.browser.table_kit import button
from tests.browser.test_club import private_link_on
from tests.browser.test_lobby import open_options

PAST_EVERY_TIMEOUT_MS = 21_000


def never_answer(page, address, ask):
    page.route(address, lambda route: None if route.request.resource_type == "fetch" else route.fallback())
    with page.expect_request(lambda request: request.resource_type == "fetch"):
        ask()
    page.clock.fast_forward(PAST_EVERY_TIMEOUT_MS)


def test_a_private_link_can_be_tried_again(site, page, new_page):
    page.goto(f"{site.url}/me/?keep")
    button(page, "Make a recovery link").click()
    phone = new_page()
    phone.clock.install()
    never_answer(phone, "**/link/", lambda: phone.goto(private_link_on(page)))
    expect(phone.get_by_role("alert")).to_have_text("There is no connection. Your link has not been used.")
    phone.unroute("**/link/")
    button(phone, "Try again").click()
    expect(button(phone, "Yes, that is me")).to_be_visible()


def test_the_edge_is_not_worked_out_for_ever(site, page):
    page.clock.install()
    page.goto(site.url)
    open_options(page)
    decks = page.get_by_label("Decks", exact=True)
    decks.focus()
    expect(page.locator(".edge")).to_contain_text("Players’ edge")
    never_answer(page, "**/api/edge/*", lambda: decks.select_option("2"))
    expect(page.locator(".edge")).to_have_text("The edge cannot be worked out just now.")


def test_the_daily_ten_says_that_it_is_waiting_and_then_offers_to_try_again(site, page):
    page.clock.install()
    page.route("**/api/daily/*/", lambda route: None)
    page.goto(f"{site.url}/daily/")
    expect(page.locator("#waiting")).to_have_text("Waiting for an answer…")
    page.clock.fast_forward(PAST_EVERY_TIMEOUT_MS)
    expect(button(page, "Try again")).to_be_visible()
    expect(page.locator("#waiting")).to_be_hidden()
