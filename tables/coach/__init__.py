"""Expected values for a table's own rules, as a pure library on NumPy. It never sees a hidden card.

`advise` values one decision and `analyse` the whole game. Both rest on `outlook.look_ahead`, which weighs
every hand the player can draw to (`draws`) against every hand the dealer can finish with (`dealer`).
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
