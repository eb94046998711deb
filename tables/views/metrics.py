"""Prometheus metrics. The figures are the whole site's and come from Redis, so any worker can answer."""

from collections.abc import Iterator, Mapping
from typing import get_args

from django.conf import settings
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tables.engine.refusal import Error
from tables.live import gateway
from tables.live.errors import DATABASE_OUTAGES, Unavailable
from tables.models import SetAsideRecord, Tournament
from tables.operations import overview
from tables.tournaments.state import UNFINISHED

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@csrf_exempt
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_bearer = scheme.lower() == "bearer" and constant_time_compare(token, settings.METRICS_TOKEN)
    if not (settings.METRICS_TOKEN and is_bearer):
        raise Http404
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE)


class SiteCollector(Collector):
    """Figures from a store that is down are left out, not reported as zero."""

    def collect(self) -> Iterator[Metric]:
        for store, figures in (("redis", _from_redis), ("database", _from_database)):
            try:
                found = list(figures())
            except (Unavailable, *DATABASE_OUTAGES):
                found = []
            yield _gauge(f"{store}_up", "1 if this worker can reach it.", bool(found))
            yield from found


def _from_redis() -> Iterator[Metric]:
    activity, census = gateway.activity(), overview.census(overview.states(gateway.live_codes()))
    tables = {condition: census.tables[condition] for condition in overview.CONDITIONS}
    yield _gauges("tables", "Tables in Redis.", "condition", tables)
    yield _gauges("seats", "Seats taken.", "kind", {"person": census.people, "bot": census.bots})
    yield _gauge("watchers", "Browsers at a table without a seat.", census.watchers)
    yield _gauge("sockets", "Open table sockets.", census.sockets)
    yield _gauge("workers", "Workers that hold a lease.", sum(worker.alive for worker in activity.workers))
    yield _gauge("backlog_records", "Records waiting for the database.", activity.backlog)
    yield _gauge("backlog_age_seconds", "How long the oldest has waited.", activity.backlog_seconds)
    yield _gauge("timer_lag_seconds", "How late the most overdue deadline is.", activity.overdue_seconds)
    commands = CounterMetricFamily("blackjack_commands", "Commands from sockets.", labels=["outcome"])
    for outcome in ("ok", *get_args(Error)):
        commands.add_metric([outcome], activity.counters.get(f"commands:{outcome}", 0))
    yield commands


def _from_database() -> Iterator[Metric]:
    # This check gives up quickly, where a query could outlast the scrape.
    if gateway.database_is_reachable():
        yield _gauge(
            "set_aside_records", "Records that could not be written.", SetAsideRecord.objects.count()
        )
        unfinished = (
            Tournament.objects.filter(phase__in=UNFINISHED).values_list("phase").annotate(Count("pk"))
        )
        by_phase = dict.fromkeys(UNFINISHED, 0) | dict(unfinished)
        yield _gauges("tournaments", "Tournaments that are not over.", "phase", by_phase)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"blackjack_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, int]) -> Metric:
    family = GaugeMetricFamily(f"blackjack_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
