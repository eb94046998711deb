"""Every option of a table, described once.

The checks on API input, the host's and the admin's forms, the list on the rules page and the coach's cache
key are all made from these descriptions. `option_types.py` explains the parts of a description, and
docs/architecture.md has the steps for adding one.
"""

from typing import Annotated, Literal, get_type_hints

from msgspec import Struct

from tables.engine.option_types import (
    Affects,
    Chips,
    Choice,
    Count,
    Option,
    Percent,
    Requirement,
    Switch,
    Timer,
)
from tables.engine.refusal import gettext_noop as _

MAX_SEATS = 7
MAX_HANDS = 4
MAX_BET = 1_000_000
MAX_STARTING_STACK = 1_000_000_000

Turns = Literal["in_order", "together"]
Odds = Literal["1:1", "6:5", "3:2", "2:1", "3:1"]

STAKES = _("Stakes and seats")
PACE = _("Pace")
CARDS = _("Cards and dealer")
MOVES = _("Moves")
BONUSES = _("Bonus hands")

FEWEST_DECKS_FOR_SIDE_BETS = 4
SPLITTING_IS_ON = {"max_hands": range(2, MAX_HANDS + 1)}


class Rules(Struct, frozen=True, kw_only=True):
    """The defaults are the `house` preset. Forms show the options in this order.

    Stored tables and rounds use these names, and take the default for an option that they lack. So a name
    never changes, and a new option's default must be the way that tables played without it.
    """

    min_bet: Annotated[int, Chips(_("Minimum bet"), STAKES, Affects.BETS, low=1, high=MAX_BET)] = 1
    max_bet: Annotated[
        int,
        Chips(
            _("Maximum bet"),
            STAKES,
            Affects.BETS,
            low=1,
            high=MAX_BET,
            requires=Requirement(
                lambda rules: rules.max_bet >= rules.min_bet,
                _("The maximum bet cannot be below the minimum bet."),
            ),
        ),
    ] = MAX_BET
    starting_stack: Annotated[
        int,
        Chips(
            _("Starting stack"),
            STAKES,
            Affects.BETS,
            low=1,
            high=MAX_STARTING_STACK,
            help_text=_("For sitting down and topping up. Those already seated keep their chips."),
            requires=Requirement(
                lambda rules: rules.starting_stack >= rules.min_bet,
                _("The starting stack must cover the minimum bet."),
            ),
        ),
    ] = 1_000_000
    seats: Annotated[int, Count(_("Seats"), STAKES, Affects.BETS, low=1, high=MAX_SEATS)] = MAX_SEATS
    seats_per_player: Annotated[
        int,
        Count(
            _("Seats per device"),
            STAKES,
            Affects.COMFORT,
            low=1,
            high=MAX_SEATS,
            help_text=_("For friends who share a screen."),
        ),
    ] = MAX_SEATS

    turns: Annotated[
        Turns,
        Choice(
            _("Turns"),
            PACE,
            Affects.COMFORT,
            choices={"together": _("Everyone at once"), "in_order": _("One at a time")},
        ),
    ] = "in_order"
    bet_seconds: Annotated[
        int,
        Timer(
            _("Seconds to bet"), PACE, Affects.COMFORT, low=3, high=300, help_text=_("0 turns the timer off.")
        ),
    ] = 20
    turn_seconds: Annotated[
        int,
        Timer(
            _("Seconds per decision"),
            PACE,
            Affects.COMFORT,
            low=3,
            high=300,
            help_text=_("0 turns the timer off."),
        ),
    ] = 30
    hints: Annotated[
        bool,
        Switch(
            _("Allow hints"),
            PACE,
            Affects.COMFORT,
            help_text=_("Players may ask the coach for the best move."),
        ),
    ] = True

    decks: Annotated[int, Count(_("Decks"), CARDS, Affects.ODDS, low=1, high=8)] = 1
    blackjack_pays: Annotated[
        Odds, Choice(_("Blackjack pays"), CARDS, Affects.ODDS, choices=("1:1", "6:5", "3:2"))
    ] = "3:2"
    # Not ODDS, because the coach works the edge out for a full shoe.
    penetration: Annotated[
        int,
        Percent(
            _("Percent dealt before a shuffle"),
            CARDS,
            Affects.GAME,
            low=0,
            high=85,
            help_text=_("0 shuffles every round."),
        ),
    ] = 0
    dealer_hits_soft_17: Annotated[
        bool,
        Switch(_("Dealer hits soft 17"), CARDS, Affects.ODDS, help_text=_("A soft 17 counts an ace as 11.")),
    ] = True
    hole_card: Annotated[
        bool,
        Switch(
            _("Dealer takes a hole card"),
            CARDS,
            Affects.ODDS,
            help_text=_("Without one, the dealer’s second card comes after everyone has played."),
        ),
    ] = True
    original_bets_only: Annotated[
        bool,
        Switch(
            _("A dealer’s blackjack takes original bets only"),
            CARDS,
            Affects.ODDS,
            help_text=_("Otherwise it takes doubles and splits too."),
            only_when={"hole_card": [False]},
        ),
    ] = False

    max_hands: Annotated[
        int,
        Count(
            _("Most hands after splitting"),
            MOVES,
            Affects.ODDS,
            low=1,
            high=MAX_HANDS,
            help_text=_("1 turns splitting off."),
        ),
    ] = MAX_HANDS
    split_by: Annotated[
        Literal["value", "rank"],
        Choice(
            _("Pairs that split"),
            MOVES,
            Affects.ODDS,
            choices={"value": _("Same value"), "rank": _("Same rank")},
            help_text=_("K and 10 have the same value, but not the same rank."),
            only_when=SPLITTING_IS_ON,
        ),
    ] = "value"
    split_aces_one_card: Annotated[
        bool, Switch(_("Split aces get one card each"), MOVES, Affects.ODDS, only_when=SPLITTING_IS_ON)
    ] = False
    resplit_aces: Annotated[
        bool,
        Switch(
            _("Aces can be split again"),
            MOVES,
            Affects.ODDS,
            only_when={"split_aces_one_card": [True], "max_hands": range(3, MAX_HANDS + 1)},
        ),
    ] = False
    double: Annotated[
        bool,
        Switch(
            _("Allow doubling"),
            MOVES,
            Affects.ODDS,
            help_text=_("Twice the stake, for exactly one more card."),
        ),
    ] = True
    double_on: Annotated[
        Literal["any", "9-11", "10-11"],
        Choice(
            _("Hands that double"),
            MOVES,
            Affects.ODDS,
            choices={"any": _("Any two cards"), "9-11": _("Hard 9 to 11"), "10-11": _("Hard 10 or 11")},
            only_when={"double": [True]},
        ),
    ] = "any"
    double_after_split: Annotated[
        bool,
        Switch(
            _("Allow doubling after a split"),
            MOVES,
            Affects.ODDS,
            only_when={"double": [True], **SPLITTING_IS_ON},
        ),
    ] = True
    surrender: Annotated[
        bool,
        Switch(
            _("Allow surrender"), MOVES, Affects.ODDS, help_text=_("Give up the hand and keep half the bet.")
        ),
    ] = True
    surrender_against_ace: Annotated[
        bool,
        Switch(_("Allow surrender against an ace"), MOVES, Affects.ODDS, only_when={"surrender": [True]}),
    ] = True
    # Not ODDS, because perfect play from a full shoe never takes insurance.
    insurance: Annotated[
        bool,
        Switch(
            _("Offer insurance"), MOVES, Affects.GAME, help_text=_("A side bet when the dealer shows an ace.")
        ),
    ] = False
    stand_on_soft_21: Annotated[bool, Switch(_("Soft 21 stands by itself"), MOVES, Affects.ODDS)] = False

    charlie: Annotated[
        bool,
        Switch(
            _("Five- and six-card Charlies"),
            BONUSES,
            Affects.ODDS,
            help_text=_("Five cards without a bust beat any dealer total."),
        ),
    ] = True
    five_card_charlie_pays: Annotated[
        Odds,
        Choice(
            _("Five-card Charlie pays"),
            BONUSES,
            Affects.ODDS,
            choices=("1:1", "3:2", "2:1", "3:1"),
            only_when={"charlie": [True]},
        ),
    ] = "1:1"
    six_card_charlie_pays: Annotated[
        Odds,
        Choice(
            _("Six-card Charlie pays"),
            BONUSES,
            Affects.ODDS,
            choices=("1:1", "3:2", "2:1", "3:1"),
            only_when={"charlie": [True]},
        ),
    ] = "1:1"
    one_eyed_jack: Annotated[
        bool,
        Switch(
            _("One-eyed jack"),
            BONUSES,
            Affects.ODDS,
            help_text=_("A blackjack with J♠ or J♥ beats a plain one."),
        ),
    ] = True
    one_eyed_jack_pays: Annotated[
        Odds,
        Choice(
            _("One-eyed jack pays"),
            BONUSES,
            Affects.ODDS,
            choices=("3:2", "2:1", "3:1"),
            only_when={"one_eyed_jack": [True]},
        ),
    ] = "3:2"
    dealer_charlie_busts: Annotated[
        bool,
        Switch(_("Dealer busts on five cards"), BONUSES, Affects.ODDS, help_text=_("Whatever their total.")),
    ] = True
    # Not ODDS, because the deal decides them, so they change no decision.
    side_bets: Annotated[
        bool,
        Switch(
            _("Side bets: Pair and 21+3"),
            BONUSES,
            Affects.GAME,
            help_text=_("Two optional bets on the first cards. They need four decks or more."),
            requires=Requirement(
                lambda rules: not rules.side_bets or rules.decks >= FEWEST_DECKS_FOR_SIDE_BETS,
                _("Side bets need four decks or more."),
            ),
        ),
    ] = False


def _description(name: str, annotation: object) -> Option:
    for attached in getattr(annotation, "__metadata__", ()):
        if isinstance(attached, Option):
            return attached
    raise TypeError(
        f"Rules.{name} has no description. Declare it as Annotated[type, Switch(...)] or the like."
    )


OPTIONS: dict[str, Option] = {
    name: _description(name, annotation)
    for name, annotation in get_type_hints(Rules, include_extras=True).items()
}
