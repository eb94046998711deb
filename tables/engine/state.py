"""A live table. These structs are stored: add fields only with defaults, and never change a default."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from tables.engine.cards import Card
from tables.engine.faces import default_face
from tables.engine.hands import Hand
from tables.engine.options import Turns
from tables.engine.results import Decision, Result, Tally
from tables.engine.rules import Rules
from tables.engine.shoe import Shoe
from tables.engine.side_bets import SideBet
from tables.engine.situation import Action

FORMAT = 1

Phase = Literal["betting", "insurance", "playing"]
LeaveReason = Literal["left", "removed", "absent", "replaced", "closed"]
Missed = Literal["bet", "insurance", "decision", "autoplay"]
VoidReason = Literal["operator", "closed", "idle", "recovered", "restored"]


class Person(Struct, frozen=True, kw_only=True):
    player: str
    name: str
    face: str | None = None


class Guest(Person, frozen=True, kw_only=True):
    """A watcher who has given a name."""

    queued: bool = False


class FinalSeat(Person, frozen=True, kw_only=True):
    """Who sat where when the table closed, for playing again."""

    number: int
    bot: bool
    autoplay: bool = False


class Contestant(Person, frozen=True, kw_only=True):
    entry: int  # the organiser's number for them, which stays when `player` changes
    bot: bool
    stacks_tenths: tuple[int, ...] = ()  # after each round that they played


class Contest(Struct, frozen=True, kw_only=True):
    """Makes a table one at which a fixed line-up plays a fixed number of rounds. See `contest.py`."""

    organiser: str  # a tournament's code
    rounds: int
    lineup: tuple[Contestant, ...]  # by seat
    good_places: int  # how many of the first places are worth playing for, which guides the bots' bets
    synced_version: int = 0  # of the organiser's state
    finished_ms: int | None = None

    @property
    def rounds_played(self) -> int:
        return max(len(contestant.stacks_tenths) for contestant in self.lineup)


class Setup(Struct, kw_only=True):
    """What the host or the operator has decided."""

    rules: Rules
    name: str = ""
    host: str | None = None
    practice: bool = False
    listed: bool = False
    locked: bool = False
    closed: bool = False
    paused_by: Literal["host", "operator"] | None = None
    next_rules: Rules | None = None  # an operator's change, waiting for the round to end
    muted: list[str] = []
    barred: list[Person] = []
    standing_in_for: str | None = None  # the owner, while someone else hosts because the owner is gone
    # Until the first deal at a table that gathers: first waiting for the host's Start, and then for bets.
    opening: Literal["gathering", "first_bets"] | None = None
    rounds_left: int | None = None  # once the host has called the end, the round in play included
    final_seats: tuple[FinalSeat, ...] = ()
    next_table: str | None = None  # the code of the table at which they played again
    playing_again: bool = False  # the host has gone to that table, and asked everyone to follow
    adjourned_to: str | None = None  # the code of the tournament for which the table was closed
    contest: Contest | None = None
    training: bool = False  # it was opened from the practice pages, so its page offers the count

    @property
    def owner(self) -> str | None:
        """Whoever created the table, or was given it."""
        return self.standing_in_for or self.host


class Feats(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the evening's awards are decided on."""

    best_round_tenths: int = 0
    blackjacks: int = 0
    charlies: int = 0
    busts: int = 0
    streak: int = 0  # rounds won since the last one lost
    longest_streak: int = 0


class Standing(Struct, kw_only=True):
    """One player under one name, over all their sittings."""

    number: int
    player: str
    name: str
    bot: bool
    buy_ins: int = 0
    tally: Tally = field(default_factory=Tally)
    face: str | None = None  # None if the standing is older than faces
    feats: Feats = Feats()
    first_player: str | None = None  # whose it was before a move link first gave it to another player

    @property
    def shown_face(self) -> str:
        return self.face or default_face(self.player, self.name, bot=self.bot)

    def including(self, other: "Standing") -> "Standing":
        sums = map(sum, zip(astuple(self.tally), astuple(other.tally), strict=True))
        tally = Tally(**dict(zip(Tally.__struct_fields__, sums, strict=True)))
        return replace(self, buy_ins=self.buy_ins + other.buy_ins, tally=tally)


class Seat(Struct, kw_only=True, omit_defaults=True):
    number: int
    sitting: int
    standing: int
    player: str
    name: str
    stack_tenths: int
    bot: bool = False
    autoplay: bool = False
    away: bool = False
    sitting_out: bool = False  # it is away by choice, so playing out a hand does not bring it back
    absent_since_ms: int | None = None
    leaving: LeaveReason | None = None
    reserved_for: Person | None = None
    timed_out: Missed | None = None  # what the seat missed, if that is why it is away
    # It arrived while this round's betting timer was running, so missing that is no fault.
    excused_round: int = 0
    # These tell a browser what happened while it was disconnected.
    last_bet_tenths: int = 0
    last_round: int | None = None  # the last that the seat was dealt into
    last_net_tenths: int | None = None  # its profit in that round, once that has settled
    answered_prompt: int | None = None  # the last that the player answered, and not a timer or the host
    answer: Action | None = None  # to that prompt
    host_answered_prompt: int | None = None  # the last that the host answered for the player
    # The rest is about the current round.
    bet_tenths: int = 0
    side_bets: tuple[SideBet, ...] = ()
    entropy: str | None = None
    insurance_tenths: int = 0
    hands: list[Hand] = []
    prompt: int | None = None
    hand_index: int = 0
    deadline_ms: int | None = None
    asked_ms: int | None = None  # when browsers showed the prompt
    # The other face-up cards then, if friends can draw meanwhile.
    others_at_prompt: tuple[Card, ...] | None = None
    autoplaying: bool = False
    clock_called: bool = False
    extensions: int = 0  # how often an outage has put off this prompt's deadline

    @property
    def staked_tenths(self) -> int:
        in_hands = sum(hand.stake_tenths for hand in self.hands)
        return (in_hands or self.bet_tenths) + self.insurance_tenths + self.side_tenths

    @property
    def side_tenths(self) -> int:
        return sum(bet.stake_tenths for bet in self.side_bets) if self.side_bets else 0

    @property
    def whole_stack_tenths(self) -> int:
        """With its stakes. Unlike `stack_tenths`, this gives away nothing of a sealed bet."""
        return self.stack_tenths + self.staked_tenths

    def clear_round(self) -> None:
        self.bet_tenths = self.insurance_tenths = self.hand_index = 0
        self.entropy, self.side_bets = None, ()
        self.close_prompt()
        self.hands = []
        self.autoplaying = False

    def close_prompt(self) -> None:
        self.prompt = self.deadline_ms = self.asked_ms = self.others_at_prompt = None
        self.clock_called, self.extensions = False, 0

    def return_stakes(self) -> None:
        self.stack_tenths += self.staked_tenths
        self.clear_round()


def owner_name(setup: Setup, seats: list[Seat], standings: list[Standing]) -> str:
    """For the table's title: the owner's first name here, of those still seated if any are."""
    theirs = [standing.name for standing in standings if standing.player == setup.owner]
    people: list[Seat | FinalSeat] = [*seats, *setup.final_seats]
    seated = {person.name for person in people if person.player == setup.owner}
    return next((name for name in theirs if name in seated), theirs[0] if theirs else "")


class Deal(Struct, kw_only=True):
    """The round being played, apart from the seats' hands."""

    dealer_cards: list[Card] = []  # in the order dealt, so a hole card comes first
    cards: list[Card] = []
    practice_cards: int = 0
    shoe_offset: int = 0
    decisions: list[Decision] = []
    order: tuple[int, ...] = ()  # if not empty, the seats play one at a time in this order


class Voided(Struct, frozen=True, kw_only=True):
    round: int
    reason: VoidReason


class Table(Struct, kw_only=True):
    format: int = FORMAT
    code: str
    version: int
    last_id: int  # prompts, sittings and standings are numbered from one counter
    setup: Setup
    shoe: Shoe
    practice_cards: list[Card] = []
    round: int = 1
    phase: Phase = "betting"
    deal: Deal = field(default_factory=Deal)
    seats: list[Seat] = []  # occupied ones, in order
    standings: list[Standing] = []
    guests: list[Guest] = []  # those who are queued are in the order of the queue
    dealer_tally: Tally = field(default_factory=Tally)
    result: Result | None = None
    voided: Voided | None = None
    removed_sittings: tuple[int, ...] = ()  # the latest, so that a browser that was offline can be told
    sockets: dict[str, dict[str, int]] = {}  # by worker, then by player
    screens: dict[str, dict[str, int]] = {}  # the same for TV views, which do not make their player present
    deadline_ms: int | None = None
    clock_called: bool = False  # on the bets
    resume_ms: int | None = None  # when a host's pause ends, because the clock was called on it
    extensions: int = 0  # how often an outage has put off one of those two
    changed_ms: int = 0
    rounds_of_bots: int = 0  # in a row, with no person's bet
    shown_ms: int = 0  # when browsers will have finished animating
    host_gone_since_ms: int | None = None
    empty_since_ms: int | None = None
    resting: bool = False  # safely in the database, so free to leave Redis

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def turns(self) -> Turns:
        return "in_order" if self.deal.order else self.setup.rules.turns

    @property
    def up_card(self) -> Card:
        return self.deal.dealer_cards[1 if self.rules.hole_card else 0]

    @property
    def bets_are_sealed(self) -> bool:
        return self.setup.contest is not None and self.phase == "betting"

    def copy(self) -> "Table":
        """A copy that can be changed without changing this table.

        Written by hand because every command makes one, and `deepcopy` is far slower. Only `result` is
        shared, since it is replaced whole and never edited. tests/engine/test_copy.py fails if a list, dict
        or unfrozen struct is added to the table, at any depth, and is not copied here.
        """
        return replace(
            self,
            setup=replace(self.setup, muted=self.setup.muted[:], barred=self.setup.barred[:]),
            shoe=replace(
                self.shoe,
                entropy=self.shoe.entropy[:],
                order=self.shoe.order[:],
                dealt_this_round=self.shoe.dealt_this_round[:],
            ),
            practice_cards=self.practice_cards[:],
            deal=replace(
                self.deal,
                dealer_cards=self.deal.dealer_cards[:],
                cards=self.deal.cards[:],
                decisions=self.deal.decisions[:],
            ),
            seats=[
                replace(seat, hands=[replace(hand, cards=hand.cards[:]) for hand in seat.hands])
                for seat in self.seats
            ],
            standings=[replace(standing, tally=replace(standing.tally)) for standing in self.standings],
            guests=self.guests[:],
            dealer_tally=replace(self.dealer_tally),
            sockets={worker: dict(players) for worker, players in self.sockets.items()},
            screens={worker: dict(players) for worker, players in self.screens.items()},
        )

    def seat(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seats_of(self, player: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.player == player]

    def seats_in_round(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bet_tenths]

    def standing_of(self, seat: Seat) -> Standing:
        return next(standing for standing in self.standings if standing.number == seat.standing)

    def connected(self) -> set[str]:
        return {player for players in self.sockets.values() for player in players}

    def showing_on_tv(self) -> set[str]:
        return {player for players in self.screens.values() for player in players}

    @property
    def has_viewers(self) -> bool:
        return bool(self.sockets or self.screens)

    def name_of(self, player: str) -> str | None:
        people: list[Seat | Guest] = [*self.seats, *self.guests]
        return next((person.name for person in people if person.player == player), None)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id
