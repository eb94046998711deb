"""One known hand, in two halves, for checking that a server can play and what survives in between."""

from harness.client import Player
from harness.processes import wait_for

# The player has 2 and 8 and draws a ten. The dealer ends on 19.
CARDS = "2H 9C 8S 3D TC 7D"
BET = 10_000


async def deal(player: Player) -> str:
    """Returns the code of a new table, where it is the player's turn."""
    code = player.create_table(CARDS, preset="house", rules={"turn_seconds": 0})
    async with await player.join(code) as socket:
        await socket.do("sit", name="pobi")
        await socket.bet(0, BET)
    return code


async def win(player: Player, code: str) -> None:
    """Finishes the hand that `deal` began, and waits until it is in the database."""
    async with await player.join(code) as socket:
        assert socket.table["seats"][0]["hands"][0]["cards"] == ["2H", "8S"], socket.table
        await socket.act(0, "hit")
        await socket.act(0, "stand")
        assert socket.table["result"]["seats"][0]["net"] == BET, socket.table
    wait_for(lambda: player.rounds(code), "the round to be recorded")
