"""The recap, replays and a player's record, in a real browser, of rounds played over a real socket."""

import csv
import re

import pytest
from playwright.sync_api import expect

from harness.client import Player
from harness.site import wait_for
from tests.browser.table_kit import INSECURE_HOST, NO_TIMERS, Guests, expect_cards, host_table, sit

FITS = "document.documentElement.scrollWidth <= innerWidth"
NAME = "<b>김철수</b>"


@pytest.fixture
def code(site):
    """pobi splits eights and doubles an 11 by the chart, with few tens left; the other seat hits a 20."""
    host = Player(site.url)
    code = host.create_table("8S TS 6C 8H TH TD  3C TC 9D  5D  7S", name="금요일 밤", rules=NO_TIMERS)
    with Guests(site.url, code) as guests:
        guests.sit("pobi", 0)
        guests.sit(NAME, 1)
        guests.bet(0, 1000)
        guests.bet(1, 2000)
        guests.act(0, "split", "double", "stand")
        guests.act(1, "hit")
    wait_for(lambda: host.rounds(code), "the round")
    return code


def test_a_recap_fills_in_and_is_shared_and_downloaded_on_plain_http(site, code, page, assert_accessible):
    url = f"http://{INSECURE_HOST}:{site.port}/t/{code}/recap/"
    assert "data-grading" in page.goto(url).text()
    expect(page.locator(".scorecard").first).to_contain_text("3 of 3 best")
    expect(page.locator(".scorecard").last).to_contain_text(NAME)
    expect(page.locator("[data-grading]")).to_have_count(0)
    expect(page.locator("#totals")).to_contain_text("Played bestpobi 100%")
    expect_cards(page.locator(".best-hand").first, "8S 3C 9D 8H TC")

    page.get_by_role("button", name="Share the recap").click()
    expect(page.get_by_role("status")).to_have_text("Link copied.")
    shared = re.compile(rf"^http://blackjack\.test:{site.port}/recap/[\w-]+/$")
    expect(page.get_by_label("Link to this recap")).to_have_value(shared)
    assert_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Ledger (CSV)").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["name"], row["amount"]) for row in rows[2:]] == [("pobi", "3000"), (NAME, "-2000")]


def test_a_round_is_replayed_step_by_step_with_its_grades(site, code, page, assert_accessible):
    page.goto(f"{site.url}/t/{code}/rounds/")
    page.get_by_role("link", name="Round 1").click()
    dealer, pobi = page.locator(".replay-place").nth(0), page.locator(".replay-place").nth(1)
    commentary = page.locator(".commentary:visible")
    expect_cards(dealer, "?? TD")

    page.get_by_role("button", name="Next").click()
    expect(commentary).to_contain_text("pobi on 16: Split Best")
    page.keyboard.press("ArrowRight")
    expect_cards(pobi, "8S 3C 8H TC")
    expect_cards(pobi.locator("[aria-current]"), "8S 3C")

    page.get_by_role("button", name=f"{NAME} on 20: Hit Blunder").click()
    page.reload()
    expect(commentary).to_contain_text("The best move was: Stand.")
    expect(commentary.locator(".option--chosen")).to_contain_text("Hit")
    assert_accessible(page)

    page.get_by_role("button", name="The round is settled.").click()
    expect_cards(dealer, "6C TD 7S")
    expect(pobi).to_contain_text("pobi +3,000")
    expect(pobi.locator(".playing-card--sideways")).to_have_attribute("data-card", "9D")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_every_page_fits_a_phone_in_korean(site, new_page, assert_accessible):
    player = Player(site.url)
    code = player.create_table(rules=NO_TIMERS)
    with Guests(site.url, code) as guests:
        for number in range(7):
            guests.sit(f"가나다라마바사아자{number}", number)
        for number in range(7):
            guests.bet(number, 1_000_000)
        while asked := [seat["seat"] for seat in guests.socket.table["seats"] if seat["prompt"]]:
            guests.act(asked[0], "stand")
        cookie = guests.socket.connection.request.headers["Cookie"].partition("player=")[2].partition(";")[0]
    wait_for(lambda: player.rounds(code), "the round")

    page = new_page(size=(360, 640), language="ko")
    page.context.add_cookies([{"name": "player", "value": cookie, "url": site.url}])
    for path, heading in [
        ("/me/", "테이블별 기록"),
        (f"/t/{code}/recap/", "오늘의 결산"),
        (f"/t/{code}/rounds/", "라운드"),
        (f"/t/{code}/rounds/1/#2", "진행 순서"),
        (f"/t/{code}/shoes/", "사용을 마친 슈"),
    ]:
        page.goto(site.url + path)
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        expect(page.locator("[data-grading]")).to_have_count(0)
        assert page.evaluate(FITS), path
        assert_accessible(page)

    page.get_by_text("시드 일치").click()
    expect_cards(page.locator(".shoe-order li").first, player.rounds(code)[0]["cards"][0])
    assert page.evaluate(FITS)


def test_a_right_to_left_name_does_not_turn_the_tables_title_round(site, page):
    host_table(page, site.url)
    sit(page, "שרה")
    expect(page).to_have_title("\u2068שרה\u2069’s table · Blackjack")
    title = page.locator(".eyebrow bdi")
    rules = f"{page.url}rules/"
    wait_for(lambda: "שרה" in page.goto(rules).text(), "the table's record")
    assert title.text_content() == "\u2068שרה\u2069’s table"
    expect(title).to_have_css("direction", "ltr")


def test_a_replays_next_button_stays_in_place_and_on_a_phone_with_large_text(site, code, new_page):
    page = new_page(size=(390, 1200))
    page.goto(f"{site.url}/t/{code}/rounds/1/")
    expect(page.locator(".option").first).to_be_attached()
    next_step = page.locator("#step-on")
    places = set()
    for _ in range(page.locator(".commentary").count() - 1):
        places.add(next_step.bounding_box()["y"] - page.locator(".replay-console").bounding_box()["y"])
        next_step.click()
    assert len(places) == 1
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert next_step.evaluate("(button) => button.getBoundingClientRect().right") <= 390
