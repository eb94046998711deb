"""The page behind a move link.

Only a POST uses the link up, so a messenger that fetches a preview does not.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.identity import introduces_player, player_id
from tables.live import gateway
from tables.views.lookup import playable_table_or_404
from tables.views.refusals import refusing_in_html


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@introduces_player
@refusing_in_html
def move(request: HttpRequest, token: str) -> HttpResponse:
    player = player_id(request)
    if request.method == "POST":
        if finished := gateway.finish_seat_transfer(token, player):
            return redirect("table", finished.code)
    elif (pending := gateway.peek_seat_transfer(token)) and pending.moved_to == player:
        return redirect("table", pending.code)
    elif pending and pending.moved_to is None:
        template = "move/here.html" if pending.player == player else "move/confirm.html"
        return render(
            request, template, {"table": playable_table_or_404(pending.code), "names": pending.names}
        )
    return render(request, "move/gone.html", status=410)
