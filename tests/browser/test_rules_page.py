import pytest
from playwright.sync_api import expect

from harness.client import Player

CRAMPED_CELLS = """
[...document.querySelectorAll(".chart tbody :is(th, td)")]
  .filter((cell) => cell.scrollWidth > cell.clientWidth || cell.getBoundingClientRect().right > 360)
  .map((cell) => cell.textContent)
"""


@pytest.mark.parametrize(
    ("language", "preset", "chart", "move"),
    [("en", "house", "Pairs", "Split"), ("ko", "casino", "페어", "스플릿")],
)
def test_the_chart_is_readable_on_a_small_phone_and_by_a_screen_reader(
    site, new_page, assert_accessible, language, preset, chart, move
):
    code = Player(site.url).create_table(name="W" * 40, preset=preset)
    page = new_page(size=(360, 640), language=language)
    page.goto(f"{site.url}/t/{code}/rules/")

    eights = page.get_by_role("table", name=chart).get_by_role("row", name="8,8").get_by_role("cell").first
    expect(eights).to_have_accessible_name(move)
    expect(eights.locator("[aria-hidden]")).to_have_text("P")
    assert page.evaluate(CRAMPED_CELLS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)
