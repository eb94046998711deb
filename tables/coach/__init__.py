"""Expected values under a table's own rules, as a pure library on NumPy. It never sees a hidden card.

`advise` values one decision and `analyse` the whole game. Both use `profits.profit_table`, which compares
every hand that the player can draw to (`draws`) with every hand that the dealer can finish with (`dealer`).

No rule of the game is defined here. What a hand may do, when the dealer draws and what a hand wins all come
from the engine's `hand_actions`, `hands` and `payouts`.
"""

from tables.coach.advice import Advice, advise, cost, deal_value
from tables.coach.cache_key import game_key
from tables.coach.chart import Cell, CharlieChart, Row
from tables.coach.strategy import Strategy, analyse

__all__ = [
    "Advice",
    "Cell",
    "CharlieChart",
    "Row",
    "Strategy",
    "advise",
    "analyse",
    "cost",
    "deal_value",
    "game_key",
]
