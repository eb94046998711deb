"""The three hands behind "New to blackjack?". The engine plays them, and the page shows each position."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from tables.engine import checkpoints, commands, transitions, view
from tables.engine.change import Json
from tables.engine.rules import PRESETS
from tables.engine.shoe import SEED_BYTES
from tables.engine.situation import Action
from tables.engine.state import Table

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_LEARNER = "learner"


class Question(NamedTuple):
    text: "StrOrPromise"
    answer: Action
    if_wrong: "StrOrPromise"


class Lesson(NamedTuple):
    cards: (
        str  # in dealing order: the learner's, the hole card, the learner's, the up card, and then the draws
    )
    questions: tuple[Question, ...]
    ending: "StrOrPromise"


_TOO_HIGH = _("One more card would very likely take you over 21, and that loses at once. Try Stand.")
_TOO_LOW = _("The dealer always finishes on 17 or more, so this would usually lose. Try Hit.")
LESSONS = (
    Lesson(
        "KS TD QH 7C",
        (
            Question(
                _(
                    "Get closer to 21 than the dealer, without going over. "
                    "Picture cards count 10, so you have 20. Stand to keep it."
                ),
                "stand",
                _TOO_HIGH,
            ),
        ),
        _("The dealer turns the hidden card over and has 17. Your 20 is closer to 21, so you win."),
    ),
    Lesson(
        "3D 8S 5C TH KH",
        (
            Question(
                _("You have only 8, and no card can take that over 21. Hit to take another."), "hit", _TOO_LOW
            ),
            Question(_("Now you have 18. Hit or stand?"), "stand", _TOO_HIGH),
        ),
        _("You both have 18. A tie is called a push, and your bet comes back."),
    ),
    Lesson(
        "AH TC 6S 9D 8C 5H",
        (
            Question(
                _(
                    "An ace counts as 1 or 11, whichever is better. "
                    "That is why this hand reads 7 / 17. It cannot go over, so hit."
                ),
                "hit",
                _("The dealer’s 9 will usually beat 17, and one more card is safe. Try Hit."),
            ),
            Question(
                _("With an 11 you would be over 21, so your ace now counts as 1. You have 15."),
                "hit",
                _TOO_LOW,
            ),
            Question(_("That makes 20. Hit or stand?"), "stand", _TOO_HIGH),
        ),
        _("Your 20 beats the dealer’s 19. That is all you need to know to sit down."),
    ),
)


def steps() -> list[Json]:
    """Each position with its words. A step with no `answer` ends its hand."""
    shown = []
    for number, lesson in enumerate(LESSONS, start=1):
        words = [question._asdict() for question in lesson.questions] + [{"text": lesson.ending}]
        positions = _positions(lesson.cards, tuple(question.answer for question in lesson.questions))
        shown += [
            {"lesson": number, **position, **said} for position, said in zip(positions, words, strict=True)
        ]
    return shown


@cache
def _positions(cards: str, answers: tuple[Action, ...]) -> list[Json]:
    def seed() -> bytes:
        return bytes(SEED_BYTES)

    def after(table: Table, command: commands.Command) -> Table:
        return transitions.apply(table, command, _LEARNER, 0, seed).table

    checkpoint = checkpoints.first_checkpoint(rules=PRESETS["simple"], cards=cards.split())
    table = after(transitions.wake("", checkpoint, 0, 0, seed).table, commands.Sit(_LEARNER))
    tables = [after(table, commands.Bet(seat=0, round=table.round, amount=1))]
    for action in answers:
        tables.append(after(tables[-1], commands.Act(0, tables[-1].seats[0].prompt or 0, action)))
    frames = [view.table_frame(each, [], 0) for each in tables]
    felts = [frame["result"] or frame for frame in frames]
    return [{"dealer": felt["dealer"], "hand": felt["seats"][0]["hands"][0]} for felt in felts]
