"""What a seat does between rounds."""

from tables.engine import commands, events, legality
from tables.engine.change import Change
from tables.engine.money import tenths
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.side_bets import KINDS, SideBet
from tables.engine.state import Seat, Table


def bet(change: Change, command: commands.Bet) -> None:
    table, rules = change.table, change.table.rules
    seat = legality.own_seat(table, change.player, command.seat)
    legality.require_bets_open(table, command.round)
    legality.require_running(table)
    if not rules.min_bet <= command.amount <= rules.max_bet or command.amount % 1:
        template = gettext_noop("A bet is a whole number from %(low)s to %(high)s.")
        raise Refusal("bad_amount", template, low=f"{rules.min_bet:,}", high=f"{rules.max_bet:,}")
    amount_tenths = tenths(int(command.amount))
    side_bets = _side_bets(table, command)
    if amount_tenths + sum(each.stake_tenths for each in side_bets) > seat.whole_stack_tenths:
        raise Refusal("not_enough_chips", gettext_noop("You don't have that many chips."))

    seat.return_stakes()
    seat.bet_tenths, seat.side_bets = amount_tenths, side_bets
    seat.stack_tenths -= seat.staked_tenths
    seat.entropy = command.entropy
    table.shoe.took_bets = True
    change.set_away(seat, False)
    if table.bets_are_sealed:
        change.emit(events.BetSealed(seat.number, seat.name))
    else:
        change.emit(events.BetChanged(seat.number, seat.name, amount_tenths, side_bets))


def _side_bets(table: Table, command: commands.Bet) -> tuple[SideBet, ...]:
    if command.side is None:
        return ()
    amounts = {kind: amount for kind in KINDS if (amount := getattr(command.side, kind))}
    if amounts and not table.rules.side_bets:
        raise Refusal("not_allowed", gettext_noop("This table has no side bets."))
    if any(not 0 <= amount <= command.amount or amount % 1 for amount in amounts.values()):
        raise Refusal("bad_amount", gettext_noop("A side bet is a whole number, and no larger than the bet."))
    return tuple(SideBet(kind, tenths(int(amount))) for kind, amount in amounts.items())


def clear_bet(change: Change, command: commands.ClearBet) -> None:
    seat = legality.own_seat(change.table, change.player, command.seat)
    legality.require_bets_open(change.table, command.round)
    withdraw_bet(change, seat)


def withdraw_bet(change: Change, seat: Seat) -> None:
    """Take a seat's bet back.

    If it was the last person's, take the bots' back too, or they would keep the timer running.
    """
    betting = change.table.seats_in_round()
    is_last_person = [each for each in betting if not each.bot] == [seat]
    for each in betting if is_last_person and not change.table.setup.contest else [seat]:
        take_bet_back(change, each)


def take_bet_back(change: Change, seat: Seat) -> None:
    if seat.bet_tenths and not seat.hands:
        seat.return_stakes()
        change.emit(events.BetChanged(seat.number, seat.name, amount_tenths=0))


def top_up(change: Change, command: commands.TopUp) -> None:
    table = change.table
    seat = legality.own_seat(table, change.player, command.seat)
    amount_tenths = legality.top_up_tenths(table, seat)
    if not amount_tenths:
        template = gettext_noop("You can top up between rounds, when you have less than the starting stack.")
        raise Refusal("not_allowed", template)
    change.move_chips(seat, "top_up", amount_tenths)
    table.standing_of(seat).buy_ins += 1
    change.emit(events.ToppedUp(seat.number, seat.name, amount_tenths))


def sit_out(change: Change, command: commands.SitOut) -> None:
    seat = legality.own_seat(change.table, change.player, command.seat)
    withdraw_bet(change, seat)
    change.set_away(seat, True)
    seat.sitting_out = not change.table.setup.contest


def sit_in(change: Change, command: commands.SitIn) -> None:
    seat = legality.own_seat(change.table, change.player, command.seat)
    seat.autoplaying = False
    if seat.away:
        excuse_if_late(change.table, seat)
    change.set_away(seat, False)


def excuse_if_late(table: Table, seat: Seat) -> None:
    """Someone who arrives while the betting timer runs is not marked away for missing it."""
    if table.deadline_ms is not None and not table.setup.contest:
        seat.excused_round = table.round
