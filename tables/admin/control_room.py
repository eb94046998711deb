"""The figures on the overview page."""

import time
from typing import Any, NamedTuple

from django.template.defaultfilters import filesizeformat

from tables.admin.snapshots import snapshot_from_states
from tables.engine.rules import OPTIONS, Rules
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.models import SetAsideRecord, Table, Tournament
from tables.operations import overview
from tables.option_text import setting
from tables.tournaments.state import UNFINISHED

SHOWN_TABLES = 50
SHOWN_RECORDS = 10
SHOWN_TOURNAMENTS = 20
SLOW_SECONDS = 5

NOTICEABLE_WAIT_MS = 250


class Fact(NamedTuple):
    name: str
    value: str
    is_worrying: bool = False


def context() -> dict[str, Any]:
    records = SetAsideRecord.objects.defer("payload").order_by("pk")
    recorded: dict[str, Any] = {"set_aside_count": records.count(), "set_aside": records[:SHOWN_RECORDS]}
    unfinished = Tournament.objects.filter(phase__in=UNFINISHED).defer("state_json").order_by("-active_at")
    recorded |= {"tournament_count": unfinished.count(), "tournaments": unfinished[:SHOWN_TOURNAMENTS]}
    try:
        found, activity = overview.states(gateway.live_codes()), gateway.activity()
        redis = _redis_facts(gateway.redis_facts())
    except Unavailable:
        return recorded
    census, shown = overview.census(found), _tables_to_show(found)
    rows = Table.objects.in_bulk(shown, field_name="code")
    return recorded | {
        "census": census,
        "conditions": [(name, census.tables[name]) for name in overview.CONDITIONS if census.tables[name]],
        "live_count": len(found),
        "unshown": len(found) - len(shown),
        "snapshots": [snapshot_from_states(found, rows[code]) for code in shown if code in rows],
        "missing_from_database": [code for code in shown if code not in rows],
        "activity": activity,
        "workers_alive": sum(worker.alive for worker in activity.workers),
        "recorder_is_slow": activity.backlog_seconds > SLOW_SECONDS,
        "timers_are_slow": activity.overdue_seconds > SLOW_SECONDS,
        "redis": redis,
    }


def rule_facts(rules: Rules) -> list[Fact]:
    """Every option, as the form labels it."""
    return [Fact(*setting(name, rules)) for name in OPTIONS]


def _tables_to_show(found: overview.States) -> list[str]:
    """Unreadable tables, and then the busiest."""

    def rank(code: str) -> tuple[bool, int, int]:
        table = found[code]
        return (True, -len(table.connected()), -len(table.seats)) if table else (False, 0, 0)

    return sorted(found, key=rank)[:SHOWN_TABLES]


def _redis_facts(info: dict[str, Any]) -> list[Fact]:
    if not info:
        advice = "Unknown: it has no INFO. On the built-in stand-in, a restart voids rounds in play."
        return [Fact("Persistence", advice, is_worrying=True)]
    memory, limit = filesizeformat(info.get("used_memory", 0)), info.get("maxmemory")
    policy = info.get("maxmemory_policy", "noeviction")
    facts = [
        Fact("Version", str(info.get("valkey_version") or info.get("redis_version", "unknown"))),
        _persistence(info),
        Fact("Memory", f"{memory} of {filesizeformat(limit)}" if limit else memory),
        Fact("Clients", f"{info.get('connected_clients', 0):,}"),
        Fact("Up for", _duration(info.get("uptime_in_seconds", 0))),
    ]
    if info.get("appendfsync") == "always":
        facts.append(_disk_waits(info.get("slow_fsyncs")))
    if limit and policy != "noeviction":
        facts.append(Fact("Eviction", f"{policy} can drop live tables; use noeviction.", is_worrying=True))
    return facts


def _disk_waits(slow_fsyncs: list[tuple[int, int]] | None) -> Fact:
    """Every table waits while Redis does. It keeps the slowest of each second, as (time, milliseconds)."""
    if slow_fsyncs is None:
        return Fact("Waits for the disk", "Unknown: set latency-monitor-threshold to 50 in Redis.")
    recent_ms = [taken_ms for at, taken_ms in slow_fsyncs if at > time.time() - 3600]
    if not recent_ms:
        return Fact("Waits for the disk", "No slow fsync in the last hour.")
    summary = f"{len(recent_ms)} slow fsync in the last hour, the longest {max(recent_ms):,} ms."
    return Fact("Waits for the disk", summary, is_worrying=max(recent_ms) >= NOTICEABLE_WAIT_MS)


def _persistence(info: dict[str, Any]) -> Fact:
    sync = info.get("appendfsync")
    if not info.get("aof_enabled"):
        worry = "No append-only file: a restart of Redis loses rounds in play."
    elif info.get("aof_last_write_status", "ok") != "ok":
        worry = "The last write to the append-only file failed. Check the disk."
    elif sync not in ("always", None):
        worry = f"Append-only file with appendfsync {sync}: a power cut can lose the last actions."
    else:
        return Fact("Persistence", "Every action is on disk." if sync else "Append-only file.")
    return Fact("Persistence", worry, is_worrying=True)


def _duration(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours // 24} d {hours % 24} h" if hours >= 24 else f"{hours} h {minutes} min"
