"""If the line drops before the answer, a browser sends its form again. That must create nothing more."""

import hashlib
from contextlib import suppress
from functools import wraps
from typing import ParamSpec

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from tables.identity import player_id
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.views.refusals import View

REMEMBERED_SECONDS = 3600

P = ParamSpec("P")


def creating_once(view: View[P]) -> View[P]:
    """A form with a `{% form_id %}` that is sent again unchanged leads where it led the first time."""

    @wraps(view)
    def creating(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if "form_id" not in request.POST:
            return view(request, *args, **kwargs)
        sent = hashlib.sha256(f"{player_id(request)} {request.POST.urlencode()}".encode()).hexdigest()
        if destination := gateway.form_destination(sent):
            return HttpResponseRedirect(destination)
        response = view(request, *args, **kwargs)
        if isinstance(response, HttpResponseRedirect):
            with suppress(Unavailable):
                gateway.note_form_destination(sent, response.url, REMEMBERED_SECONDS)
        return response

    return creating
