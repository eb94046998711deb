"""With doubled text on a small phone, no word leaves its button, its panel or the screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.table_kit import act, bet, host_table, sit
from tests.browser.test_account_pages import found_club
from tests.browser.tournament_kit import host_tournament

SPILLED_TEXT = (Path(__file__).parent / "spilled_text.js").read_text(encoding="utf-8")
UNFOLD = """document.querySelectorAll("details")
    .forEach((each) => Object.assign(each, { name: "", open: true }))"""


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
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    found = {}
    for dialog in page.locator("dialog").all():
        dialog.evaluate("(dialog) => dialog.showModal()")
        found[dialog.get_attribute("id")] = spilled(page)
        dialog.evaluate("(dialog) => dialog.close()")
    host_tournament(page, site.url, club=club)
    found["tournament"] = spilled(page)
    history = [f"/t/{code}/{tab}/" for tab in ("recap", "rounds", "rounds/1", "shoes")]
    own = [f"/clubs/{club}/", f"/clubs/{club}/manage/", "/me/"]
    for path in ("/", "/fairness/", "/practice/counting/", "/daily/", "/nowhere/", *own, *history):
        page.goto(site.url + path)
        found[path] = spilled(page)
    assert {where: words for where, words in found.items() if words} == {}
