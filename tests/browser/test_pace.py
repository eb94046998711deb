"""The page plays events at the pace that the server's timers allow for."""

from msgspec import json

from harness.benchmark.evening import hold_ms
from tables.engine.pacing import PACE
from tests.browser.table_kit import host_table
from tests.engine.game import Game

HOLDS = """async (text) => {
    const { sceneOf, stepsTo } = await import("/static/js/table/scene.js");
    const [before, frame] = JSON.parse(text);
    return stepsTo(sceneOf(before), frame).map((step) => step.holdMs).filter(Boolean);
}"""


def test_the_page_takes_as_long_over_a_round_as_the_server_allows(site, page):
    host_table(page, site.url)
    game = Game("8S 2D 8H KC  3C 9D  TH  2S 5S", preset="casino")

    def timings_of(move):
        """The page's pauses after a move, and the time by which the server puts off its timers."""
        game.now += 60_000
        move()
        holds = page.evaluate(HOLDS, json.encode(game.frames[-2:]).decode())
        events = [event for event in game.frame["events"] if event["type"] != "settled"]
        following = [*(event["type"] for event in events[1:]), None]
        in_benchmark = [hold_ms(*pair, game.frame["turns"]) for pair in zip(events, following, strict=True)]
        assert holds == list(filter(None, in_benchmark))
        return holds, game.table.shown_ms - game.now

    holds, allowed_ms = timings_of(lambda: game.bet(10))
    assert holds == [PACE.bet_ms, *[PACE.card_ms] * 4, PACE.peek_ms]
    assert sum(holds) == allowed_ms

    holds, allowed_ms = timings_of(lambda: game.play("split"))
    assert holds == [PACE.split_ms, PACE.card_ms, PACE.card_ms]
    assert sum(holds) == allowed_ms

    # The first hand hits to 21, and the second stands.
    assert timings_of(lambda: game.play("hit")) == ([PACE.card_ms], PACE.card_ms)
    holds, allowed_ms = timings_of(lambda: game.play("stand"))
    assert holds == [PACE.reveal_ms, PACE.dealer_draw_ms, PACE.dealer_draw_ms]
    assert sum(holds) + PACE.results_ms == allowed_ms

    game = Game("2S 3S 9D 4H 5H 9C  2D", players=2, turns="together").bet(10)
    holds, allowed_ms = timings_of(lambda: game.bet(0, 10))
    assert holds == [PACE.bet_ms, *[PACE.quick_card_ms, PACE.quick_card_ms, PACE.card_ms] * 2]
    assert sum(holds) == allowed_ms
    assert timings_of(lambda: game.play("hit")) == ([PACE.quick_card_ms], PACE.quick_card_ms)

    # A round that ends on a player's card has an extra pause, which must fit in the time allowed.
    game = Game("TS 9D 6H 9C  KD").bet(10)
    holds, allowed_ms = timings_of(lambda: game.play("hit"))
    assert holds == [PACE.reveal_ms, PACE.reveal_ms]
    assert sum(holds) <= allowed_ms
