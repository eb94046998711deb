"""Play again: one fresh table for everyone who was at a closed one."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from tables import limits, links
from tables.clubs import evenings
from tables.engine import checkpoints, state
from tables.engine.commands import OPERATOR, PlayAgain, ReturnBot, SetAutoplay, Sit
from tables.engine.legality import is_barred
from tables.engine.refusal import Refusal
from tables.identity import address_of, player_id
from tables.live import gateway
from tables.models import Table
from tables.views.lookup import table_or_404
from tables.views.refusals import json_response, refusing_in_json


@require_POST
@refusing_in_json
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    """Each browser asks for itself, so that nobody who has gone home is seated and waited for."""
    closed, player = gateway.read(table_or_404(code).code), player_id(request)
    if not closed.setup.closed:
        raise Refusal("not_allowed", gettext_noop("This table is still open."))
    if closed.setup.contest:
        raise Refusal("not_allowed", gettext_noop("That is not possible at a tournament's table."))
    successor = _latest(closed.setup.next_table or _create_successor(request, closed, player))
    _seat_again(closed, successor.code, player)
    if player == closed.setup.host:
        gateway.submit(closed.code, PlayAgain(successor.code, everyone=True), OPERATOR)
    return json_response(
        {"code": successor.code, "url": links.absolute_url(request, successor.get_absolute_url())}
    )


def _latest(code: str) -> Table:
    """An old link may be several evenings behind."""
    table = table_or_404(code)
    for _ in range(limits.EVENINGS_FOLLOWED):
        following = Table.objects.filter(code=table.checkpoint.setup.next_table or "").first()
        if following is None:
            break
        table = following
    return table


def _create_successor(request: HttpRequest, closed: state.Table, player: str) -> str:
    setup = closed.setup
    if is_barred(closed, player):
        raise Refusal("not_allowed", gettext_noop("You are barred from this table."))
    took_part = player == setup.host or any(standing.player == player for standing in closed.standings)
    if not took_part:
        raise Refusal("not_allowed", gettext_noop("Only someone who played here can start the next table."))
    club = evenings.club_for_next(closed.code, player, setup.owner)
    gateway.charge(limits.TABLES_PER_ADDRESS, address_of(request))
    host = setup.owner if setup.owner and setup.owner in closed.connected() else player
    table = gateway.create_table_from(checkpoints.successor_of(setup, host), club)
    chosen = gateway.submit(
        closed.code, PlayAgain(table.code, everyone=False), OPERATOR
    ).table.setup.next_table
    if chosen and chosen != table.code:  # Two friends asked at once, and the other was first.
        table.delete()
        return chosen
    # The caller sits down first, because only someone who is seated can stand in for the owner.
    _seat_again(closed, table.code, player)
    for seat in setup.final_seats:
        if seat.bot:
            with suppress(Refusal):
                gateway.submit(table.code, ReturnBot(seat.name, seat.number), OPERATOR)
    return table.code


def _seat_again(closed: state.Table, code: str, player: str) -> None:
    """In the same seat if it is free. Whoever is refused, or is there already, still goes to the table."""
    fresh = gateway.read(code)
    if fresh.seats_of(player):
        return
    for seat in closed.setup.final_seats:
        if seat.player == player:
            with suppress(Refusal):
                wanted = None if fresh.seat(seat.number) else seat.number
                taken = gateway.submit(code, Sit(seat.name, wanted, seat.face), player).reply["seat"]
                if seat.autoplay:
                    gateway.submit(code, SetAutoplay(taken, enabled=True), player)
