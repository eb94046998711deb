"""A table's recap, rounds, shoes and ledger, and the page about the shuffle."""

import unicodedata
from collections.abc import Sequence

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tables import links
from tables.history import gradebook, paging, scores, spreadsheets
from tables.history.chart import chart_of
from tables.history.highlights import Highlight, best_of
from tables.identity import own_ids
from tables.labels import HIGHLIGHTS
from tables.models import Mistake, Round, Table
from tables.views import page_context
from tables.views.downloads import require_turn
from tables.views.lookup import round_number, table_or_404
from tables.views.refusals import json_response, refusing_in_html

BEST_HANDS = 6
MOST_ROUNDS_IN_A_SHOE = 120  # eight decks, at four cards a round, and some to spare

# Without `no_store`, the Back button shows the page as it was.
always_fresh = cache_control(private=True, no_cache=True, no_store=True)


@require_safe
@always_fresh
@refusing_in_html
def recap(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    return render(
        request,
        "history/recap.html",
        _recap_context(request, table) | page_context.club_offer(request, table),
    )


@require_safe
@always_fresh
@refusing_in_html
def shared_recap(request: HttpRequest, token: str) -> HttpResponse:
    """The same page with no link that holds the table's code."""
    table = Table.objects.filter(pk=round_number(token.partition("-")[0]) or 0).first()
    if table is None or not constant_time_compare(token, table.recap_token):
        raise Http404
    return render(request, "history/recap.html", _recap_context(request, table) | {"is_shared": True})


def _recap_context(request: HttpRequest, table: Table) -> dict[str, object]:
    performances = scores.performances_at(table)
    rounds = table.rounds.only("table", "number", "settled_at").order_by("number")
    first, last = rounds.first(), rounds.last()
    context: dict[str, object] = {
        "table": table,
        "preview_url": links.absolute_url(request, reverse("shared_recap", args=[table.recap_token])),
        "preview_image": links.absolute_url(request, static("img/preview.png")),
    }
    if performances and first and last:
        viewer_played = any(each.standing.player_id in own_ids(request) for each in performances)
        standings = [performance.standing for performance in performances]
        chart = chart_of(
            table,
            standings,
            first.number,
            last.number,
            counted_with={
                other: each.standing.number for each in performances for other in each.also_numbers
            },
        )
        context |= {
            "first": first,
            "chart": chart,
            "leader": standings[0],
            "leaders": [each for each in standings if each.net_tenths == standings[0].net_tenths],
            "sharpest": scores.sharpest(performances),
            "luckiest": scores.luckiest(performances),
            "performances": performances,
            "dealer": table.checkpoint.dealer_tally,
            "best_hands": _best_hands(performances),
            "graded_percent": scores.catch_up_tables(performances),
            "viewer_ids": own_ids(request),
            "mistakes": scores.worst_mistakes_at(table, own_ids(request) if viewer_played else ()),
            "mistakes_are_own": viewer_played,
        }
    return context


@require_safe
@always_fresh
@refusing_in_html
def ledger(request: HttpRequest, code: str) -> HttpResponseBase:
    table = table_or_404(code)
    require_turn(request)
    return spreadsheets.ledger_csv(table.ledger.all(), f"ledger-{table.code}.csv")


@require_safe
@always_fresh
@refusing_in_html
def rounds(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    page = paging.page_of(table.rounds.all(), "number", _upto(request))
    incomplete, set_aside = paging.set_aside_rounds(table)
    entries = paging.with_gaps(page, set_aside)
    context = {"table": table, "page": page, "entries": entries, "incomplete": incomplete}
    return render(request, "history/rounds.html", context | _own_play(request, table, page.rows))


def _own_play(request: HttpRequest, table: Table, rounds: list[Round]) -> dict[str, object]:
    """The viewer's standings at the table, and in which of these rounds they made a mistake."""
    own = scores.own_performances_at(table, own_ids(request)) if own_ids(request) else []
    mistakes = Mistake.objects.filter(round__in=rounds, standing__in=[each.standing for each in own])
    return {
        "own_standings": {each.standing.number for each in own},
        "mistaken_rounds": set(mistakes.values_list("round", flat=True)),
        "graded_percent": scores.catch_up_tables(own),
    }


@require_safe
@always_fresh
@refusing_in_html
def shoe_rounds(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """For the shoes page: where each round lies in the shoe that was retired at round `number`."""
    table = table_or_404(code)
    shoe = get_object_or_404(table.shoes, round_number=number)
    nearby = table.rounds.filter(number__lte=number, number__gt=number - MOST_ROUNDS_IN_A_SHOE)
    results = [row.record.result for row in nearby.filter(commitment=shoe.commitment).order_by("number")]
    spans = [
        {"round": each.round, "offset": each.shoe_offset, "cards": len(each.cards) - each.practice_cards}
        for each in results
    ]
    return json_response({"rounds": spans})


@require_safe
@always_fresh
@refusing_in_html
def shoes(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    page = paging.page_of(table.shoes.all(), "round_number", _upto(request))
    return render(request, "history/shoes.html", {"table": table, "page": page})


@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    return render(request, "history/fairness.html")


def _best_hands(performances: Sequence[scores.Performance]) -> Sequence[tuple[object, Highlight]]:
    """A hand that is the best of two kinds is shown once."""
    distinct: dict[tuple[int, int], Highlight] = {}
    for highlight in best_of(
        each for performance in performances for each in gradebook.highlights_in(performance.card)
    ):
        distinct.setdefault((highlight.round, highlight.seat), highlight)
    return [(HIGHLIGHTS[highlight.kind], highlight) for highlight in distinct.values()][:BEST_HANDS]


def _upto(request: HttpRequest) -> int | None:
    text = unicodedata.normalize("NFKC", request.GET.get("upto", "")).strip()
    upto = round_number(text)
    if text and upto is None:
        raise BadRequest("“upto” must be a round number.")
    return upto
