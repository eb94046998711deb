"""A player's own page and a club's, under double taps and on a line that is slow or drops."""

import re

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.table_kit import button, centre_of, post
from tests.browser.test_club import PHONE, follow, link, private_link_on

HOLD_ANIMATIONS = "document.getAnimations().forEach((each) => { each.pause(); each.currentTime = 1000; })"


def found_club(page, origin):
    page.goto(post(page, origin, "/api/clubs/", {"name": "Friday", "member_name": "pobi"})["url"])
    return page.url.split("/")[-2]


def test_a_page_that_asks_first_takes_no_tap_as_it_opens(site, new_page):
    page = new_page(size=PHONE)
    page.add_init_script(f"addEventListener('DOMContentLoaded', () => {HOLD_ANIMATIONS})")
    code = found_club(page, site.url)
    for path in ("/me/delete/", f"/clubs/{code}/leave/", f"/clubs/{code}/manage/new-link/"):
        page.goto(site.url + path)
        place = centre_of(page.locator(".button--danger"))
        reached = "([x, y]) => document.elementFromPoint(x, y).tagName"
        assert page.evaluate(reached, place) == "FORM"
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        assert page.evaluate(reached, place) == "BUTTON"


def test_a_form_is_sent_once_however_slow_its_answer(site, page):
    page.clock.install()
    found_club(page, site.url)
    sent = []
    # With "no content", the browser stays on the page, as it does while it waits.
    page.route("**/start/", lambda route: sent.append(route) or route.fulfill(status=204))
    button(page, "Open a table").click()
    page.clock.run_for(20_000)
    page.mouse.click(*centre_of(button(page, "Open a table")))
    expect(page.locator(".toast")).to_have_text("Waiting for an answer…")
    assert len(sent) == 1


def test_a_clubs_new_evening_takes_no_tap_meant_for_the_last_and_a_refused_rule_is_shown(site, new_page):
    page = new_page(size=PHONE)
    code = found_club(page, site.url)
    mina = Player(site.url)
    mina.post(f"/api/clubs/{code}/members/", {"name": "mina"})
    mina.create_table(club=code)
    expect(page.locator("#now a")).to_have_count(1)
    page.evaluate("""new MutationObserver(() => {
      const { x, y } = document.querySelector("#now a").getBoundingClientRect();
      window.reached ??= document.elementFromPoint(x + 9, y + 9).className;
    }).observe(document.querySelector("#now"), { childList: true })""")
    mina.create_table(club=code)
    assert page.wait_for_function("() => window.reached").json_value() == "tap-shield"

    link(page, "Manage the club").click()
    field = page.locator("[name=turn_seconds]")
    page.locator("details:has([name=turn_seconds]) > summary").first.click()
    field.fill("1")
    button(page, "Save").click()
    expect(page.locator("[aria-invalid]")).to_be_focused()
    expect(field).to_be_in_viewport()
    field.fill("10")
    button(page, "Save").click()
    expect(page.locator("main")).to_contain_text("Saved.")


def test_a_link_that_is_used_or_replaced_is_said_to_be(site, page, new_page):
    page.goto(f"{site.url}/me/?keep")
    button(page, "Make a recovery link").click()
    page.route(re.compile("recovery-link"), lambda route: route.abort())
    button(page, "Replace my recovery link").click()
    expect(page.locator("#recovery-link-problem")).to_contain_text("The last link may no longer work")

    page.locator("#devices summary").click()
    with page.expect_response(lambda got: got.request.method == "GET" and "device-links" in got.url) as check:
        button(page, "Play on another device").click()
    assert check.value.json() == {"used": False}
    phone = follow(new_page(), private_link_on(page))
    expect(page.locator("#device-linked")).to_contain_text("The link was used")
    expect(page.locator("#device-list li")).to_have_count(2)
    button(page, "Sign the others out").click()
    expect(page.locator("#done")).to_contain_text("signed out")
    phone.locator("#recovery summary").click()
    for _ in range(2):
        with phone.expect_response(re.compile("recovery-link")) as answer:
            button(phone, "Replace my recovery link").click()
        assert "signed out" in answer.value.json()["message"]
        expect(phone.locator("#recovery-link-problem")).to_contain_text("signed out")

    page.locator("summary", has_text="Name and face").click()
    page.locator("#profile-name").fill("Half typed")
    button(page, "Play on another device").click()
    phone.goto(f"{site.url}/join/?code=abc")
    phone.locator("#join-code").fill(private_link_on(page))
    phone.keyboard.press("Enter")
    button(phone, "Yes, that is me").click()
    expect(page.locator("#device-linked")).to_contain_text("The link was used")
    expect(page.locator("#profile-name")).to_have_value("Half typed")


def test_members_are_told_of_a_removal_and_of_two_places_that_would_become_one(site, page, new_page):
    found_club(page, site.url)
    mina = new_page(size=PHONE)
    mina.goto(page.url)
    mina.locator("#name").fill("mina")
    x, y = centre_of(button(mina, "Join the club"))
    mina.add_init_script(
        f"addEventListener('DOMContentLoaded', () => window.reached = document.elementFromPoint({x}, {y}))"
    )
    mina.evaluate("const now = Date.now(); Date.now = () => now")  # However slow the answer, no time passes.
    button(mina, "Join the club").click()
    expect(mina.locator("#standings .is-own")).to_be_visible()
    assert mina.wait_for_function("window.reached?.className").json_value() == "tap-shield"
    link(page, "Manage the club").click()
    page.locator("summary", has_text="mina").click()
    button(page, "Give their place back").click()
    other = new_page()
    other.goto(mina.url)
    other.locator("#name").fill("lee")
    button(other, "Join the club").click()
    expect(other.locator("#standings .is-own")).to_be_visible()
    other.goto(private_link_on(page))
    expect(other.locator("main")).to_contain_text("You are already a member, as lee.")
    link(page, "Remove").click()
    button(page, "Remove").click()
    expect(mina.locator("main")).to_contain_text("You are no longer a member of this club.")


def test_a_recovery_link_stays_on_show_when_a_device_link_is_used(site, page, new_page):
    page.goto(f"{site.url}/me/?keep")
    page.locator("#devices summary").click()
    button(page, "Play on another device").click()
    device_link = private_link_on(page)
    button(page, "Make a recovery link").click()
    follow(new_page(), device_link)
    expect(page.locator("#device-linked")).to_contain_text("The link was used")
    expect(page.locator("#recovery-link")).to_be_visible()
