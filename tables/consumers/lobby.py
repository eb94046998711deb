"""The lobby's socket: sends the list of open tables, and again whenever it changes."""

from tables.consumers.base import SiteConsumer


class LobbyConsumer(SiteConsumer):
    async def join(self) -> None:
        await self.live.lobby.join(self.post)

    async def disconnect(self, code: int) -> None:
        self.live.lobby.leave(self.post)
        await super().disconnect(code)
