"""Carrying out what a player asked of a table."""

from typing import NamedTuple

from tables import limits, protocol
from tables.engine import legality, names
from tables.engine.change import Json
from tables.engine.commands import Command
from tables.live.runtime import Runtime


class Answer(NamedTuple):
    version: int
    fields: Json


async def carry_out(live: Runtime, code: str, player: str, command: Command) -> Answer:
    if isinstance(command, protocol.Chat):
        return await _chat(live, code, player, command)
    if isinstance(command, protocol.React):
        return await _react(live, code, player, command)
    transition = await live.coordinator.submit(code, command, player)
    return Answer(transition.table.version, transition.reply)


async def hint(live: Runtime, code: str, player: str, asked: protocol.Hint) -> Answer:
    await live.quotas.charge(limits.HINTS_PER_PLAYER, player)
    table = await live.coordinator.read(code)
    advice = await live.coach.advise(legality.hint_situation(table, player, asked.seat, asked.prompt))
    return Answer(table.version, {"best": advice.best, "values": advice.values})


async def _chat(live: Runtime, code: str, player: str, chat: protocol.Chat) -> Answer:
    text = names.chat_message(chat.text)
    await live.quotas.charge(limits.CHAT_PER_PLAYER, player)
    table = await live.coordinator.read(code)
    await live.chat.say(code, player, legality.speaker_name(table, player), text)
    return Answer(table.version, {})


async def _react(live: Runtime, code: str, player: str, reaction: protocol.React) -> Answer:
    await live.quotas.charge(limits.REACTIONS_PER_PLAYER, player)
    table = await live.coordinator.read(code)
    await live.chat.react(code, player, legality.speaker_name(table, player), reaction.emoji)
    return Answer(table.version, {})
