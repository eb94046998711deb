"""What the coach tells one player: a hint, the count, and a review of a move that they have made."""

from django.utils import translation
from msgspec.structs import asdict

from tables import coach, limits, protocol, reasons
from tables.consumers.requests import Answer
from tables.engine import legality
from tables.engine.change import Json
from tables.engine.commands import Act
from tables.engine.situation import Situation
from tables.engine.state import Table
from tables.live.runtime import Runtime


async def hint(live: Runtime, code: str, player: str, asked: protocol.Hint, language: str) -> Answer:
    await live.quotas.charge(limits.HINTS_PER_PLAYER, player)
    table = await live.coordinator.read(code)
    situation = legality.hint_situation(table, player, asked.seat, asked.prompt)
    earlier = legality.seen_in_earlier_rounds(table) if asked.counting else ()
    explanation = await live.coach.hints.run(coach.explain, situation, earlier)
    await live.given_hints.add(code, asked.seat, asked.prompt)
    counted = _count_of(table) if asked.counting else {}
    return Answer(table.version, _explained(situation, explanation, language) | counted)


async def count(live: Runtime, code: str, player: str) -> Answer:
    await live.quotas.charge(limits.HINTS_PER_PLAYER, player)
    table = await live.coordinator.read(code)
    legality.require_hints(table)
    return Answer(table.version, _count_of(table))


async def review(live: Runtime, before: Table, player: str, act: Act, language: str) -> Json:
    """`before` is the table as it was when the move was asked for."""
    situation = legality.hint_situation(before, player, act.seat, act.prompt)
    await live.quotas.charge(limits.HINTS_PER_PLAYER, player)
    earlier = legality.seen_in_earlier_rounds(before)
    explanation = await live.coach.hints.run(coach.explain, situation)
    defence = await live.coach.hints.run(coach.defence_of, act.action, situation, earlier)
    move = {"seat": act.seat, "prompt": act.prompt, "action": act.action, "defence": defence}
    return move | _explained(situation, explanation, language)


def _explained(situation: Situation, explanation: coach.Explanation, language: str) -> Json:
    with translation.override(language):
        words = {"why": reasons.why(situation, explanation), "chart_note": reasons.chart_note(explanation)}
    figures = {"chart": explanation.chart, "chances": asdict(explanation.chances)}
    return asdict(explanation.advice) | figures | words


def _count_of(table: Table) -> Json:
    return coach.count_of(legality.seen_since_shuffle(table), table.rules.decks)._asdict()
