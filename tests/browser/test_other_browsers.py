"""One round in Firefox and one in WebKit, in a window narrow enough for the phone's layout."""

import pytest

from harness.client import Player
from tests.browser.other_browsers import firefox, webkit

BET_IS_ON_SCREEN = """(() => {
    const {left, top, right, bottom, width} = document.querySelector("#bet").getBoundingClientRect();
    return width > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
})()"""
OWN_CARD_WIDTHS = "[...document.querySelectorAll('.seat--mine [data-card]')].map((card) => card.offsetWidth)"
RING = "document.querySelector('.seat--mine .ring circle')"
RING_DRAINED = f"parseFloat(getComputedStyle({RING}).strokeDashoffset)"
NOTE_PROBLEMS = """["error", "unhandledrejection", "securitypolicyviolation"].forEach((type) =>
    addEventListener(type, (event) => document.body.dataset.problem = event.message ?? type))"""


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_round_is_played(site, tmp_path, start):
    code = Player(site.url).create_table("TS 9C 5H 8D 5S", rules={"bet_seconds": 0, "turn_seconds": 120})
    with start(tmp_path) as window:
        window.send("window/rect", width=500, height=850)
        window.send("url", url=f"{site.url}/t/{code}/")
        window.wait_until("document.body.dataset.connection === 'open'")
        window.evaluate(NOTE_PROBLEMS)
        assert window.evaluate("document.querySelector('.old-browser').offsetHeight") == 0
        window.type("#name", "pobi")
        window.click("#sit")
        window.type("#amount", "100")
        assert window.evaluate(BET_IS_ON_SCREEN)
        window.click("#bet")

        window.click('[data-action="hit"]')
        window.wait_until(f"{OWN_CARD_WIDTHS}.filter((width) => width >= 80 && width <= 130).length === 3")
        window.wait_until("document.querySelector('.seat--mine .playing-card--large') !== null")
        drained = window.wait_until(RING_DRAINED)
        window.wait_until(f"{RING_DRAINED} > {drained}")

        window.click('[data-action="stand"]')
        window.wait_until("document.querySelector('#outcome strong').textContent === 'You won 100'")
        assert window.evaluate("document.body.dataset.problem") is None
