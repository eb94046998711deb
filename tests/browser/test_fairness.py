"""The browser's check of the shuffle, on plain http: fed the engine's frames, and at a real table."""

import copy
import hashlib
import hmac
import json
import random

import pytest
from msgspec import msgpack
from playwright.sync_api import expect
from redis import Redis

from harness.client import Player
from harness.site import wait_for
from tables.engine import commands, shoe, state, view
from tables.engine.cards import DECK
from tables.engine.commands import OPERATOR
from tables.live.redis_access import keys
from tests.browser.table_kit import INSECURE_HOST, bet, host_table_on_plain_http, sit
from tests.engine.game import ContestGame, Game
from tests.history.cheats import burn_a_card, run_out_of_cards, swap_next_cards
from tests.history.evenings import play_at_random

# Feeds a script to a ShuffleVerifier. Each item is a frame, the arguments of noteBet, or "refresh".
WATCH = """async ({script, practice}) => {
    const {ShuffleVerifier} = await import("/static/js/fairness/verifier.js");
    const code = Math.random().toString(36).slice(2);
    const verdicts = new Map();
    const onVerdict = ({status, commitment}) => verdicts.set(commitment, status);
    let verifier = new ShuffleVerifier(code, onVerdict);
    for (const item of JSON.parse(script)) {
        if (item === "refresh") verifier = new ShuffleVerifier(code, onVerdict);
        else if (Array.isArray(item)) verifier.noteBet(...item);
        else verifier.observe(item, practice);
    }
    window.statuses = () => [...verdicts.values()];
    return statuses();
}"""
LOW_CARDS_SEED = 5  # It deals seats 0 and 2 hands that can draw twice and once.
BLOCK_STORAGE = (
    "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('blocked'); }})"
)


@pytest.fixture
def watch(site, page):
    """`watch(script)` gives the browser's verdict on each shoe after it has seen those frames."""
    page.goto(f"http://{INSECURE_HOST}:{site.port}/fairness/")
    assert not page.evaluate("'subtle' in crypto")
    return lambda script, practice=False: page.evaluate(
        WATCH, {"script": json.dumps(script), "practice": practice}
    )


def publish_shoes(page, game):
    retired = [view.retired_shoe(each) for record in game.records for each in record.shoes]

    def answer(route):
        after = int(route.request.url.rpartition("=")[2])
        route.fulfill(json={"shoes": [each for each in retired if each["round"] > after], "more": False})

    page.route("**/shoes/?after=*", answer)
    return retired


def own_bet(game, entropy, *, arrives_as=None):
    """Seat 0 bets from the verifier's page."""
    game.frames.append([game.table.round, 0, entropy])
    game.do(commands.Bet(0, game.table.round, 10, arrives_as or entropy))


def finish(game):
    game.do(commands.Bet(1, game.table.round, 10, "b0b"), "p1")
    while game.table.phase != "betting":
        game.play("stand")
    return game.frames


def test_hashes_and_orders_agree_with_pythons(watch, page):
    key, texts = bytes(range(32)), ["a" * length for length in (0, 1, 54, 55, 56, 63, 64, 119, 120, 250)]
    found = page.evaluate(
        """async ([key, texts]) => {
            const {hmac, sha256, toHex} = await import("/static/js/fairness/sha256.js");
            const {Shuffle} = await import("/static/js/fairness/shuffle.js");
            const bytes = (text) => [...new TextEncoder().encode(text)];
            const digests = texts.map((text) => [sha256(bytes(text)), hmac(key, text)]);
            const shuffle = new Shuffle({seed: toHex(key), decks: 8, entropy: ["9f", "0a"]});
            return [digests.map((pair) => pair.map(toHex)), shuffle.deal(0, 420)];
        }""",
        [list(key), texts],
    )
    live = shoe.Shoe.new(key, 8)
    live.begin_round(["9f", "0a"])
    messages = [text.encode() for text in texts]
    digests = [
        [hashlib.sha256(each).hexdigest(), hmac.digest(key, each, "sha256").hex()] for each in messages
    ]
    assert found == [digests, [live.draw() for _ in range(420)]]


def test_honest_games_are_verified_however_little_of_them_is_seen(watch, page):
    chance = random.Random(1)
    interrupted = play_at_random(Game(preset="casino", players=3), 2).bet(10, 10, 10)
    interrupted.do(commands.VoidRound(3), OPERATOR)
    for game in (
        play_at_random(Game(players=7), 6),
        play_at_random(Game(preset="casino", decks=2, players=4), 12),
        play_at_random(Game("8S 8H 9C 8D 8C 7D 2S " * 3, penetration=50, players=2), 12),
        play_at_random(Game(players=7, turns="together"), 6),
        play_at_random(Game(preset="casino", decks=2, players=5, turns="together"), 10),
        play_at_random(Game(preset="european", decks=2, players=4), 12),
        play_at_random(Game(preset="european", decks=2, players=5, turns="together"), 10),
        run_out_of_cards(),
        interrupted,
    ):
        retired, practice = publish_shoes(page, game), game.table.setup.practice
        assert watch(game.frames, practice).count("verified") == len(retired) > 0
        for share in (0.9, 0.5, 0.15):
            seen = [frame for frame in game.frames[:-1] if chance.random() < share]
            script = [item for frame in seen for item in [frame, "refresh"][: chance.choice([1, 2])]]
            watch([*script, game.frame], practice)
            page.wait_for_function("() => !statuses().slice(0, -1).includes('pending')")
            assert set(page.evaluate("statuses()")) <= {"verified", "pending"}


def test_a_shoe_retired_during_a_disconnection_is_looked_up(watch, page):
    for cheat, status in ((lambda game: None, "verified"), (swap_next_cards, "mismatch")):
        game = play_at_random(Game(penetration=50), 1)
        cheat(game)
        seen = list(game.bet(10).frames)
        while game.table.phase != "betting":
            game.play("stand")
        publish_shoes(page, play_at_random(game, 12))
        assert watch([*seen, "refresh", game.frame]) == ["pending"]
        page.wait_for_function("(status) => statuses()[0] === status", arg=status)


def test_a_seed_lost_with_redis_is_not_reported_as_a_mismatch(watch):
    game = play_at_random(Game(penetration=50), 1)
    game.now += 60_000
    game.wake(game.records[-1].checkpoint)
    assert watch(game.frames) == ["lost"]


def test_tampering_is_caught_also_after_a_refresh_or_without_storage(watch, page):
    for cheat in (swap_next_cards, burn_a_card):
        game = play_at_random(Game(penetration=50), 1)
        cheat(game)
        play_at_random(game, 12)
        assert watch([item for frame in game.frames for item in (frame, "refresh")]) == ["mismatch"]
    page.evaluate(BLOCK_STORAGE)
    assert watch(game.frames) == ["mismatch"]


@pytest.mark.parametrize(
    "frames_seen", [slice(None), slice(-1, None)], ids=["every frame", "only the result"]
)
def test_with_turns_together_a_swapped_or_skipped_card_is_still_caught(watch, frames_seen):
    def verdict(cheat):
        game = Game(players=3, turns="together", seed=LOW_CARDS_SEED).bet(10, 10, 10)
        dealt = list(game.frames)
        game.play_seat(2, "hit")
        cheat(game)
        game.play_seat(0, "hit")
        while game.table.phase != "betting":
            game.play("stand")
        return watch([*dealt, *game.frames[len(dealt) :][frames_seen]])

    assert [verdict(cheat) for cheat in (lambda game: None, swap_next_cards, burn_a_card)] == [
        ["verified"],
        ["mismatch"],
        ["mismatch"],
    ]


def test_with_turns_together_a_hand_cannot_get_its_cards_out_of_order(watch):
    game = Game(players=3, turns="together", seed=LOW_CARDS_SEED).bet(10, 10, 10)
    dealt = list(game.frames)
    game.play_seat(0, "hit hit")
    while game.table.phase != "betting":
        game.play("stand")
    assert watch([*dealt, game.frame]) == ["verified"]
    cards = game.result["seats"][0]["hands"][0]["cards"]
    cards[2], cards[3] = cards[3], cards[2]
    assert watch([*dealt, game.frame]) == ["mismatch"]


def test_a_tournaments_last_round_is_checked_in_the_order_of_its_turns(watch):
    def verdict(cheat, frames_seen=slice(None)):
        game = ContestGame(players=3, rounds=1, seed=LOW_CARDS_SEED)
        game.table.seats[2].stack_tenths += 10
        dealt = list(game.bet(100, 100, 100).frames)
        game.play_seat(2, "hit")
        cheat(game)
        while game.table.phase != "betting":
            [number] = game.asked
            game.play_seat(number, "stand" if len(game.seat(number)["hands"][0]["cards"]) > 2 else "hit")
        assert game.result["order"] == (2, 0, 1)
        return watch([*dealt, *game.frames[len(dealt) :][frames_seen]])

    assert verdict(lambda game: None) == verdict(lambda game: None, slice(-1, None)) == ["verified"]
    assert verdict(swap_next_cards) == verdict(burn_a_card, slice(-1, None)) == ["mismatch"]


def test_a_sealed_bet_must_bring_its_entropy_unless_the_timer_bet_instead(watch):
    def verdict(arrives_as, *, takes_back=False):
        game = ContestGame()
        game.frames.append([1, 0, "aa"])
        game.do(commands.Bet(0, 1, 200, arrives_as))
        if takes_back:
            game.do(commands.ClearBet(0, 1))
        while game.table.round == 1:
            game.wait_for_deadline()
        return watch(game.frames)

    assert [verdict("aa"), verdict("ff"), verdict("aa", takes_back=True)] == [
        ["verified"],
        ["mismatch"],
        ["lost"],
    ]


def test_the_cards_on_the_felt_count_and_not_just_the_servers_list(watch):
    frames = finish(Game(players=2).bet(10))
    assert watch(frames) == ["verified"]
    for holder in (lambda frame: frame["seats"][0]["hands"][0], lambda frame: frame["dealer"]):
        shown = copy.deepcopy(frames)
        dealt = next(frame for frame in shown if frame["phase"] == "playing")
        holder(dealt)["cards"][1], dealt["events"] = dealt["seats"][1]["hands"][0]["cards"][0], []
        assert watch(shown) == ["mismatch"]


def test_chosen_cards_are_accepted_only_at_a_practice_table(watch):
    frames = Game("AS 9C KH 7D").bet(10).frames
    assert (watch(frames, practice=True), watch(frames)) == (["verified"], ["mismatch"])


def test_a_seed_swapped_after_the_bets_is_caught(watch):
    game = Game(players=2)
    own_bet(game, "aa")
    game.table.shoe = shoe.Shoe.new(bytes(32), 1)
    assert watch(finish(game)) == ["mismatch"]


def test_the_browsers_own_entropy_must_be_used_unless_the_bet_was_replaced(watch):
    def verdict_after(*steps):
        game = Game(players=2)
        for step in steps:
            step(game)
        return watch(finish(game))

    def mine(game):
        own_bet(game, f"a{len(game.frames)}")

    def altered(game):
        own_bet(game, "aa", arrives_as="ff")

    def refused(game):
        game.frames.append([game.table.round, 0, "cc"])

    def from_another_device(game):
        game.do(commands.Bet(0, game.table.round, 20, "dd"))

    def cleared(game):
        game.do(commands.ClearBet(0, game.table.round))

    def sat_out(game):
        game.do(commands.SitOut(0))

    def missed(game):
        game.frames.pop()

    assert verdict_after(altered) == ["mismatch"]
    assert verdict_after(mine, from_another_device, missed) == ["lost"]
    for steps in (
        [mine],
        [mine, cleared, mine],
        [mine, refused],
        [mine, from_another_device],
        [mine, sat_out],
    ):
        assert verdict_after(*steps) == ["verified"]


def test_what_the_verifier_stores_is_bounded(watch, page):
    frames = play_at_random(Game(), 30).frames
    for _ in range(10):
        watch(frames)
    assert page.evaluate("JSON.parse(localStorage['blackjack.shuffles.1']).length") == 8
    assert page.evaluate("localStorage['blackjack.shuffles.1'].length") < 8000


def test_a_deck_stacked_in_redis_is_caught_by_both_the_browser_and_the_command(site, page):
    code = host_table_on_plain_http(page, site.port)
    sit(page, "pobi")
    with Redis.from_url(site.redis_url) as redis:
        table = msgpack.decode(redis.hget(keys.table(code), "state"), type=state.Table)
        stacked = [DECK.index(card) for card in ("9S", "AS", "9H", "KS")]
        table.shoe.order = stacked + [number for number in range(len(DECK)) if number not in stacked]
        table.version += 100  # so that the server drops its cached copy and loads this one
        redis.hset(keys.table(code), mapping={"version": table.version, "state": msgpack.encode(table)})
    bet(page, 100)

    expect(page.locator("#mismatch-banner")).to_be_visible()
    page.reload()
    expect(page.locator("#mismatch-banner")).to_be_visible()
    wait_for(lambda: Player(site.url).rounds(code), "the round")
    page.goto(f"{page.url}shoes/")
    expect(page.locator("#caught")).to_contain_text(table.shoe.commitment)
    expect(page.locator(".shoe__status")).to_have_text("Shuffle mismatch")
    checked = site.manage("verify_shoes", code, check=False)
    assert checked.returncode == 1
    assert "the cards of round 1 are not the shoe's" in checked.stdout


def test_the_fairness_page_repeats_a_shuffle(watch, page, assert_accessible):
    seed = bytes(range(32))
    page.get_by_label("Seed", exact=True).fill(f" {seed.hex().upper()} ")
    page.get_by_label("Entropy").fill("9f2c, 00ab")
    page.get_by_role("button", name="Repeat the shuffle").click()

    expect(page.locator("#commitment")).to_have_text(shoe.commitment_of(seed))
    shown = page.locator("#order [data-card]").evaluate_all(
        "(cards) => cards.map((card) => card.dataset.card)"
    )
    assert shown == [shoe.card_of(number) for number in shoe.shuffled(seed, ["9f2c", "00ab"], 1)]
    assert_accessible(page)
