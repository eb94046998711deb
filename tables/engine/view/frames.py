"""The JSON of a whole table."""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol, TypeVarTuple

from msgspec import Struct

from tables.engine import autoplay, awards, contest, legality, names, payouts
from tables.engine.change import Json
from tables.engine.events import DealerHand, Event
from tables.engine.hands import rank_of
from tables.engine.money import chips
from tables.engine.results import Tally
from tables.engine.rules import Rules
from tables.engine.situation import Action
from tables.engine.state import Contest, Person, Phase, Seat, Standing, Table, owner_name
from tables.engine.view import parts
from tables.engine.view.events import event
from tables.engine.view.results import result

Arguments = TypeVarTuple("Arguments")


class PartBuilder(Protocol):
    """Makes one of a frame's large parts. `build` depends on its arguments alone, so it may be cached."""

    def __call__(
        self, place: Hashable, build: Callable[[*Arguments], Json], *arguments: *Arguments
    ) -> object: ...


class _SeatSetting(Struct, kw_only=True):
    """All that a seat's part of the frame needs from the rest of the table."""

    rules: Rules
    phase: Phase
    face: str
    connected: bool
    actions: tuple[Action, ...]
    can_top_up: bool
    in_contest: Json


def _afresh(place: Hashable, build: Callable[[*Arguments], Json], *arguments: *Arguments) -> object:
    return build(*arguments)


def table_frame(table: Table, happened: Sequence[Event], now_ms: int, part: PartBuilder = _afresh) -> Json:
    setup, connected = table.setup, table.connected()
    seated = {seat.standing for seat in table.seats}
    return {
        "type": "table",
        "version": table.version,
        "round": table.round,
        "phase": table.phase,
        "turns": table.turns,
        "order": table.deal.order,
        "opening": setup.opening,
        "rounds_left": setup.rounds_left,
        "now": now_ms,
        "deadline": table.deadline_ms,
        "commitment": table.shoe.commitment,
        "cards_left": table.shoe.cards_left,
        "name": setup.name,
        "host": setup.host,
        "owner": setup.owner,
        "owner_name": owner_name(setup, table.seats, table.standings),
        "listed": setup.listed,
        "locked": setup.locked,
        "closed": setup.closed,
        "paused_by": setup.paused_by,
        "resumes_at": table.resume_ms,
        "bots_rest": autoplay.bots_rest(table),
        "watchers": sorted(connected - {seat.player for seat in table.seats}),
        "guests": [
            _person(guest) | {"face": guest.face, "queued": guest.queued}
            for guest in table.guests
            if guest.queued or guest.player in connected
        ],
        "screens": sorted(table.showing_on_tv()),
        "muted": setup.muted,
        "barred": [_person(person) for person in setup.barred],
        "dealer": parts.dealer_cards(DealerHand.with_hole_hidden(table.deal.dealer_cards, table.rules)),
        "seats": _seats(table, connected, part),
        "standings": part("standings", _standings, table.standings, seated, table.dealer_tally),
        "awards": [_award(award) for award in awards.of(table.standings)] if setup.closed else [],
        "next_table": setup.next_table,
        "playing_again": setup.playing_again,
        "adjourned_to": setup.adjourned_to,
        "tournament": _contest(setup.contest) if setup.contest else None,
        "result": part("result", result, table.result) if table.result else None,
        "voided": {"round": table.voided.round, "reason": table.voided.reason} if table.voided else None,
        "removed_sittings": table.removed_sittings,
        "events": [event(each) for each in happened],
    }


def sealed_bets(table: Table) -> dict[str, Json]:
    """By player, the message that tells them their own sealed bet. Nobody else may be sent it."""
    if not table.bets_are_sealed:
        return {}
    return {
        seat.player: {
            "type": "sealed_bet",
            "version": table.version,
            "seat": seat.number,
            "amount": chips(seat.bet_tenths),
        }
        for seat in table.seats_in_round()
        if not seat.bot
    }


def _seats(table: Table, connected: set[str], part: PartBuilder) -> list[object]:
    faces = {standing.number: standing.shown_face for standing in table.standings}
    table_rules, shown = table.rules, []
    for seat in table.seats:
        setting = _SeatSetting(
            rules=table_rules,
            phase=table.phase,
            face=faces[seat.standing],
            connected=seat.player in connected,
            actions=legality.actions(table, seat),
            can_top_up=legality.top_up_tenths(table, seat) > 0,
            in_contest=_contest_seat(table, seat) if table.setup.contest else {},
        )
        shown.append(part(seat.number, _seat, seat, setting))
    return shown


def _seat(seat: Seat, setting: _SeatSetting) -> Json:
    shown = {
        "seat": seat.number,
        "sitting": seat.sitting,
        "player": seat.player,
        "name": seat.name,
        "face": setting.face,
        "stack": chips(seat.stack_tenths),
        "bet": chips(seat.bet_tenths),
        "last_bet": chips(seat.last_bet_tenths),
        "last_round": seat.last_round,
        "last_net": None if seat.last_net_tenths is None else chips(seat.last_net_tenths),
        "insurance": chips(seat.insurance_tenths),
        "away": seat.away,
        "timed_out": seat.timed_out,
        "connected": setting.connected or seat.bot,
        "bot": seat.bot,
        "leaving": seat.leaving is not None,
        "autoplay": seat.autoplay,
        "can_top_up": setting.can_top_up,
        "reserved_for": _person(seat.reserved_for) if seat.reserved_for else None,
        "prompt": seat.prompt,
        "answered": seat.answered_prompt,
        "answer": seat.answer,
        "hand": None if seat.prompt is None else seat.hand_index,
        "deadline": seat.deadline_ms,
        "actions": setting.actions,
        "hands": [parts.staked_cards(held, rank_of(held, setting.rules)) for held in seat.hands],
    }
    if seat.side_bets:
        shown["side"] = parts.side_bets(seat.side_bets, decided=setting.phase != "betting")
    if seat.sitting_out:
        shown["sitting_out"] = True
    if seat.leaving == "removed":
        shown["removed"] = True
    if seat.host_answered_prompt:
        shown["host_answered"] = seat.host_answered_prompt
    may_insure = setting.phase == "insurance" and seat.prompt
    if (may_insure or seat.insurance_tenths) and payouts.is_even_money(seat.hands[0], setting.rules):
        shown["even_money"] = True
    return shown | setting.in_contest


def _contest_seat(table: Table, seat: Seat) -> Json:
    is_sealed = table.bets_are_sealed and seat.bet_tenths > 0
    hidden = {"bet": 0, "stack": chips(seat.whole_stack_tenths)} if is_sealed else {}
    return hidden | {"sealed": is_sealed, "out": contest.is_out(table, seat)}


def _contest(played: Contest) -> Json:
    return {"code": played.organiser, "rounds": played.rounds, "played": played.rounds_played}


def _standings(standings: list[Standing], seated: set[int], dealer: Tally) -> Json:
    # Seats that moved between browsers can leave one player with two standings under one name. Add them up.
    merged: dict[tuple[str, str], Standing] = {}
    for standing in sorted(standings, key=lambda standing: standing.number in seated):
        key = standing.player, names.fold(standing.name)
        merged[key] = standing.including(merged[key]) if key in merged else standing
    players = [
        {
            "player": standing.player,
            "name": standing.name,
            "face": standing.shown_face,
            "bot": standing.bot,
            "seated": standing.number in seated,
            "buy_ins": standing.buy_ins,
            **parts.tally(standing.tally),
        }
        for standing in sorted(merged.values(), key=lambda standing: -standing.tally.net_tenths)
        if standing.number in seated or standing.tally.hands
    ]
    return {"dealer": parts.tally(dealer), "players": players}


def _award(award: awards.Award) -> Json:
    winner, value = award.winner, chips(award.value) if award.kind == "biggest_win" else award.value
    return {
        "kind": award.kind,
        "player": winner.player,
        "name": winner.name,
        "face": winner.shown_face,
        "value": value,
    }


def _person(person: Person) -> Json:
    return {"player": person.player, "name": person.name}
