"""Steps that the browser tests of tournaments and clubs share."""

import re
import time

from playwright.sync_api import expect

from tests.browser.table_kit import open_table, post

AT_A_TABLE = re.compile("/t/")
SLOW_TIMERS = {"bet_seconds": 300, "turn_seconds": 300}
# Bets what is ready and stands, on every page that the browser comes to.
PLAY_BY_ITSELF = """setInterval(() => {
    if (!localStorage.playing) return;
    for (const ready of document.querySelectorAll(':is(#bet, [data-action="stand"])[aria-disabled="false"]'))
        ready.click();
}, 200)"""
OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"


def host_tournament(page, origin, **body):
    created = post(page, origin, "/api/tournaments/", {"rounds": 3, "rules": SLOW_TIMERS, **body})
    return open_table(page, created["url"]).url


def enter(page, name):
    page.locator("#name").fill(name)
    page.locator("#enter").click()
    expect(page.locator("#entrants .is-own")).to_contain_text(name)
    return page


def press_start(host, entrants):
    expect(host.locator("#entrants li")).to_have_count(entrants)
    expect(host.locator("#entrants .tag--offline")).to_have_count(0)
    time.sleep(0.7)  # Start ignores a tap that comes this soon after Enter.
    host.locator("#start").click()


def start(host, entrants):
    press_start(host, entrants)
    host.wait_for_url(AT_A_TABLE)
