"""The allow-list of what leaves the server. docs/protocol.md describes each field."""

from msgspec import structs

from tables.engine import legality, names
from tables.engine.cards import Card, total
from tables.engine.change import Json
from tables.engine.hands import Hand, Rank, rank_of
from tables.engine.money import chips
from tables.engine.records import RetiredShoe, RoundRecord
from tables.engine.results import HandResult, Result, SeatResult, ShoeProof, Tally
from tables.engine.rules import Rules
from tables.engine.state import Person, Seat, Standing, Table


def table_frame(table: Table, events: list[Json], now_ms: int) -> Json:
    setup, connected = table.setup, table.connected()
    return {
        "type": "table",
        "version": table.version,
        "round": table.round,
        "phase": table.phase,
        "now": now_ms,
        "deadline": table.deadline_ms,
        "commitment": table.shoe.commitment,
        "cards_left": table.shoe.cards_left,
        "name": setup.name,
        "host": setup.host,
        "listed": setup.listed,
        "locked": setup.locked,
        "closed": setup.closed,
        "paused_by": setup.paused_by,
        "watchers": sorted(connected.difference(seat.player for seat in table.seats)),
        "muted": setup.muted,
        "barred": [_person(person) for person in setup.barred],
        "dealer": dealer_with_hole_hidden(table.deal.dealer_cards),
        "seats": [_seat(table, seat, seat.player in connected) for seat in table.seats],
        "standings": _standings(table),
        "result": result(table.result) if table.result else None,
        "voided": {"round": table.voided.round, "reason": table.voided.reason} if table.voided else None,
        "events": events,
    }


def rules(options: Rules) -> Json:
    return structs.asdict(options)


def dealer_with_hole_hidden(cards: list[Card]) -> Json:
    points, soft = total(cards[1:])
    return {"cards": [None, *cards[1:]] if cards else [], "total": points, "soft": soft}


def ranked_cards(cards: list[Card], rank: Rank) -> Json:
    points, soft = total(cards)
    return {"cards": list(cards), "total": points, "soft": soft, "rank": rank}


def hand(held: Hand, options: Rules) -> Json:
    shown = ranked_cards(held.cards, rank_of(held, options))
    return shown | {"stake": chips(held.stake_tenths), "doubled": held.doubled}


def result(settled: Result) -> Json:
    dealer = ranked_cards(settled.dealer_cards, settled.dealer_rank) | _tally(settled.add_to_dealer(Tally()))
    return {
        "round": settled.round,
        "settled_at": settled.settled_ms,
        "cards": settled.cards,
        "dealer": dealer,
        "seats": [_seat_result(seat) for seat in settled.seats],
        "shoe": _proof(settled.shoe)
        | {"offset": settled.shoe_offset, "practice_cards": settled.practice_cards},
    }


def recorded_round(record: RoundRecord) -> Json:
    decisions = [
        {"seat": decision.seat, "hand": decision.hand, "action": decision.action, "by": decision.by}
        for decision in record.decisions
    ]
    return result(record.result) | {"rules": rules(record.rules), "decisions": decisions}


def retired_shoe(shoe: RetiredShoe) -> Json:
    return _proof(shoe.proof) | {"round": shoe.round}


def _seat(table: Table, seat: Seat, connected: bool) -> Json:
    return {
        "seat": seat.number,
        "player": seat.player,
        "name": seat.name,
        "stack": chips(seat.stack_tenths),
        "bet": chips(seat.bet_tenths),
        "last_bet": chips(seat.last_bet_tenths),
        "insurance": chips(seat.insurance_tenths),
        "away": seat.away,
        "connected": connected or seat.bot,
        "bot": seat.bot,
        "leaving": seat.leaving is not None,
        "autoplay": seat.autoplay,
        "can_top_up": legality.top_up_tenths(table, seat) > 0,
        "reserved_for": _person(seat.reserved_for) if seat.reserved_for else None,
        "prompt": seat.prompt,
        "hand": None if seat.prompt is None else seat.hand_index,
        "deadline": seat.deadline_ms,
        "actions": legality.actions(table, seat),
        "hands": [hand(held, table.rules) for held in seat.hands],
    }


def _standings(table: Table) -> Json:
    seated = {seat.standing for seat in table.seats}
    # Seats that moved between browsers can leave one player with two lines under one name.
    lines: dict[tuple[str, str], Standing] = {}
    for line in sorted(table.standings, key=lambda line: line.number in seated):
        key = line.player, names.fold(line.name)
        lines[key] = line.including(lines[key]) if key in lines else line
    players = [
        {
            "player": line.player,
            "name": line.name,
            "bot": line.bot,
            "seated": line.number in seated,
            "buy_ins": line.buy_ins,
            **_tally(line.tally),
        }
        for line in sorted(lines.values(), key=lambda line: -line.tally.net_tenths)
        if line.number in seated or line.tally.hands
    ]
    return {"dealer": _tally(table.dealer_tally), "players": players}


def _tally(tally: Tally) -> Json:
    return {
        "net": chips(tally.net_tenths),
        "wins": tally.wins,
        "pushes": tally.pushes,
        "losses": tally.losses,
    }


def _seat_result(seat: SeatResult) -> Json:
    return {
        "seat": seat.seat,
        "player": seat.player,
        "name": seat.name,
        "bet": chips(seat.bet_tenths),
        "net": chips(seat.net_tenths),
        "insurance_net": chips(seat.insurance_net_tenths),
        "hands": [_hand_result(settled) for settled in seat.hands],
    }


def _hand_result(settled: HandResult) -> Json:
    return ranked_cards(settled.cards, settled.rank) | {
        "stake": chips(settled.stake_tenths),
        "doubled": settled.doubled,
        "outcome": settled.outcome,
        "net": chips(settled.net_tenths),
    }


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
