"""Ways to tamper with a game's shoe, for testing the browser's shuffle check and `verify_shoes`."""

from tests.engine.game import Game
from tests.history.evenings import play_round


def swap_next_cards(game):
    shoe = game.table.shoe
    at = shoe.position
    shoe.order[at], shoe.order[at + 1] = shoe.order[at + 1], shoe.order[at]


def burn_a_card(game):
    game.table.shoe.position += 1


def greedily(seat, situation):
    return next(action for action in ("split", "hit") if action in situation.actions)


def run_out_of_cards():
    """An honest game whose last round began mid-shoe and went on into the shoe's second pass."""
    for seed in range(1000):
        game = Game(players=2, seats=2, penetration=85, seed=seed)
        while not (game.result and game.result["shoe"]["seed"]):
            play_round(game, [10, 10], greedily)
        if game.result["shoe"]["offset"] + len(game.result["cards"]) > 54:
            return game
    raise AssertionError("The cards never ran out.")
