"""When the strategy plays a seat: always for a bot, and after a timeout for a player who asked."""

from tables.engine import commands, contest, contest_bots, decisions, legality
from tables.engine.change import Change
from tables.engine.money import tenths
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.situation import Action, Situation
from tables.engine.state import Seat, Table

THINKING_MS = 900
BETTING_MS = 250
PAUSE_BETWEEN_BOT_ROUNDS_MS = 4000
BETS_PER_STACK = 100
ROUNDS_BEFORE_BOTS_REST = 20
FREE_ACTIONS = ("hit", "stand", "surrender", "decline")


def due_ms(table: Table, seat: Seat) -> int | None:
    """When the seat's next automatic move is due, if it has one."""
    if table.setup.paused_by or not (seat.bot or seat.autoplaying):
        return None
    if seat.prompt is not None:
        return (seat.asked_ms or table.shown_ms) + THINKING_MS
    if not seat.bot or table.phase != "betting" or seat.bet_tenths or table.setup.rounds_left == 0:
        return None
    if table.setup.contest:
        return None if contest.is_out(table, seat) else table.shown_ms + BETTING_MS
    if not table.has_viewers:
        return None
    # A bot's bet starts the timer, so it leaves the first bet to a person if there is one.
    if table.seats_in_round():
        return table.shown_ms + BETTING_MS
    if table.setup.opening == "gathering" or bots_rest(table) or not _only_bots_play(table):
        return None
    return table.shown_ms + PAUSE_BETWEEN_BOT_ROUNDS_MS


def bots_rest(table: Table) -> bool:
    """Or a TV left on would fill the history for ever. Once the end has been called, they play to it."""
    return (
        table.rounds_of_bots >= ROUNDS_BEFORE_BOTS_REST
        and table.setup.rounds_left is None
        and not table.seats_in_round()
        and any(seat.bot for seat in table.seats)
        and _only_bots_play(table)
    )


def _only_bots_play(table: Table) -> bool:
    return all(seat.bot or seat.away for seat in table.seats)


def due_seats(table: Table, now_ms: int) -> list[Seat]:
    return [seat for seat in table.seats if (due := due_ms(table, seat)) is not None and due <= now_ms]


def bot_wager(table: Table, seat: Seat) -> commands.Bet | commands.TopUp:
    if table.setup.contest:
        return commands.Bet(seat=seat.number, round=table.round, amount=contest_bots.bet_of(table, seat))
    rules = table.rules
    amount = min(max(rules.starting_stack // BETS_PER_STACK, rules.min_bet), rules.max_bet)
    if seat.stack_tenths < tenths(amount):
        return commands.TopUp(seat=seat.number)
    return commands.Bet(seat=seat.number, round=table.round, amount=amount)


def situation(table: Table, seat: Seat) -> Situation:
    return legality.situation(table, seat, _choices(table, seat))


def set_autoplay(change: Change, command: commands.SetAutoplay) -> None:
    seat = legality.own_seat(change.table, change.player, command.seat)
    seat.autoplay = command.enabled
    seat.autoplaying &= command.enabled


def auto_act(change: Change, command: commands.AutoAct) -> None:
    seat = legality.require_prompt(change.table.seat(command.seat), command.prompt)
    legality.require_running(change.table)
    if not seat.autoplaying or command.action not in _choices(change.table, seat):
        raise Refusal("not_allowed", gettext_noop("You can't do that with this hand."))
    decisions.decide(change, seat, command.action, "autoplay")


def _choices(table: Table, seat: Seat) -> tuple[Action, ...]:
    """The strategy never stakes more of a person's chips."""
    return tuple(action for action in legality.actions(table, seat) if seat.bot or action in FREE_ACTIONS)
