"""Everything that is stored about one player, as one JSON document."""

from collections.abc import AsyncIterator
from typing import Any

from asgiref.sync import sync_to_async
from django.db.models import F
from msgspec import json

from tables.engine.money import chips
from tables.models import DailyAttempt, Device, Entrant, Finish, Hand, Member, Player
from tables.models.ledger import standings_in_record_of
from tables.models.player import ids_of

PAGE_ROWS = 1000


async def document(player_id: str) -> AsyncIterator[bytes]:
    """The hands come last and a page at a time, because there may be very many."""
    yield json.encode(await sync_to_async(_summary)(player_id))[:-1] + b',"hands":['
    last = 0
    while page := await sync_to_async(_hands_after)(player_id, last):
        yield b"," * bool(last) + b",".join(map(json.encode, page.values()))
        last = max(page)
    yield b"]}"


def _summary(player_id: str) -> dict[str, Any]:
    standings = standings_in_record_of(player_id).select_related("table").defer("table__checkpoint_json")
    entries = Entrant.objects.filter(player__in=ids_of(player_id)).order_by("pk")
    finishes = Finish.objects.filter(member__player=player_id).order_by("pk")
    return {
        "player": player_id,
        "former_ids": list(Player.objects.filter(merged_into=player_id).values_list("id", flat=True)),
        "profile": Player.objects.filter(pk=player_id).values("name", "face", "created_at").first(),
        "devices": list(
            Device.objects.filter(player_id=player_id).values("label", "linked_at", "signed_out")
        ),
        "clubs": list(
            Member.objects.filter(player_id=player_id).values(
                "name", "joined_at", "has_left", club_name=F("club__name")
            )
        ),
        "club_points": list(
            finishes.values(
                "season", "points", club_name=F("member__club__name"), code=F("evening__tournament__code")
            )
        ),
        "tournaments": list(
            entries.values("name", "place", code=F("tournament__code"), tournament_name=F("tournament__name"))
        ),
        "daily_tens": list(
            DailyAttempt.objects.filter(player__in=ids_of(player_id))
            .order_by("pk")
            .values("actions", day=F("ten"))
        ),
        "tables": [
            {
                "table": each.table.code,
                "table_name": each.table.name,
                "name": each.name,
                "net": chips(each.net_tenths),
            }
            | {field: getattr(each, field) for field in ("wins", "pushes", "losses", "buy_ins")}
            for each in standings.order_by("pk")
        ],
    }


def _hands_after(player_id: str, last: int) -> dict[int, dict[str, Any]]:
    hands = Hand.objects.filter(
        sitting__standing__in=standings_in_record_of(player_id), pk__gt=last
    ).order_by("pk")
    fields = (
        "round__table__code",
        "round__number",
        "round__settled_at",
        "sitting__standing__name",
        "cards",
        "outcome",
    )
    labels = ("table", "round", "at", "name", "cards", "outcome")
    return {
        pk: dict(zip(labels, values, strict=True)) | {"stake": chips(stake_tenths), "net": chips(net_tenths)}
        for pk, stake_tenths, net_tenths, *values in hands.values_list(
            "pk", "stake_tenths", "net_tenths", *fields
        )[:PAGE_ROWS]
    }
