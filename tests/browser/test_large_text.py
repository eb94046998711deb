"""With doubled text on a small phone, no word leaves its button, its panel or the screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import act, bet, button, host_table, open_table, set_text_size, sit, use_menu
from tests.browser.test_account_pages import found_club
from tests.browser.tournament_kit import enter, host_tournament, start

SPILLED_TEXT = (Path(__file__).parent / "spilled_text.js").read_text(encoding="utf-8")
UNFOLD = """document.querySelectorAll("details")
    .forEach((each) => Object.assign(each, { name: "", open: true }))"""
CUT_SHORT = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText)"


def spilled(page):
    expect(page.locator("html")).to_have_css("font-size", "32px")
    page.evaluate(UNFOLD)
    return page.evaluate(SPILLED_TEXT)


@pytest.mark.parametrize(("language", "name"), [("en", "charlotte"), ("ko", "김철수")])
def test_every_page_and_dialog_keeps_its_words_inside(site, new_page, language, name):
    page = new_page(size=(360, 640), language=language)
    club = found_club(page, site.url)
    code = host_table(page, site.url, "8C TD 8H 9D", {"side_bets": True, "decks": 6}, club=club)
    sit(page, name)
    bet(page, 100_000)
    act(page, "stand")
    expect(page.locator("#outcome")).to_contain_text("100,000")
    set_text_size(page, 32)

    found = {}
    for dialog in page.locator("dialog").all():
        dialog.evaluate("(dialog) => dialog.showModal()")
        found[dialog.get_attribute("id")] = spilled(page)
        dialog.evaluate("(dialog) => dialog.close()")
    host_tournament(page, site.url, club=club)
    found["tournament"] = spilled(page)
    paths = [
        *("/", "/fairness/", "/practice/rules/", "/practice/counting/", "/daily/", "/nowhere/"),
        *("/me/", "/me/delete/", "/clubs/new/"),
        *(f"/clubs/{club}/{part}" for part in ("", "manage/", "leave/")),
        *(f"/t/{code}/{part}/" for part in ("rules", "recap", "rounds", "rounds/1", "shoes")),
    ]
    for path in paths:
        page.goto(site.url + path)
        found[path] = spilled(page)
    assert {where: words for where, words in found.items() if words} == {}


def test_a_strategy_charts_cells_and_a_tournaments_names_can_be_read(site, page, new_page):
    phone = new_page(size=(360, 640))
    set_text_size(phone, 32)
    phone.goto(f"{site.url}/practice/")
    assert spilled(phone) == []
    cells = phone.locator("[data-chart] td")
    assert cells.count() > 200
    assert cells.evaluate_all(CUT_SHORT) == []

    link = host_tournament(page, site.url)
    enter(page, "charlotte")
    button(page, "Add a bot").click()
    start(page, 2)
    names = open_table(phone, link).locator(".stage-table bdi")
    expect(names).to_have_count(2)
    assert names.evaluate_all(CUT_SHORT) == []
    assert spilled(phone) == []

    use_menu(page, "manage_entrants")
    page.locator("#managed-person").select_option(index=1)
    button(page, "Remove").click()
    page.locator("#confirm").click()
    expect(phone.locator("#podium")).to_be_visible()
    assert spilled(phone) == []
