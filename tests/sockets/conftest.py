import pytest

from harness.client import Player

NAMES = ["pobi", "jason", "김철수", "Zoë", "mina", "omar", "lee"]


class Party:
    """Players at one new table. The first hosts."""

    def __init__(self, url):
        self.url = url
        self.players = []
        self.sockets = []
        self.code = None

    async def gather(self, cards="", seated=1, *, preset="house", name="", **rules):
        host = Player(self.url)
        self.code = host.create_table(cards, preset=preset, name=name, rules=rules)
        sockets = []
        for number in range(seated):
            sockets.append(await self.join(Player(self.url) if number else host))
            await sockets[-1].do("sit", name=NAMES[number])
        await self.catch_up()
        return sockets

    async def join(self, player=None):
        player = player or Player(self.url)
        self.players.append(player)
        self.sockets.append(await player.join(self.code))
        return self.sockets[-1]

    async def catch_up(self):
        newest = max(socket.table["version"] for socket in self.sockets)
        for socket in self.sockets:
            if not socket.is_closed:
                await socket.reach(newest)

    async def close(self):
        for socket in self.sockets:
            await socket.close()


@pytest.fixture
async def party(site):
    gathering = Party(site.url)
    yield gathering
    await gathering.close()
