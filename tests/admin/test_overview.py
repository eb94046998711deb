import threading

import pytest
from django.contrib import admin

from blackjack_site.launcher import embedded_redis
from harness.servers import RedisServer
from tables.admin import control_room
from tables.engine import commands
from tables.live.recording import rows
from tables.live.redis_access import keys
from tables.live.wall_time import now_ms
from tables.models import Round, SetAsideRecord, Table
from tables.operations.audit import audit
from tests.admin.party import ROUND, Party, logged, notices, text_of

OVERVIEW, TABLES = "/admin/tables/table/overview/", "/admin/tables/table/"


def test_it_shows_tables_players_workers_and_the_backlog(operator, live):
    playing, paused = Party(ROUND).bet(), Party(name="<i>Slow</i>", players=3)
    playing.do(commands.SetSockets("w1", {"p0": 2, "watcher": 1}), commands.OPERATOR)
    paused.operate(commands.AddBot())
    paused.operate(commands.Pause())
    live.zadd(keys.WORKERS, {"w1": now_ms() + 60_000, "w2": 1})
    page = operator.get(OVERVIEW)
    assert (
        "Live tables 2 Tournaments 0 People seated 5 Bots 1 Watching 1 Sockets 3 Workers 1 "
        f"Recorder backlog {live.xlen(keys.RECORDS)} Set aside 0"
    ) in text_of(page)
    assert f"Friday ({playing.code}) playing 1 pobi, 김철수 <i>Slow</i>" in text_of(page)
    assert "w2 Silent" in text_of(page)
    assert "No append-only file" in text_of(page)
    assert "<b>x" not in page.text
    assert OVERVIEW in operator.get("/admin/").text


def test_it_warns_when_the_recorder_or_the_timers_fall_behind(operator, live):
    assert "alarm" not in operator.get(f"{OVERVIEW}?live").text
    live.xadd(keys.RECORDS, {"code": "X"}, id=now_ms() - 60_000)
    live.zadd(keys.DEADLINES, {"X": now_ms() - 60_000})
    text = text_of(operator.get(f"{OVERVIEW}?live"))
    assert "The recorder is 6" in text
    assert "Timers are 6" in text


@pytest.mark.parametrize(
    ("info", "worry"),
    [
        ({"appendfsync": "always"}, None),
        ({"appendfsync": "always", "slow_fsyncs": [[2**40, 60], [0, 900]]}, None),
        ({"appendfsync": "always", "slow_fsyncs": [[2**40, 60], [2**40, 400]]}, "the longest 400 ms"),
        ({"appendfsync": "everysec"}, "a power cut"),
        ({"aof_last_write_status": "err"}, "Check the disk"),
        ({"maxmemory": 1024, "maxmemory_policy": "allkeys-lru"}, "use noeviction"),
    ],
)
def test_it_judges_redis_settings(live, monkeypatch, info, worry):
    monkeypatch.setattr(control_room.gateway, "redis_facts", lambda: {"aof_enabled": 1, **info})
    worries = [fact.value for fact in control_room.context()["redis"] if fact.is_worrying]
    assert [worry in line for line in worries] == ([True] if worry else [])


def test_it_works_on_the_stand_in_for_redis(operator, settings):
    path = settings.DATA_DIR / "stand-in.sock"
    with embedded_redis.Server(str(path), embedded_redis.Connection) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.REDIS_URL = f"unix://{path}"
        text = text_of(operator.get(OVERVIEW))
        server.shutdown()
    assert "it has no INFO" in text


def test_pages_show_the_last_record_while_redis_is_down(operator, cut_off_redis):
    party = Party().record()
    cut_off_redis()
    assert "Redis cannot be reached" in operator.get(OVERVIEW).text
    for url in (TABLES, f"{party.url}control/", f"{party.url}change/"):
        text = text_of(operator.get(url))
        assert "unreachable" in text
        assert "김철수" in text


def test_damaged_tables_are_named_and_looking_changes_nothing(operator, live):
    corrupt, wrong_type, damaged, resting = (
        Party().record(),
        Party().record(),
        Party(players=0),
        Party(players=0),
    )
    live.hset(keys.table(corrupt.code), "state", b"\xc1")
    live.set(keys.table(wrong_type.code), "text")
    live.hset(keys.table("GONE"), "state", b"")
    Table.objects.filter(pk=damaged.pk).update(checkpoint_json="{")
    before = {key: live.dump(key) for key in live.scan_iter()}
    text = text_of(operator.get(OVERVIEW))
    assert "3 unreadable" in text
    assert "not in the database: GONE" in text
    listed = text_of(operator.get(TABLES))
    for party, condition in [(corrupt, "unreadable"), (damaged, "damaged"), (resting, "resting")]:
        assert f"({party.code}) {condition}" in listed
        assert condition in text_of(operator.get(f"{party.url}change/", follow=True))
    assert {key: live.dump(key) for key in live.scan_iter()} == before
    assert "Restore a backup" in operator.post(f"{damaged.url}control/pause/").text


def test_tables_are_found_by_code_name_or_player(operator):
    party, other = Party().record(), Party(name="Other", players=1).record()
    for term, found in [
        (party.code.lower(), party),
        (party.code[:8], party),
        ("철수", party),
        ("oth", other),
    ]:
        assert list(operator.get(TABLES, {"q": term}).context["cl"].result_list) == [found.row]


def test_no_page_holds_a_hidden_card_or_a_live_seed(operator):
    party = Party("TS TH 4D KS 7H TC 2D 3D").bet().record()
    SetAsideRecord.objects.create(entry_id="1-0", payload=party.row.checkpoint_json.encode())
    urls = [OVERVIEW, f"{party.url}control/", f"{party.url}history/"]
    for model in admin.site._registry:
        if model._meta.app_label == "tables":
            listing = f"/admin/tables/{model._meta.model_name}/"
            urls += [listing, *(f"{listing}{row.pk}/change/" for row in model.objects.all())]
    pages = "".join(operator.get(url).text for url in urls)
    assert "10♣" in pages
    for secret in ("♦", "&quot;4D", "&#x27;4D", "practice_cards", party.state.shoe.seed.hex()):
        assert secret not in pages


def test_a_set_aside_round_is_retried_from_the_overview(operator, staff_with, monkeypatch):
    party = Party(ROUND).record().bet().finish_round()
    with monkeypatch.context() as broken:
        broken.setattr(rows, "_write_rounds", lambda *_: 1 / 0)
        party.record()
        retry = f"/admin/tables/setasiderecord/{SetAsideRecord.objects.get().pk}/retry/"
        assert retry in operator.get(OVERVIEW).text
        assert "ZeroDivisionError" in notices(operator.post(retry, follow=True))[0]
    assert operator.get(retry).status_code == 405
    assert staff_with("view_table", "view_setasiderecord").post(retry).status_code == 403
    assert notices(operator.post(retry, follow=True)) == ["Records written: 1."]
    assert (Round.objects.count(), audit().discrepancies) == (1, [])
    assert [line.partition(". ")[2] for line in logged()] == ["It failed again.", "It was written."]


def test_a_late_retry_mends_the_standings_too(operator, monkeypatch):
    party = Party(ROUND).record().bet().finish_round()
    with monkeypatch.context() as broken:
        broken.setattr(rows, "_write_rounds", lambda *_: 1 / 0)
        party.record()
    party.do(commands.Leave(1), "p1")
    party.record()
    picked = {"action": "retry", "_selected_action": SetAsideRecord.objects.get().pk, "index": 0}
    operator.post("/admin/tables/setasiderecord/", picked)
    assert audit().discrepancies == []


def test_it_needs_permission_to_view_tables(staff_with):
    assert staff_with("view_round").get(OVERVIEW).status_code == 403
    assert staff_with("view_table").get(OVERVIEW).status_code == 200


@pytest.mark.parametrize(("threshold", "shown"), [("0", "Unknown: set latency"), ("60000", "No slow fsync")])
def test_it_asks_redis_how_long_it_has_waited_for_the_disk(operator, settings, threshold, shown):
    with RedisServer(options=["--latency-monitor-threshold", threshold]) as server:
        settings.REDIS_URL = server.url
        assert f"Waits for the disk {shown}" in text_of(operator.get(OVERVIEW))
