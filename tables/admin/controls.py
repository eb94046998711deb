"""What an operator can do to a table: one form each."""

import re
from typing import Any, ClassVar

from django import forms

from tables.admin import commanding, single_use_forms
from tables.admin.snapshots import Snapshot
from tables.amounts import parse_amount
from tables.engine import commands, names
from tables.engine.money import chips, tenths
from tables.engine.operating import MAX_REASON_CODE_POINTS
from tables.engine.refusal import Refusal
from tables.live import gateway
from tables.models import Table
from tables.protocol import explain

GONE = {"invalid_choice": "That player is no longer there."}
_AMOUNT = re.compile(r"(?P<sign>[-−–－+]?)\s*(?:(?P<whole>[0-9,]+)\.(?P<tenth>[0-9])|(?P<other>.+))")


class Control(forms.Form):
    title: ClassVar[str]
    explanation: ClassVar[str]
    permission: ClassVar[str] = "tables.change_table"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def prepare_for(self, snapshot: Snapshot) -> None:
        """Fill in the choices and initial values that depend on the table's state."""

    def carry_out(self, table: Table) -> str:
        """Applies the control and returns a sentence for the operator and the log. Raises `Refusal`."""
        raise NotImplementedError

    def _offer_choices(self, name: str, choices: dict[Any, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        # Without an empty choice, a browser would select the first player in place of one who has gone.
        field.choices = [("", "Choose a player"), *choices.items()]
        self.labels = {str(value): label for value, label in choices.items()}
        if not self.is_bound and name in self.initial and self.initial[name] not in self.labels:
            field.help_text = GONE["invalid_choice"]


class Pause(Control):
    title = "Pause"
    explanation = "Timers stop and nobody can play. Only an operator can end this pause."

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.Pause())
        return "Paused the table."


class Resume(Control):
    title = "Resume"
    explanation = "Play goes on, and every timer starts afresh."

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.Resume())
        return "Resumed the table."


class Announce(Control):
    title = "Announce"
    explanation = "Everyone at the table sees this as a notice from the operator."
    text = forms.CharField(label="Notice", widget=forms.TextInput(attrs={"class": "vTextField"}))

    def clean_text(self) -> str:
        try:
            return names.chat_message(self.cleaned_data["text"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None

    def carry_out(self, table: Table) -> str:
        if table.closed:
            raise Refusal("not_allowed", "This table is closed.")
        gateway.announce(table.code, self.cleaned_data["text"])
        return f"Announced “{self.cleaned_data['text']}”"


class Remove(Control):
    title = "Remove a player"
    explanation = (
        "They give up all their seats here, and the table if it is theirs. A hand in play stands, and is "
        "paid before they leave."
    )
    player = forms.ChoiceField(error_messages=GONE)
    bar = forms.BooleanField(label="Bar them from sitting here again", required=False)

    def prepare_for(self, snapshot: Snapshot) -> None:
        seats = snapshot.seats
        self._offer_choices(
            "player",
            {
                seat["player"]: ", ".join(each["name"] for each in seats if each["player"] == seat["player"])
                for seat in seats
            },
        )

    def carry_out(self, table: Table) -> str:
        player, bar = self.cleaned_data["player"], self.cleaned_data["bar"]
        commanding.submit(table, commands.Remove(player, bar))
        return f"Removed {'and barred ' if bar else ''}{self.labels[player]}."


class Unbar(Control):
    title = "Lift a bar"
    explanation = "They may sit here again."
    player = forms.ChoiceField(error_messages=GONE)

    def prepare_for(self, snapshot: Snapshot) -> None:
        barred = snapshot.frame.get("barred", [])
        self._offer_choices("player", {each["player"]: each["name"] or each["player"] for each in barred})

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.Unbar(self.cleaned_data["player"]))
        return f"Lifted the bar on {self.labels[self.cleaned_data['player']]}."


class Void(Control):
    title = "Void the round"
    explanation = "Every stake goes back to its stack, and the next round is dealt from a new shoe."
    round = forms.IntegerField(widget=forms.HiddenInput)

    def prepare_for(self, snapshot: Snapshot) -> None:
        self.initial.setdefault("round", snapshot.frame.get("round"))

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.VoidRound(self.cleaned_data["round"]))
        return f"Voided round {self.cleaned_data['round']}."


class Adjust(Control):
    title = "Adjust a stack"
    explanation = "The table is told, and the ledger gets a row with your reason."
    permission = "tables.add_ledgerentry"
    sitting = forms.ChoiceField(label="Player", error_messages=GONE)
    amount = forms.CharField(
        label="Chips", help_text="500 adds and -500 takes away. 10k and 7.5 work too.", max_length=40
    )
    reason = forms.CharField(
        max_length=MAX_REASON_CODE_POINTS,
        help_text="Players can read this in the table's ledger.",
        widget=forms.TextInput(attrs={"class": "vTextField"}),
    )
    form_id = single_use_forms.FormIdField()

    def prepare_for(self, snapshot: Snapshot) -> None:
        labels = {seat["sitting"]: f"{seat['name']} in seat {seat['seat'] + 1}" for seat in snapshot.seats}
        self._offer_choices("sitting", labels)

    def clean_amount(self) -> int:
        """The signed amount, in tenths of a chip."""
        parts = _AMOUNT.fullmatch(self.cleaned_data["amount"])
        whole = parse_amount(parts["whole"] or parts["other"]) if parts else None
        if parts is None or whole is None:
            raise forms.ValidationError("Enter a number of chips, such as 500, -2,000 or 7.5.")
        amount_tenths = tenths(whole) + int(parts["tenth"] or 0)
        return amount_tenths if parts["sign"] in ("", "+") else -amount_tenths

    def carry_out(self, table: Table) -> str:
        sitting, amount_tenths, reason = (self.cleaned_data[name] for name in ("sitting", "amount", "reason"))
        single_use_forms.require_first_use(self.cleaned_data["form_id"])
        commanding.submit(table, commands.AdjustStack(int(sitting), amount_tenths, reason))
        return f"Adjusted the stack of {self.labels[sitting]} by {chips(amount_tenths):+,}: {reason}"


class Start(Control):
    title = "Start the game"
    explanation = "The gathering ends, and the cards are dealt once everyone has bet."

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.Start())
        return "Started the game."


class LastRounds(Control):
    title = "Call the last three rounds"
    explanation = "Everyone sees them count down, and the table then closes on its podium."

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.LastRounds())
        return "Called the last three rounds."


class Close(Control):
    title = "Close the table"
    explanation = (
        "A round in play is void, everyone is cashed out and the history stays. This cannot be undone."
    )

    def carry_out(self, table: Table) -> str:
        commanding.submit(table, commands.Close())
        return "Closed the table."


CONTROLS = {
    control.__name__.lower(): control
    for control in (Pause, Resume, Announce, Remove, Unbar, Void, Adjust, Start, LastRounds, Close)
}
