"""Taking a seat and giving it up."""

from tables.engine import betting, commands, events, faces, legality, names, ownership
from tables.engine.change import Change
from tables.engine.money import tenths
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.state import LeaveReason, Person, Seat, Standing, Table

MAX_STANDINGS = 50
REMOVALS_KEPT = 14
BOT_NAMES = ("Clover", "Domino", "Pepper", "Ziggy", "Maple", "Nova", "Pixel", "Olive")


def sit(change: Change, command: commands.Sit) -> None:
    table = change.table
    require_welcome(table, change.player)
    _require_seat_exists(table, command.seat)
    person = Person(player=change.player, name=names.player_name(command.name), face=command.face)
    claim_name(table, person.name, change.player)
    if not has_room(table):
        raise _no_room(command.seat)
    seat = take_seat(change, person, command.seat)
    change.reply["seat"] = seat.number
    if seat.reserved_for:
        change.reply["waiting"] = True


def take_seat(change: Change, person: Person, wanted: int | None) -> Seat:
    """A free seat, or else a bot's. If the bot has a hand, the seat is only reserved until the round ends."""
    table = change.table
    table.guests = [guest for guest in table.guests if guest.player != person.player]
    number = _free_seat(table, wanted)
    if number is None:
        bot = _yielding_bot(table, wanted)
        if bot.hands:
            bot.reserved_for = person
            return bot
        number = bot.number
        cash_out(change, bot, "replaced")
    return buy_in(change, number, person)


def has_room(table: Table) -> bool:
    return count_people(table) < _seat_count(table)


def claim_name(table: Table, name: str, player: str, renaming: Seat | None = None) -> None:
    """Refuses a name that is in use. A watcher who has gone, and is not queued, loses theirs."""
    connected = table.connected()
    rivals = [
        guest for guest in table.guests if guest.player != player and names.look_alike(name, guest.name)
    ]
    if _is_name_in_use(table, name, renaming) or any(
        each.queued or each.player in connected for each in rivals
    ):
        raise Refusal("name_taken", gettext_noop("Someone at this table already has that name."))
    table.guests = [guest for guest in table.guests if guest not in rivals]


def set_profile(change: Change, command: commands.SetProfile) -> None:
    """The seat keeps its standing, so its results so far go with the new name."""
    table = change.table
    seat = legality.own_seat(table, change.player, command.seat)
    standing = table.standing_of(seat)
    name = seat.name if command.name is None else names.player_name(command.name)
    if name != seat.name:
        legality.require_voice(table, change.player)
        claim_name(table, name, change.player, renaming=seat)
        change.emit(events.Renamed(seat.number, name, previous=seat.name))
    standing.face = command.face or standing.shown_face
    seat.name = standing.name = name


def add_bot(change: Change, command: commands.AddBot | commands.ReturnBot) -> None:
    table = change.table
    _require_seat_exists(table, command.seat)
    number = _free_seat(table, command.seat)
    if number is None:
        raise _no_room(command.seat)
    wanted = [command.name] if isinstance(command, commands.ReturnBot) else []
    name = next((name for name in (*wanted, *BOT_NAMES) if not _is_name_in_use(table, name)), None)
    if name is None:
        raise Refusal("name_taken", gettext_noop("Every bot's name is taken at this table."))
    buy_in(change, number, Person(player=f"bot-{name.lower()}", name=name), bot=True)
    table.rounds_of_bots = 0
    change.reply["seat"] = number


def leave(change: Change, command: commands.Leave) -> None:
    seat = change.table.seat(command.seat)
    if seat and seat.reserved_for and seat.reserved_for.player == change.player:
        seat.reserved_for = None
    else:
        depart(change, legality.own_seat(change.table, change.player, command.seat), "left")


def depart(change: Change, seat: Seat, reason: LeaveReason) -> None:
    """Free the seat now, or once its hands are settled."""
    if seat.hands:
        seat.leaving = seat.leaving or reason
    else:
        betting.withdraw_bet(change, seat)
        cash_out(change, seat, reason)


def release_seats(change: Change) -> None:
    """Between rounds: free the seats that were only waiting for the round to end."""
    for seat in list(change.table.seats):
        if seat.leaving or seat.reserved_for:
            cash_out(change, seat, seat.leaving or "replaced")


def fit_to_seat_count(change: Change) -> None:
    """After the rules lose seats: bots leave if there are too few, and players move down to free ones."""
    table = change.table
    bots = [seat for seat in table.seats if seat.bot]
    while len(table.seats) > table.rules.seats:
        cash_out(change, bots.pop(), "replaced")
    for seat in table.seats:
        if seat.number >= table.rules.seats:
            previous = seat.number
            seat.number = max(number for number in range(table.rules.seats) if table.seat(number) is None)
            change.emit(events.SeatChanged(seat.number, seat.name, previous))
    table.seats.sort(key=lambda seat: seat.number)


def count_people(table: Table) -> int:
    """The people who are seated, or who will get a bot's seat after the round."""
    return sum(not seat.bot or seat.reserved_for is not None for seat in table.seats)


def cash_out(change: Change, seat: Seat, reason: LeaveReason) -> None:
    seat.return_stakes()
    change.move_chips(seat, "cash_out", -seat.stack_tenths)
    change.table.seats.remove(seat)
    if reason == "removed" and not seat.bot:
        change.table.removed_sittings = (*change.table.removed_sittings, seat.sitting)[-REMOVALS_KEPT:]
    change.emit(events.Left(seat.number, seat.name, seat.player, reason))
    if seat.reserved_for and not change.table.setup.closed:
        buy_in(change, seat.number, seat.reserved_for)


def seats_claimed_by(table: Table, player: str) -> int:
    return sum(person.player == player for person in _people(table))


def buy_in(change: Change, number: int, person: Person, *, bot: bool = False) -> Seat:
    table = change.table
    standing = _standing_for(change, person, bot)
    standing.buy_ins += 1
    standing.face = _face_for(table, standing, person.face)
    seat = Seat(
        number=number,
        sitting=table.new_id(),
        standing=standing.number,
        player=person.player,
        name=person.name,
        stack_tenths=0,
        bot=bot,
    )
    table.seats = sorted([*table.seats, seat], key=lambda each: each.number)
    change.move_chips(seat, "buy_in", tenths(table.rules.starting_stack))
    change.emit(events.Sat(seat.number, seat.name))
    betting.excuse_if_late(table, seat)
    if table.setup.host is None and not (bot or table.setup.contest):
        ownership.give_table(change, person.player)
    return seat


def _face_for(table: Table, standing: Standing, wanted: str | None) -> str:
    """A player keeps the face that they bring, unless someone seated has that very one."""
    others = [table.standing_of(seat).shown_face for seat in table.seats]
    face = wanted or standing.face
    return face if face and face not in others else faces.unlike(face or standing.shown_face, others)


def _standing_for(change: Change, person: Person, bot: bool) -> Standing:
    table = change.table
    for standing in table.standings:
        if standing.player == person.player and names.fold(standing.name) == names.fold(person.name):
            standing.name = person.name
            return standing
    if len(table.standings) >= MAX_STANDINGS:
        # When the standings are full, drop the departed player with the smallest result. The database still
        # has them.
        needed = {each.standing for each in table.seats} | {each.standing for each in change.movements}
        spare = (standing for standing in table.standings if standing.number not in needed)
        table.standings.remove(
            min(spare, key=lambda standing: (abs(standing.tally.net_tenths), standing.tally.hands))
        )
    standing = Standing(number=table.new_id(), player=person.player, name=person.name, bot=bot)
    table.standings.append(standing)
    return standing


def require_welcome(table: Table, player: str) -> None:
    legality.require_open(table)
    if legality.is_barred(table, player):
        raise Refusal("not_allowed", gettext_noop("You are barred from this table."))
    held = seats_claimed_by(table, player)
    staying = held - sum(bool(seat.leaving) for seat in table.seats_of(player))
    if table.setup.locked and not staying and player not in (table.setup.host, table.setup.owner):
        raise Refusal("not_allowed", gettext_noop("This table is locked."))
    if held >= table.rules.seats_per_player:
        raise Refusal("not_allowed", gettext_noop("You already have as many seats as this table allows."))


def _require_seat_exists(table: Table, number: int | None) -> None:
    if number is not None and number >= _seat_count(table):
        raise Refusal("not_allowed", gettext_noop("This table has no such seat."))


def _seat_count(table: Table) -> int:
    return min(table.rules.seats, (table.setup.next_rules or table.rules).seats)


def _people(table: Table) -> list[Seat | Person]:
    return [*table.seats, *(seat.reserved_for for seat in table.seats if seat.reserved_for)]


def _is_name_in_use(table: Table, name: str, apart_from: Seat | None = None) -> bool:
    return any(names.look_alike(name, person.name) for person in _people(table) if person is not apart_from)


def _free_seat(table: Table, wanted: int | None) -> int | None:
    candidates = range(_seat_count(table)) if wanted is None else [wanted]
    return next((number for number in candidates if table.seat(number) is None), None)


def _yielding_bot(table: Table, wanted: int | None) -> Seat:
    bots = [
        seat for seat in table.seats if seat.bot and not seat.reserved_for and wanted in (None, seat.number)
    ]
    if not bots:
        raise _no_room(wanted)
    return min(bots, key=lambda seat: bool(seat.hands))


def _no_room(wanted: int | None) -> Refusal:
    if wanted is None:
        return Refusal("table_full", gettext_noop("Every seat is taken. You can watch until one is free."))
    return Refusal("seat_taken", gettext_noop("That seat is taken."))
