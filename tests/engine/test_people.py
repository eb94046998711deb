"""Faces, renaming, and watchers who give a name and queue."""

from tables.engine import commands, faces, guests, legality
from tests.engine.game import Game


def names(game):
    return [seat["name"] for seat in game.frame["seats"]]


def queue(game):
    return [guest["name"] for guest in game.frame["guests"] if guest["queued"]]


def full_table(cards=""):
    game = Game(cards, players=2, seats=2)
    game.connect("p0", "p1", "w1", "w2")
    game.do(commands.Watch("woni", "pink cat", queue=True), "w1")
    game.do(commands.Watch("omar", queue=True), "w2")
    return game


def test_a_full_table_is_given_different_colours_and_emblems():
    parts = [part for seat in Game(players=7).frame["seats"] for part in seat["face"].split()]
    assert len(set(parts)) == 14


def test_a_face_that_a_player_brings_is_kept_unless_it_is_taken():
    game = Game(players=0)
    for player, face in (("p0", "mint cat"), ("p1", "mint fish"), ("p2", "mint cat")):
        game.do(commands.Sit(f"name {player}", face=face), player)
    assert [seat["face"] for seat in game.frame["seats"]] == ["mint cat", "mint fish", "violet flower"]
    assert Game().seat()["face"] == faces.default_face("p0", "pobi")


def test_renaming_keeps_the_results_and_is_recorded():
    game = Game("KS 9S  TD  QS 8S  8D", players=2).bet(10, 10).play("stand stand")
    assert game.refusal(commands.SetProfile(0, "JASON")) == "name_taken"
    assert game.refusal(commands.SetProfile(1, "mina")) == "not_your_seat"
    game.do(commands.SetProfile(0, "Pobi", "lime gem"))
    first = game.frame["standings"]["players"][0]
    assert (first["name"], first["face"], first["net"], names(game)[0]) == ("Pobi", "lime gem", 10, "Pobi")
    assert game.records[-1].checkpoint.standings[0].face == "lime gem"
    game.do(commands.Mute("p1", muted=True))
    assert game.refusal(commands.SetProfile(1, "you lose"), "p1") == "not_allowed"


def test_the_first_in_the_queue_gets_the_next_free_seat_with_their_name_and_face():
    game = full_table("KS 9S  TD  QS 8S  8D").bet(10, 10)
    game.do(commands.Watch("Woni", queue=True), "w1")
    assert (queue(game), legality.speaker_name(game.table, "w1")) == (["Woni", "omar"], "Woni")
    game.do(commands.Leave(1), "p1")
    assert names(game) == ["pobi", "jason"]
    game.play("stand")
    assert (names(game), game.seat(1)["face"], queue(game)) == (["pobi", "Woni"], "pink cat", ["omar"])


def test_someone_offline_is_passed_over_but_keeps_their_place():
    game = full_table()
    game.connect("p0", "p1", "w2")
    game.do(commands.Leave(1), "p1")
    assert (names(game), queue(game)) == (["pobi", "omar"], ["woni"])


def test_a_muted_player_may_queue_but_not_change_their_name_there():
    game = full_table()
    game.do(commands.Mute("p1", True))
    game.do(commands.Leave(1), "p1")
    game.do(commands.Watch("jason", queue=True), "p1")
    assert queue(game) == ["omar", "jason"]
    assert game.refusal(commands.Watch("hello", queue=True), "p1") == "not_allowed"


def test_a_lock_holds_the_queue_and_a_bar_or_a_change_of_mind_empties_it():
    game = full_table()
    game.do(commands.SetTable(locked=True))
    game.do(commands.Leave(1), "p1")
    assert (names(game), game.refusal(commands.Watch("late", queue=True), "w3")) == (["pobi"], "not_allowed")
    game.do(commands.Remove("w1", bar=True))
    game.do(commands.Watch("omar"), "w2")
    game.do(commands.SetTable(locked=False))
    assert (names(game), queue(game)) == (["pobi"], [])


def test_a_watchers_name_is_theirs_while_they_are_here():
    game = Game()
    game.connect("p0", "w1")
    assert game.refusal(commands.Watch("pobi"), "w1") == "name_taken"
    game.do(commands.Watch("woni"), "w1")
    assert game.refusal(commands.Sit("woni"), "p1") == "name_taken"
    game.connect("p0")
    game.do(commands.Sit("woni"), "p1")
    assert game.table.guests == []


def test_named_watchers_are_limited_and_those_who_have_gone_make_room():
    game = full_table()
    for number in range(guests.MAX_GUESTS):
        game.do(commands.Watch(f"guest {number}"), f"g{number}")
    assert (len(game.table.guests), queue(game)) == (guests.MAX_GUESTS, ["woni", "omar"])


def test_a_lock_does_not_hold_the_owner_in_the_queue():
    game = full_table()
    game.do(commands.Leave(0), "p0")
    game.do(commands.Watch("pobi", queue=True), "p0")
    game.do(commands.SetTable(locked=True), "p0")
    game.do(commands.Leave(1), "p1")
    assert (names(game), queue(game)) == (["woni", "pobi"], ["omar"])
