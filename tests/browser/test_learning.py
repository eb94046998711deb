"""The casino rules and the coach at a table, the drills, counting and the daily ten, on a phone."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import (
    SocketProxy,
    act,
    bet,
    button,
    centre_of,
    expect_cards,
    host_table,
    open_tab,
    open_table,
    sit,
)
from tests.browser.test_table_layout import assert_fits
from tests.browser.tournament_kit import OVERFLOWS

PHONE = (360, 640)
READY_MOVES = '#question-moves [aria-disabled="false"]'
# The question on show, as its cell of the chart: that cell's move, and whether it is marked as missed.
ASKED_CELL = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const ranks = (id) => all(`#${id} [data-card]`).map((card) => card.dataset.card[0]);
    const [hand, [up]] = [ranks("question-hand"), ranks("question-up")];
    const chart = hand[0] === hand[1] ? "pairs" : hand.includes("A") ? "soft" : "hard";
    const label = document.querySelector("#question-total").textContent.split(" ").at(-1);
    const row = all(`[data-chart=${chart}] tbody tr`).find((each) => each.cells[0].textContent === label);
    const cell = row.cells[up === "A" ? 10 : "TJQK".includes(up) ? 9 : up - 1];
    const name = `${chart} ${label} ${cell.cellIndex}`;
    return {name, key: cell.textContent[0], missed: cell.matches(".mark--missed")};
}"""


def tag_of(card):
    return (card[0] in "23456") - (card[0] in "ATJQK")


def signed(number):
    return f"{number:+}".replace("-", "−") if number else "0"


def test_side_bets_a_hint_a_correction_and_even_money_without_a_hole_card(site, new_page, assert_accessible):
    page = new_page(size=PHONE)
    cards = "8H 6D 8D 3C 2S KC 5D TC  AS AD KH 9C"
    host_table(page, site.url, cards, {"side_bets": True, "starting_stack": 1000}, preset="european")
    sit(page, "pobi")
    button(page, "Menu").click()
    page.get_by_label("Correct my mistakes").check()
    page.keyboard.press("Escape")
    button(page, "Pay table").click()
    expect(page.locator("#side-dialog [data-decks]:visible td")).to_have_text(["6.11%", "4.62%"])
    page.keyboard.press("Escape")
    page.locator("#amount").fill("100")
    button(page, "Pair 0").click()
    expect(page.locator("#bet")).to_have_text("Bet 100 + 10")
    assert_accessible(page)
    page.locator("#bet").click()

    expect_cards(page.locator("#dealer-hand"), "6D")
    expect(page.locator(".side-bet")).to_have_text(["Pair +120", "21+3 0"])
    page.locator("#hint").click()
    expect(page.locator("#note")).to_have_text(
        "Split. Two hands that start with 8 win more on average than one 16."
    )
    assert_fits(page)
    page.wait_for_timeout(700)  # A tap that comes sooner is taken for a double tap on Hint.
    button(page, "Figures").click()
    expect(page.locator("#figures-moves th")).to_have_text(["Split", "Stand", "Hit"])
    assert_accessible(page)
    page.keyboard.press("Escape")
    for move in ("split", "double", "stand"):
        act(page, move)
    expect(page.locator("#correction")).to_contain_text("You chose “Stand”; “Double” was best.")
    expect(page.locator("#outcome")).to_contain_text("You won 20")
    expect(page.locator("#outcome")).to_contain_text("Pair +120 (Same colour).")

    page.locator("#bet").click()
    expect(page.locator("#correction")).to_be_empty()
    button(page, "Hint").click()
    expect(page.locator("#note")).to_contain_text("No, play on. The dealer has blackjack")
    button(page, "Even money").click()
    expect(page.locator("#correction")).to_contain_text("You chose “Even money”; “No, play on” was best.")
    expect(page.locator("#outcome p")).to_contain_text("You took even money for your blackjack.")
    expect(page.locator("#outcome strong")).to_have_text("You won 90")
    open_tab(page, "log")
    expect(page.locator("#log")).to_contain_text(re.compile(r"pobi.?: Even money"))
    expect(page.locator("#log")).not_to_contain_text("Insur")
    table_url = page.url
    page.goto(f"{table_url}rounds/2/")
    expect(page.locator("main")).to_contain_text("pobi on 11 / 21: Even money")
    expect(page.locator("main")).not_to_contain_text("Insur")
    page.goto(f"{table_url}recap/")
    page.get_by_role("link", name="Round 1: Stand on 10 against 6").click()
    expect(page.locator(".commentary:visible")).to_contain_text("pobi on 10: Stand Blunder")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_miss_is_corrected_marked_and_comes_back_until_it_is_learned(
    site, new_page, language, assert_accessible
):
    page = new_page(size=PHONE, language=language)
    page.goto(f"{site.url}/practice/")

    def next_question():
        expect(page.locator(READY_MOVES).first).to_be_visible()
        return page.evaluate(ASKED_CELL)

    missed = next_question()
    expect(page.locator("#question-moves")).to_be_in_viewport(ratio=1)
    page.keyboard.press("s" if missed["key"] == "H" else "h")
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"\. .*\d"))
    assert page.evaluate(ASKED_CELL)["missed"]
    assert_accessible(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.reload()
    names = []
    while not page.locator(".mark--learned").count():
        page.clock.run_for(1000)
        asked = next_question()
        names.append(asked["name"])
        page.keyboard.press(asked["key"].lower())
        expect(page.locator(".is-right")).to_have_count(1)
        assert (len(names) < 40, page.locator(".is-wrong").count()) == (True, 0)
    assert names.count(missed["name"]) == 3
    assert not page.evaluate(OVERFLOWS)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_the_counting_exercises(site, new_page, assert_accessible):
    page = new_page(size=PHONE)
    page.goto(f"{site.url}/practice/counting/")
    tags, countdown, tray = (page.locator(f"#{name}") for name in ("tags", "countdown", "true-count"))
    button(tags, signed(tag_of(tags.locator("[data-card]").get_attribute("data-card")))).click()
    expect(tags.get_by_role("status")).to_have_text("Right: 1 in a row.")

    seen = []
    for _ in range(25):
        page.locator("#turn-over").click()
        seen += countdown.locator("[data-card]").evaluate_all(
            "(cards) => cards.map((card) => card.dataset.card)"
        )
    button(countdown, "Done").click()
    assert len(set(seen)) == 49
    text_size = page.context.new_cdp_session(page)
    text_size.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(page.locator("html")).to_have_css("font-size", "32px")
    spills = "(buttons) => buttons.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".exercise__choices .button").evaluate_all(spills) == 0
    text_size.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    button(countdown, signed(sum(map(tag_of, seen)))).click()
    expect(countdown.get_by_role("status")).to_contain_text("Right, in")

    played = float(re.search(r"holds (\S+)", tray.get_by_role("img").get_attribute("aria-label"))[1])
    running = int(page.locator("#true-question").inner_text().split()[-1].replace("−", "-"))
    assert_accessible(page)
    button(tray, signed(round(running / (6 - played)))).click()
    expect(tray.get_by_role("status")).to_contain_text("Right.")


def test_a_table_of_ones_own_shows_and_quizzes_the_count(site, new_page, assert_accessible):
    page = new_page(size=PHONE)
    page.goto(f"{site.url}/practice/rules/")
    page.get_by_role("button", name="European").click()
    button(page, "Save").click()
    button(page, "Own table").click()
    bet(page, 10)
    expect(
        page.locator('[data-action][aria-disabled="false"]:visible, .outcome--shown strong:not(:empty)').first
    ).to_be_visible()
    cards = page.locator("#felt .hands [data-card]").evaluate_all(
        "(cards) => cards.map((card) => card.dataset.card)"
    )
    count = signed(sum(map(tag_of, cards)))
    proxy = SocketProxy(page)
    page.reload()
    expect(button(page, "Quiz me")).to_be_visible()
    proxy.blocked = {"up"}
    button(page, "Quiz me").click()
    expect(page.locator("#quiz-dialog .exercise__verdict")).to_have_text("Waiting for an answer…")
    proxy.reconnect()
    button(page.locator("#quiz-dialog"), count).click()
    expect(page.locator("#quiz-dialog .exercise__verdict")).to_contain_text("Right.")
    assert_accessible(page)
    page.keyboard.press("Escape")
    button(page, "Show the count").click()
    expect(page.locator("#show-count")).to_contain_text(f"Running {count} ·")
    assert_fits(page)


@pytest.mark.parametrize(("language", "zone"), [("en", "Pacific/Honolulu"), ("ko", "Pacific/Kiritimati")])
def test_the_daily_ten_survives_a_reload_and_gives_a_grid(site, new_page, language, zone, assert_accessible):
    page = new_page(size=PHONE, language=language, timezone_id=zone)
    before = datetime.now(ZoneInfo(zone)).date()
    with page.expect_request(re.compile("/api/daily/")) as asked:
        page.goto(f"{site.url}/daily/")
    assert asked.value.url.split("/")[-2] in (str(before), str(datetime.now(ZoneInfo(zone)).date()))
    page.clock.set_fixed_time(
        datetime.fromisoformat(asked.value.url.split("/")[-2]).replace(hour=12, tzinfo=ZoneInfo(zone))
    )
    for number in range(10):
        page.locator(READY_MOVES).first.dblclick()
        expect(page.locator("#marks [data-grade]")).to_have_count(number + 1)
        if number == 4:
            assert_accessible(page)
            page.reload()
        elif number == 9:
            page.locator("#next").dblclick()
        else:
            page.locator("#next").click()
    expect(page.locator("#streak")).to_have_text("1")
    page.locator("#copy").click()
    _, grid, _, link = page.locator("#shared").input_value().splitlines()
    assert (re.fullmatch("[🟩🟨🟧🟥]{10}", grid) is not None, link) == (True, f"{site.url}/daily/")
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 24 * 3600)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#new-day")).to_be_visible()
    expect(page.locator("#grid")).to_have_text(grid)
    assert_accessible(page)
    assert not page.evaluate(OVERFLOWS)


def test_figures_go_with_their_question_and_a_correction_on_a_shared_screen_has_a_name(site, new_page):
    page = new_page()
    code = host_table(page, site.url, "TH TS TC 2D 3D TD")
    sit(page, "pobi, jason")
    button(page, "Menu").click()
    page.get_by_label("Correct my mistakes").check()
    page.keyboard.press("Escape")
    bet(page, 100)
    bet(page, 100)
    act(page, "stand")
    expect(page.locator("#correction")).to_contain_text(re.compile(r"pobi.?: You chose “Stand”"))
    page.locator("#hint").click()
    expect(button(page, "Figures")).to_be_visible()
    page.wait_for_timeout(700)  # A tap that comes sooner is taken for a double tap on Hint.
    button(page, "Figures").click()
    expect(page.locator("#figures-dialog")).to_be_visible()
    act(open_table(page.context.new_page(), f"{site.url}/t/{code}/"), "stand")
    expect(page.locator("#figures-dialog")).to_be_hidden()


def test_typed_words_answer_nothing_in_the_daily_ten(site, page):
    page.clock.install()
    page.goto(f"{site.url}/daily/")
    expect(page.locator(READY_MOVES).first).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)

    def type_then_pause(text):
        for key in text:
            page.keyboard.press(key)
            page.clock.run_for(150)
        page.clock.run_for(2_000)

    type_then_pause("ship this is hard")
    expect(page.locator("#verdict")).to_have_text("That looked like typing, so no move was made.")
    type_then_pause("s")
    expect(page.locator("#next")).to_be_focused()
    type_then_pause("oh so hard")
    expect(page.locator("#progress")).to_have_text("Hand 1 of 10")
    type_then_pause(" ")
    expect(page.locator("#progress")).to_have_text("Hand 2 of 10")
    expect(page.locator("#marks [data-grade]")).to_have_count(1)


def test_taps_that_go_on_past_the_last_card_do_not_answer_the_count(site, new_page):
    page = new_page(size=PHONE)
    page.clock.install()
    page.goto(f"{site.url}/practice/counting/")
    page.locator("#turn-over").click()
    place = centre_of(page.locator("#turn-over"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    for _ in range(32):
        page.mouse.click(*place)
        page.clock.run_for(400)
    page.clock.run_for(1_000)
    expect(page.locator("#countdown .exercise__choices button")).to_have_count(7)
    expect(page.locator("#countdown").get_by_role("status")).to_have_text("What is the running count?")
    choice = page.locator("#countdown .exercise__choices button").first
    page.clock.run_for(400)
    place = centre_of(choice)
    for _ in range(3):
        page.mouse.click(*place)
        page.clock.run_for(400)
    expect(page.locator("#countdown").get_by_role("status")).to_contain_text("seconds")
    page.clock.run_for(1_000)
    expect(button(page, "Start again")).to_be_focused()


@pytest.mark.parametrize("path", ["practice", "practice/counting", "daily"])
def test_the_cards_stay_on_a_phone_with_large_text(site, new_page, path):
    page = new_page(size=PHONE)
    page.goto(f"{site.url}/{path}/")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator(".quiz__cards [data-card]").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_the_daily_ten_keeps_its_moves_in_place_and_owns_up_to_an_answer_whose_reply_was_lost(site, new_page):
    page = new_page(size=PHONE)
    page.goto(f"{site.url}/daily/")
    place = centre_of(button(page, "Hit"))
    page.route("**/answers/", lambda route: route.fetch() and route.abort(), times=1)
    button(page, "Hit").click()
    expect(page.locator("#verdict")).to_contain_text("There is no connection")
    assert centre_of(button(page, "Hit")) == place
    button(page, "Stand").click()
    expect(page.locator("#verdict")).to_contain_text("Your earlier answer had already counted.")


def test_the_daily_ten_gives_up_on_a_stalled_line(site, page):
    page.clock.install()
    page.route("**/api/daily/*/", lambda route: None, times=1)
    with page.expect_request(re.compile("/api/daily/")):
        page.goto(f"{site.url}/daily/")
    page.clock.run_for(21_000)
    button(page, "Try again").click()
    expect(page.locator(READY_MOVES).first).to_be_visible()


def test_a_key_answers_the_drill_although_the_list_of_kinds_has_the_focus(site, page):
    page.goto(f"{site.url}/practice/")
    page.locator("#kind").focus()
    page.locator("#kind").select_option("pairs")
    expect(page.locator(READY_MOVES).first).to_be_visible()
    page.keyboard.press("s")
    expect(page.locator("#score")).to_contain_text("of 1 right")
    expect(page.locator("#kind")).to_have_value("pairs")


def test_two_tabs_of_drills_keep_each_others_misses(site, page):
    tabs = [page, page.context.new_page()]
    for tab, kind in zip(tabs, ("pairs", "soft"), strict=True):
        tab.goto(f"{site.url}/practice/")
        tab.locator("#kind").select_option(kind)
    for tab in tabs:
        expect(tab.locator(READY_MOVES).first).to_be_visible()
        tab.keyboard.press("s" if tab.evaluate(ASKED_CELL)["key"] == "H" else "h")
        expect(tab.locator("#score")).to_contain_text("0 of 1 right")
    page.reload()
    expect(page.locator("[data-misses]")).to_have_count(2)


def test_the_daily_ten_starts_again_for_a_browser_that_has_become_a_newcomer(site, page):
    page.goto(f"{site.url}/daily/")
    page.locator(READY_MOVES).first.click()
    page.locator("#next").click()
    expect(page.locator("#progress")).to_have_text("Hand 2 of 10")
    page.context.clear_cookies(name=re.compile("^player"))
    page.locator(READY_MOVES).first.click()
    expect(page.locator("#verdict")).to_contain_text("now another player")
    expect(page.locator("#progress")).to_have_text("Hand 1 of 10")


def test_an_attempt_outlasts_midnight_and_a_reload_and_an_idle_page_waits_for_the_line(site, page):
    # At any moment, the dates in these two zones are both open and differ.
    first, second = (datetime.now(ZoneInfo(zone)).date() for zone in ("Etc/GMT+12", "Etc/GMT-14"))
    idle = page.context.new_page()
    page.clock.set_fixed_time(f"{first}T12:00")
    for each in (idle, page):
        each.goto(f"{site.url}/daily/")
        expect(each.locator("#progress")).to_have_text("Hand 1 of 10")
    page.locator(READY_MOVES).first.click()
    expect(page.locator("#next")).to_be_visible()
    idle.route(re.compile("/daily/"), lambda route: route.abort())
    page.clock.set_fixed_time(f"{second}T12:00")
    with idle.expect_event("requestfailed") as failed:
        idle.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert failed.value.url.endswith(f"/api/daily/{second}/")
    page.reload()
    expect(page.locator("#progress")).to_have_text("Hand 2 of 10")
    page.locator("#new-day").click()
    expect(page.locator("#progress")).to_have_text("Hand 1 of 10")
