"""Fills a club with members and past evenings, straight in the database. Django must be set up first."""

import random

from django.utils import timezone

from tables.engine import faces
from tables.models import Club, Entrant, Evening, Finish, Member, Player, Round, Standing, Table, Tournament
from tables.models.codes import new_code

TABLE_EVERY = 10  # One evening in this many is a free table.


def fill(code: str, table_code: str, members: int, evenings: int, entrants: int) -> None:
    """Its free tables are copies of the table with `table_code`."""
    club, chance = Club.objects.get(code=code), random.Random(0)
    players = Player.objects.bulk_create(Player(id=new_code()) for _ in range(members - club.members.count()))
    Member.objects.bulk_create(
        Member(club=club, player=player, name=f"member {number}", face=chance.choice(faces.ALL))
        for number, player in enumerate(players)
    )
    everyone, model = list(club.members.all()), Table.objects.get(code=table_code)
    for number in range(evenings):
        present = chance.sample(everyone, entrants)
        if number % TABLE_EVERY == 0:
            _add_table(club, model, present[:7])
        else:
            _add_tournament(club, present)


def _add_table(club: Club, model: Table, present: list[Member]) -> None:
    table = Table.objects.create(
        code=new_code(), checkpoint_json=model.checkpoint_json, options=model.options, closed=True
    )
    Evening.objects.create(club=club, table=table)
    Round.objects.create(table=table, number=1, settled_at=timezone.now(), dealer_net_tenths=0)
    tally = {"bot": False, "buy_ins": 1, "wins": 1, "pushes": 0, "losses": 0}
    Standing.objects.bulk_create(
        Standing(
            table=table, number=number, player=member.player, name=member.name, net_tenths=number, **tally
        )
        for number, member in enumerate(present)
    )


def _add_tournament(club: Club, present: list[Member]) -> None:
    row = Tournament.objects.create(code=new_code(), phase="finished")
    evening = Evening.objects.create(club=club, tournament=row)
    placed = list(enumerate(present, 1))
    Entrant.objects.bulk_create(
        Entrant(tournament=row, entry=place, place=place, name=member.name, face=member.face, bot=False)
        for place, member in placed
    )
    Finish.objects.bulk_create(
        Finish(evening=evening, member=member, season=1, place=place, points=len(present) + 1 - place)
        for place, member in placed
    )
