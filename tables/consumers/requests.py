"""Carrying out what a player asked of a table."""

from typing import NamedTuple

from tables import limits, protocol
from tables.engine import legality, names
from tables.engine.change import Json
from tables.engine.commands import Command
from tables.live.delivery.chat import ChatRoom
from tables.live.runtime import Runtime
from tables.tournaments import entering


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


async def checked_chat(live: Runtime, player: str, chat: protocol.Chat) -> str:
    text = names.chat_message(chat.text)
    await live.quotas.charge(limits.CHAT_PER_PLAYER, player)
    return text


async def say_in_tournament(live: Runtime, code: str, player: str, text: str) -> None:
    tournament = await live.tournaments.read(code)
    entering.require_voice(tournament, player)
    await live.chat.say(ChatRoom(code, is_tournament=True), player, tournament.name_of(player), text)


async def _chat(live: Runtime, code: str, player: str, chat: protocol.Chat) -> Answer:
    text = await checked_chat(live, player, chat)
    table = await live.coordinator.read(code)
    if table.setup.contest:
        await say_in_tournament(live, table.setup.contest.organiser, player, text)
    else:
        await live.chat.say(ChatRoom(code), player, legality.speaker_name(table, player), text)
    return Answer(table.version, {})


async def _react(live: Runtime, code: str, player: str, reaction: protocol.React) -> Answer:
    await live.quotas.charge(limits.REACTIONS_PER_PLAYER, player)
    table = await live.coordinator.read(code)
    await live.chat.react(code, player, legality.speaker_name(table, player), reaction.emoji)
    return Answer(table.version, {})
