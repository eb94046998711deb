"""Refusals and outages as pages, for views that people rather than programs ask."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from tables.engine.refusal import Refusal
from tables.live.errors import DATABASE_OUTAGES, NoSuchTable
from tables.protocol import explain

P = ParamSpec("P")


def status_of(refusal: Refusal) -> int:
    return {"rate_limited": 429, "unavailable": 503}.get(refusal.error, 403)


def refusing_in_html(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    @wraps(view)
    def refusing(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except NoSuchTable as missing:
            raise Http404 from missing
        except DATABASE_OUTAGES:
            return render(request, "503.html", status=503)
        except Refusal as refusal:
            status = status_of(refusal)
            return render(request, f"{status}.html", {"reason": explain(refusal)}, status=status)

    return refusing
