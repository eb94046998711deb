from tables.consumers.base import SiteConsumer


class LobbyConsumer(SiteConsumer):
    async def enter(self) -> None:
        await self.live.lobby.join(self.post)

    def exit(self) -> None:
        self.live.lobby.leave(self.post)
