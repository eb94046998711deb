"""Expected values under a table's own rules, as a pure library on NumPy. It never sees a hidden card.

`advise` values one decision and `analyse` the whole game. Both use `profits.profit_table`, which compares
every hand that the player can draw to (`draws`) with every hand that the dealer can finish with (`dealer`).

No rule of the game is defined here. What a hand may do, when the dealer draws and what a hand wins all come
from the engine's `hand_actions`, `hands` and `payouts`.
"""

from tables.coach.advice import Advice, advise, cost, deal_value
from tables.coach.cache_key import game_key
from tables.coach.chart import Cell, CharlieChart, Row
from tables.coach.chart_move import chart_move
from tables.coach.counting import count_of
from tables.coach.explanation import Explanation, defence_of, explain
from tables.coach.side_bets import side_bet_edge
from tables.coach.strategy import Strategy, analyse

__all__ = [
    "Advice",
    "Cell",
    "CharlieChart",
    "Explanation",
    "Row",
    "Strategy",
    "advise",
    "analyse",
    "chart_move",
    "cost",
    "count_of",
    "deal_value",
    "defence_of",
    "explain",
    "game_key",
    "side_bet_edge",
]
