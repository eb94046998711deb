"""How long a browser takes to show each event.

These numbers are written only here. The server starts a timer only after this much time, so that watching
the cards does not use up a player's time to think. The table page is given `PACE` as JSON, and plays the
events at that speed (static/js/table/pace.js).
"""

from collections.abc import Iterable

from msgspec import Struct

from tables.engine import events
from tables.engine.events import Event
from tables.engine.options import Turns


class Pace(Struct, frozen=True, kw_only=True):
    sit_ms: int = 300
    bet_ms: int = 100
    card_ms: int = 130
    # With turns together, a player's card or split delays the next event only this long.
    quick_card_ms: int = 30
    split_ms: int = 300
    peek_ms: int = 500
    reveal_ms: int = 600
    dealer_draw_ms: int = 600
    results_ms: int = 1500
    # After the last round's results, until the podium.
    finale_ms: int = 2500
    # The most that a timer waits for one command's events. A page that is further behind skips ahead.
    longest_ms: int = 8000
    # The time left to a player on whom the clock is called, at a table without timers.
    called_clock_ms: int = 20_000


PACE = Pace()

# An event that is not listed takes no time.
_DURATIONS_MS: dict[type[Event], int] = {
    events.Sat: PACE.sit_ms,
    events.BetChanged: PACE.bet_ms,
    events.CardDealt: PACE.card_ms,
    events.DealerCardDealt: PACE.card_ms,
    events.HandSplit: PACE.split_ms,
    events.DealerPeeked: PACE.peek_ms,
    events.HoleCardRevealed: PACE.reveal_ms,
    events.DealerDrew: PACE.dealer_draw_ms,
    events.RoundSettled: PACE.results_ms,
}
_DURATIONS_BY_TURNS: dict[Turns, dict[type[Event], int]] = {
    "in_order": _DURATIONS_MS,
    "together": _DURATIONS_MS | {events.CardDealt: PACE.quick_card_ms, events.HandSplit: PACE.quick_card_ms},
}


def animation_ms(happened: Iterable[Event], turns: Turns) -> int:
    """The time to allow for showing these events one after another."""
    durations_ms = _DURATIONS_BY_TURNS[turns]
    return min(sum(durations_ms.get(type(event), 0) for event in happened), PACE.longest_ms)
