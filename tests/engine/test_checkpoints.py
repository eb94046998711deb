from tables.engine.commands import Leave, Sit
from tests.engine.game import IDLE_MS, Game


def test_a_rebuilt_table_voids_the_round_returns_stakes_and_loses_the_shoe():
    game = Game("8C 9D 8H 9H 3S 2C").bet(10).play("split")
    game.do(Sit("late"), "p1")
    before = game.frame
    game.now += 1000
    game.wake(game.records[-1].checkpoint)
    assert (game.frame["round"], game.stacks) == (2, [1_000_000] * 2)
    assert game.frame["voided"] == {"round": 1, "reason": "recovered"}
    assert game.frame["version"] > before["version"]
    assert game.table.new_id() > before["seats"][0]["prompt"]
    (lost,) = game.events("shoe_retired")
    assert (lost["commitment"], lost["seed"]) == (before["commitment"], None)
    assert game.frame["commitment"] != before["commitment"]


def test_an_idle_table_publishes_its_seed_rests_and_wakes_with_nothing_lost():
    game = Game("KC TD 7C 9D", "casino").bet(10).play("stand")
    game.do(Leave(0))
    game.connect()
    standings = game.frame["standings"]
    game.wait(IDLE_MS / 1000)
    assert game.table.resting
    assert game.events("shoe_retired")[0]["seed"]
    game.wake(game.records[-1].checkpoint)
    assert (game.frame["events"], game.frame["voided"], game.frame["standings"]) == ([], None, standings)


def test_a_visitor_before_eviction_ends_the_rest_on_record():
    game = Game(players=0)
    game.wait(IDLE_MS / 1000)
    assert game.records[-1].checkpoint.live_shoe is None
    game.connect("p0")
    assert not game.table.resting
    assert game.records[-1].checkpoint.live_shoe.commitment == game.frame["commitment"]


def test_a_shoe_that_took_a_bet_is_never_swapped_within_its_round():
    game = Game(players=2).bet(10)
    before = game.frame
    game.do(Leave(0))
    game.do(Leave(1), "p1")
    game.connect()
    game.wait(IDLE_MS / 1000)
    (retired,) = game.events("shoe_retired")
    assert (retired["commitment"], bool(retired["seed"])) == (before["commitment"], True)
    game.wait(1)
    game.wake(game.records[-1].checkpoint)
    assert game.frame["round"] == 2


def test_a_table_that_was_only_looked_at_rests_without_adding_to_its_history():
    game = Game(players=0)
    game.wait(IDLE_MS / 1000)
    assert (game.table.resting, game.frame["round"], game.records[-1].shoes) == (True, 1, [])
