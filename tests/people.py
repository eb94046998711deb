"""People who use the site in this process, on a real Redis and a real database."""

from django.test import Client

from tables.engine import commands
from tables.live import gateway
from tables.live.tournaments import gateway as tournaments
from tables.live.tournaments import storage
from tables.models.player import identity_of
from tests.admin.party import text_of


class Browser(Client):
    def __init__(self, **options):
        super().__init__(**options)
        self.get("/")

    @property
    def player(self):
        return identity_of(self.cookies["player"].value.partition(":")[0]).player

    def api(self, path, **body):
        return self.post(f"/api/{path}/", body, content_type="application/json")

    def read(self, path):
        return text_of(self.get(path))

    def token(self, kind="device-links"):
        return self.api(f"me/{kind}").json()["url"].partition("#")[2]

    def use(self, token):
        return self.post("/link/", {"token": token, "confirm": ""})

    def found(self, name="pobi", club="Friday"):
        return self.api("clubs", name=club, member_name=name).json()["code"]

    def join(self, club, name):
        assert self.api(f"clubs/{club}/members", name=name).status_code == 200
        return self

    def play_a_round(self, name, table=None, /, **body):
        """At a new table unless one is given. The cards are real, so that the round counts."""
        table = table or self.api("tables", **body).json()["code"]
        if not gateway.read(table).seats_of(self.player):
            gateway.submit(table, commands.Sit(name), self.player)
        play(table, rounds=1)
        return table

    def host_tournament(self, entrants, bots=0, **body):
        """`entrants` gives each one's browser by name."""
        code = self.api("tournaments", rounds=3, **body).json()["code"]
        for name, browser in entrants.items():
            assert browser.api(f"tournaments/{code}/entrants", name=name).status_code == 200
        for _ in range(bots):
            tournaments.submit(code, commands.AddBot(), self.player)
        return code

    def play_tournament(self, code):
        """Returns the names, the winner first."""
        play(tournaments.submit(code, commands.Start(), self.player).tables[0].code, rounds=3)
        storage.advance(code)
        entrants = self.get(f"/api/tournaments/{code}/").json()["entrants"]
        return [each["name"] for each in sorted(entrants, key=lambda each: each["place"])]


def play(code, rounds):
    """Each seat bets a different amount and stands."""
    table = gateway.read(code)
    last = table.round + rounds
    while table.round < last:
        seat = next((seat for seat in table.seats if seat.prompt), None)
        seat = seat or next(seat for seat in table.seats if not seat.bet_tenths)
        command = (
            commands.Act(seat.number, seat.prompt, "stand")
            if seat.prompt
            else commands.Bet(seat.number, table.round, 100 + 10 * seat.number)
        )
        table = gateway.submit(code, command, seat.player).table
    gateway.record_queued()
