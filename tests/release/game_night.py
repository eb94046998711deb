"""The part of a release's fixture that 1.0.0 had none of: a club, tournaments, devices and the daily ten.

Nothing here may depend on when the fixture is opened. So no tournament is left gathering or paused, as those
expire.
"""

import asyncio
from datetime import UTC, datetime
from http.cookiejar import Cookie

from harness.client import Player
from harness.entrant import Entrant
from harness.site import wait_for

SEALED_BET = 700
# With no hole card: a mixed pair of eights and a 19, against a 6. The eights then draw, and the dealer busts.
CARDS = "8H TS 6D 8S 9C TC TD KH QH"


def returning(site, cookies):
    """A browser that already has these cookies."""
    player = Player(site.url)
    player._jar.clear()
    for name, value in cookies.items():
        where = ("127.0.0.1", False, False, "/", True)
        player._jar.set_cookie(Cookie(0, name, value, None, False, *where, False, None, True, None, None, {}))
    return player


def start_tournament(players, club):
    code = players[0].create_tournament(rounds=3, club=club)
    for player, name in zip(players, ("pobi", "jason"), strict=True):
        player.enter(code, name)
    players[0].post(f"/api/tournaments/{code}/start/")
    return code


async def finish_tournament(players, code):
    await asyncio.gather(*(Entrant(player, code, "seed").play() for player in players))
    return players[0].get(f"/api/tournaments/{code}/").json


async def leave_behind(site):
    """Returns what the browsers hold, and what they were last shown."""
    owner, friend, phone = Player(site.url), Player(site.url), Player(site.url)
    club = owner.post("/api/clubs/", {"name": "금요일 클럽", "member_name": "pobi"}).json["code"]
    friend.post(f"/api/clubs/{club}/members/", {"name": "jason"})
    phone.become(owner)
    recovery_token = friend.post("/api/me/recovery-link/").json["url"].partition("#")[2]

    day = datetime.now(UTC).date()
    owner.get(f"/api/daily/{day}/")
    for number in range(1, 11):
        assert owner.post(f"/api/daily/{day}/answers/", {"number": number, "action": "stand"}).status == 200

    finished = await finish_tournament([owner, friend], start_tournament([owner, friend], club))
    wait_for(lambda: owner.get(f"/api/clubs/{club}/").json["members"][0]["points"], "the club's points")

    rules = {"turns": "together", "side_bets": True, "starting_stack": 1000}
    table = owner.create_table(CARDS, preset="european", rules=rules, club=club)
    socket = await owner.join(table)
    for name in ("pobi", "honux"):
        await socket.do("sit", name=name)
    await socket.do("bet", seat=0, round=socket.table["round"], amount=100, side={"pair": 10})
    await socket.bet(1, 100)
    await socket.act(1, "stand")

    running = start_tournament([owner, friend], club)
    own = wait_for(lambda: _own_entry(owner, running), "the tournament's table")
    await (await owner.join(own["table"])).bet(own["seat"], SEALED_BET)
    return {
        "cookies": {"owner": owner.cookies, "friend": friend.cookies, "phone": phone.cookies},
        "recovery_token": recovery_token,
        "club": club,
        "season": owner.get(f"/api/clubs/{club}/").json,
        "daily": owner.get("/me/data.json").json["daily_tens"],
        "finished": {field: finished[field] for field in ("code", "phase", "rules", "tables", "entrants")},
        "running": running,
        "table": table,
    }


def _own_entry(player, tournament):
    own = player.get(f"/api/tournaments/{tournament}/").json["entrants"][0]
    return own if own["table"] else None
