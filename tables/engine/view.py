"""The allow-list of what leaves the server. docs/protocol.md describes each field."""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol, TypeVarTuple

from msgspec import Struct, structs

from tables.engine import autoplay, awards, contest, events, legality, names, payouts
from tables.engine.cards import Card, total
from tables.engine.change import Json
from tables.engine.events import DealerHand, Event, PlayerHand
from tables.engine.hands import Hand, Rank, rank_of
from tables.engine.money import chips
from tables.engine.records import RetiredShoe, RoundRecord
from tables.engine.results import HandResult, Result, SeatResult, ShoeProof, Tally
from tables.engine.rules import OPTIONS, Rules, changed_options
from tables.engine.side_bets import SideBet
from tables.engine.situation import Action
from tables.engine.state import Contest, Person, Phase, Seat, Standing, Table

Arguments = TypeVarTuple("Arguments")

# The events that have no fields of their own.
_PLAIN_EVENTS: dict[type[Event], str] = {
    events.Sat: "sat",
    events.BetSealed: "sealed",
    events.WentAway: "away",
    events.CameBack: "back",
    events.CalledClock: "called_clock",
    events.Paused: "paused",
    events.Resumed: "resumed",
    events.Started: "started",
    events.Closed: "closed",
}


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
        "dealer": _dealer_cards(DealerHand.with_hole_hidden(table.deal.dealer_cards, table.rules)),
        "seats": _seats(table, connected, part),
        "standings": part("standings", _standings, table.standings, seated, table.dealer_tally),
        "awards": [_award(award) for award in awards.of(table.standings)] if setup.closed else [],
        "next_table": setup.next_table,
        "playing_again": setup.playing_again,
        "adjourned_to": setup.adjourned_to,
        "tournament": _contest(setup.contest) if setup.contest else None,
        "result": part("result", result, table.result) if table.result else None,
        "voided": {"round": table.voided.round, "reason": table.voided.reason} if table.voided else None,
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


def rules(options: Rules) -> Json:
    return structs.asdict(options)


def event(happened: Event) -> Json:
    if isinstance(happened, events.SeatEvent):
        kind, fields = _seat_event(happened)
        return {"type": kind, "seat": happened.seat, "name": happened.name, **fields}
    kind, fields = (
        _round_event(happened) if isinstance(happened, events.RoundEvent) else _table_event(happened)
    )
    return {"type": kind, **fields}


def result(settled: Result) -> Json:
    dealer = _ranked_cards(settled.dealer_cards, settled.dealer_rank) | _tally(settled.add_to_dealer(Tally()))
    return {
        "round": settled.round,
        "settled_at": settled.settled_ms,
        "turns": settled.turns,
        "order": settled.order,
        "hole_card": settled.hole_card,
        "cards": settled.cards,
        "dealer": dealer,
        "seats": [_seat_result(seat) for seat in settled.seats],
        "shoe": _proof(settled.shoe)
        | {"offset": settled.shoe_offset, "practice_cards": settled.practice_cards},
    }


def recorded_round(record: RoundRecord) -> Json:
    decisions = [
        {"seat": decision.seat, "hand": decision.hand, "action": decision.action, "by": decision.by}
        | ({"hinted": True} if decision.hinted else {})
        for decision in record.decisions
    ]
    return result(record.result) | {"rules": rules(record.rules), "decisions": decisions}


def retired_shoe(shoe: RetiredShoe) -> Json:
    return _proof(shoe.proof) | {"round": shoe.round}


def _seat_event(event: events.SeatEvent) -> tuple[str, Json]:
    match event:
        case events.CardDealt(hand=hand):
            return "card", {"hand": event.hand_index, "card": hand.cards[-1], **_player_hand(hand)}
        case events.Decided():
            offer = {"even_money": True} if event.even_money else {}
            return "decision", {"hand": event.hand_index, "action": event.action, "by": event.by, **offer}
        case events.HandSplit():
            return "split", {"hand": event.hand_index, "hands": [_player_hand(hand) for hand in event.hands]}
        case events.BetChanged():
            side = {"side": _side_bets(event.side_bets, decided=False)} if event.side_bets else {}
            return "bet", {"amount": chips(event.amount_tenths), **side}
        case events.ToppedUp():
            return "topped_up", {"amount": chips(event.amount_tenths)}
        case events.StackAdjusted():
            return "adjusted", {"amount": chips(event.amount_tenths)}
        case events.Left():
            return "left", {"player": event.player, "reason": event.reason}
        case events.Renamed():
            return "renamed", {"previous": event.previous}
        case events.SeatChanged():
            return "seat_changed", {"previous": event.previous}
        case _:
            return _PLAIN_EVENTS[type(event)], {}


def _round_event(event: events.RoundEvent) -> tuple[str, Json]:
    match event:
        case events.DealStarted():
            bets = [
                {"seat": bet.seat, "name": bet.name, "amount": chips(bet.amount_tenths)} for bet in event.bets
            ]
            return "deal", {"round": event.round, "bets": bets}
        case events.DealerCardDealt(hand=hand):
            return "dealer_card", {
                "card": hand.cards[-1],
                "rank": hand.rank,
                "reason": None,
                **_dealer_cards(hand),
            }
        case events.DealerPeeked():
            return "peek", {"blackjack": event.blackjack}
        case events.HoleCardRevealed(hand=hand):
            return "reveal", {"card": hand.cards[0], **_dealer_cards(hand), "rank": hand.rank}
        case events.DealerDrew(hand=hand, reason=reason):
            return "dealer_card", {
                "card": hand.cards[-1],
                "reason": reason,
                **_dealer_cards(hand),
                "rank": hand.rank,
            }
        case events.RoundSettled():
            return "settled", {"round": event.round}
        case events.RoundVoided():
            return "voided", {"round": event.round, "reason": event.reason}


def _table_event(event: events.TableEvent) -> tuple[str, Json]:
    match event:
        case events.ShoeRetired():
            return "shoe_retired", retired_shoe(event.shoe)
        case events.HostChanged():
            return "host_changed", {"player": event.player}
        case events.SeatsMoved():
            return "seats_moved", {"player": event.player, "to": event.to}
        case events.RulesChanged():
            changed = changed_options(event.old, event.new)
            return "rules_changed", {
                "changes": {name: getattr(event.new, name) for name in OPTIONS if name in changed}
            }
        case events.EndCalled():
            return "end_called", {"rounds_left": event.rounds_left}
        case events.PlayingAgain():
            return "playing_again", {"code": event.code}
        case _:
            return _PLAIN_EVENTS[type(event)], {}


def _dealer_cards(hand: DealerHand) -> Json:
    points, soft = hand.total
    return {"cards": list(hand.cards), "total": points, "soft": soft}


def _player_hand(hand: PlayerHand) -> Json:
    return _staked_cards(hand, hand.rank)


def _staked_cards(hand: PlayerHand | Hand | HandResult, rank: Rank) -> Json:
    shown = _ranked_cards(hand.cards, rank)
    shown["stake"], shown["doubled"] = chips(hand.stake_tenths), hand.doubled
    return shown


def _ranked_cards(cards: Sequence[Card], rank: Rank) -> Json:
    points, soft = total(cards)
    return {"cards": list(cards), "total": points, "soft": soft, "rank": rank}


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
        "hands": [_staked_cards(held, rank_of(held, setting.rules)) for held in seat.hands],
    }
    if seat.side_bets:
        shown["side"] = _side_bets(seat.side_bets, decided=setting.phase != "betting")
    if setting.phase == "insurance" and seat.prompt and payouts.is_even_money(seat.hands[0], setting.rules):
        shown["even_money"] = True
    return shown | setting.in_contest


def _side_bets(bets: Sequence[SideBet], *, decided: bool) -> Json:
    return {
        bet.kind: {
            "amount": chips(bet.stake_tenths),
            "combination": bet.combination,
            "net": chips(bet.net_tenths) if decided else None,
        }
        for bet in bets
    }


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
            **_tally(standing.tally),
        }
        for standing in sorted(merged.values(), key=lambda standing: -standing.tally.net_tenths)
        if standing.number in seated or standing.tally.hands
    ]
    return {"dealer": _tally(dealer), "players": players}


def _award(award: awards.Award) -> Json:
    winner, value = award.winner, chips(award.value) if award.kind == "biggest_win" else award.value
    return {
        "kind": award.kind,
        "player": winner.player,
        "name": winner.name,
        "face": winner.shown_face,
        "value": value,
    }


def _tally(tally: Tally) -> Json:
    return {
        "net": chips(tally.net_tenths),
        "wins": tally.wins,
        "pushes": tally.pushes,
        "losses": tally.losses,
    }


def _seat_result(seat: SeatResult) -> Json:
    shown: Json = {
        "seat": seat.seat,
        "sitting": seat.sitting,
        "player": seat.player,
        "name": seat.name,
        "bet": chips(seat.bet_tenths),
        "net": chips(seat.net_tenths),
        "insurance_net": chips(seat.insurance_net_tenths),
        "side_net": chips(seat.side_net_tenths),
        "hands": [_hand_result(settled) for settled in seat.hands],
    }
    if seat.side_bets:
        shown["side"] = _side_bets(seat.side_bets, decided=True)
    if seat.took_even_money:
        shown["even_money"] = True
    return shown


def _hand_result(settled: HandResult) -> Json:
    shown = _staked_cards(settled, settled.rank)
    shown["outcome"], shown["net"] = settled.outcome, chips(settled.net_tenths)
    return shown


def _proof(proof: ShoeProof) -> Json:
    return {
        "scheme": proof.scheme,
        "commitment": proof.commitment,
        "decks": proof.decks,
        "entropy": proof.entropy,
        "seed": proof.seed,
    }


def _person(person: Person) -> Json:
    return {"player": person.player, "name": person.name}
