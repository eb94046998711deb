"""Refusals and outages as answers: pages for people, and JSON for programs."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import RawPostDataException
from django.shortcuts import render

from tables.clubs.membership import NoSuchClub
from tables.engine.refusal import Refusal
from tables.identity import was_signed_out
from tables.live.errors import DATABASE_OUTAGES, NoSuchTable, Unavailable
from tables.protocol import BadMessage, explain

P = ParamSpec("P")
T = TypeVar("T")
View = Callable[Concatenate[HttpRequest, P], HttpResponseBase]

STATUSES = {"not_allowed": 403, "not_your_seat": 403, "rate_limited": 429, "unavailable": 503}
JSON_ERRORS = {
    400: "bad_request",
    403: "not_allowed",
    404: "not_found",
    429: "rate_limited",
    503: "unavailable",
}


def page_status(refusal: Refusal) -> int:
    """The status of the page for a refusal. It is never 400, because the 400 page does not show a reason."""
    return STATUSES.get(refusal.error, 403)


def refusing_in_html(view: View[P]) -> View[P]:
    @wraps(view)
    def refusing(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except (NoSuchTable, NoSuchClub) as missing:
            raise Http404 from missing
        except DATABASE_OUTAGES:
            return render(request, "503.html", status=503)
        except Refusal as refusal:
            status = page_status(refusal)
            context = {"reason": explain(refusal), "was_signed_out": was_signed_out(request)}
            return render(request, f"{status}.html", context, status=status)

    return refusing


def refusing_in_json(view: View[P]) -> View[P]:
    @wraps(view)
    def refusing(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            return _refused(NoSuchTable(), 404)
        except (NoSuchTable, NoSuchClub) as missing:
            return _refused(missing, 404)
        except DATABASE_OUTAGES:
            return _refused(Unavailable(), 503)
        except Refusal as refusal:
            return _refused(refusal, STATUSES.get(refusal.error, 400))

    return refusing


def read_json(request: HttpRequest, shape: type[T]) -> T:
    """An empty body counts as an empty object."""
    try:
        return msgspec.json.decode(request.body or b"{}", type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError, RawPostDataException) as error:
        raise BadMessage(None, str(error)) from error


def json_response(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), status=status, content_type="application/json")


def _refused(refusal: Refusal, status: int) -> HttpResponse:
    body = {"error": JSON_ERRORS[status], "reason": refusal.error, "message": explain(refusal)}
    return json_response(body, status)
