import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from tables.engine import commands
from tables.live.redis_access import keys
from tables.models import SetAsideRecord
from tests.admin.party import ROUND, Party


@pytest.fixture
def scrape(live, client, settings):
    settings.METRICS_TOKEN = "sesame"

    def figures():
        response = client.get("/metrics", headers={"Authorization": "Bearer sesame"})
        return {
            " ".join([sample.name.removeprefix("blackjack_"), *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(response.text)
            for sample in family.samples
        }

    return figures


@pytest.mark.parametrize(
    ("token", "header"),
    [("", ""), ("", "Bearer "), ("sesame", ""), ("sesame", "Bearer sésame"), ("sesame", "Basic sesame")],
)
def test_they_are_not_public(client, settings, token, header):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 404


def test_they_count_the_whole_site(scrape, live):
    Party(ROUND).bet().do(commands.SetSockets("elsewhere", {"p0": 2, "watcher": 1}), commands.OPERATOR)
    live.hset(keys.COUNTERS, mapping={"commands:ok": 7, "commands:stale": 2})
    SetAsideRecord.objects.create(entry_id="1-0")
    expected = {
        "redis_up": 1,
        "database_up": 1,
        "tables playing": 1,
        "tables betting": 0,
        "seats person": 2,
        "watchers": 1,
        "sockets": 3,
        "backlog_records": 3,
        "set_aside_records": 1,
        "commands_total ok": 7,
        "commands_total stale": 2,
    }
    figures = scrape()
    assert {name: figures[name] for name in expected} == expected


def test_without_redis_its_figures_are_left_out(scrape, cut_off_redis):
    cut_off_redis()
    tournaments = {f"tournaments {phase}": 0 for phase in ("gathering", "heats", "finals")}
    assert scrape() == {"redis_up": 0, "database_up": 1, "set_aside_records": 0, **tournaments}


def test_without_the_database_the_rest_is_there(scrape, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(SetAsideRecord.objects, "count", fail)
    figures = scrape()
    assert (figures["database_up"], figures["redis_up"], "set_aside_records" in figures) == (0, 1, False)
