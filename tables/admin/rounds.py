"""Settled rounds, their hands and decisions, and retired shoes."""

from typing import get_args

import msgspec
from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html_join

from tables.admin import formats
from tables.admin.exporting import ExportingAdmin
from tables.admin.listing import PEOPLE_SEARCH_HELP, HistoryAdmin, TableFilter, WhenFilter, choice_filter
from tables.engine.hands import Rank
from tables.engine.records import RoundRecord
from tables.engine.results import Decider, Outcome
from tables.engine.situation import Action
from tables.history.spreadsheets import rounds_csv
from tables.models import Decision, Hand, Round, Shoe

UNREADABLE = "Cannot be read"


def _record_of(row: Round) -> RoundRecord | None:
    try:
        return row.record
    except msgspec.DecodeError:
        return None


@admin.register(Round)
class RoundAdmin(ExportingAdmin):
    spreadsheet = staticmethod(rounds_csv)
    list_display = ("__str__", "at_table", "players", "dealer", "dealer_net", "settled")
    list_filter = (TableFilter, ("settled_at", WhenFilter))
    fields = ("at_table", "settled", "results", "dealer_net", "decisions_made", "cards_dealt", "commitment")

    def view_on_site(self, row: Round) -> str:
        return reverse("replay", args=[row.table.code, row.number])

    @admin.display
    def players(self, row: Round) -> str:
        if not (record := _record_of(row)):
            return UNREADABLE
        rows = (
            (
                seat.name,
                format_html_join(" / ", "{}", ([formats.cards(hand.cards)] for hand in seat.hands)),
                formats.net(seat.net_tenths),
            )
            for seat in record.result.seats
        )
        return format_html_join("", '<div class="seat-line"><span>{}</span> <span>{}</span> {}</div>', rows)

    @admin.display
    def dealer(self, row: Round) -> str:
        record = _record_of(row)
        return formats.cards(record.result.dealer_cards) if record else UNREADABLE

    @admin.display(description="dealer's net")
    def dealer_net(self, row: Round) -> str:
        return formats.net(row.dealer_net_tenths)

    @admin.display(description="settled (UTC)")
    def settled(self, row: Round) -> str | None:
        return formats.timestamp(row.settled_at)

    @admin.display
    def results(self, row: Round) -> str:
        if not (record := _record_of(row)):
            return UNREADABLE
        result = record.result
        rows = [["Dealer", formats.hand(result.dealer_cards), formats.result("", result.dealer_rank), "", ""]]
        for seat in result.seats:
            for hand in seat.hands:
                outcome = formats.result(hand.outcome, hand.rank)
                amounts = formats.amount(hand.stake_tenths), formats.net(hand.net_tenths)
                rows.append([seat.name, formats.hand(hand.cards), outcome, *amounts])
            if seat.insurance_net_tenths:
                rows.append([seat.name, "", "Insurance", "", formats.net(seat.insurance_net_tenths)])
            for bet in seat.side_bets:
                amounts = formats.amount(bet.stake_tenths), formats.net(bet.net_tenths)
                rows.append([seat.name, "", f"Side bet: {bet.kind}, {bet.combination or 'lost'}", *amounts])
        return formats.grid(["Player", "Cards", "Result", "Stake", "Net"], rows)

    @admin.display(description="decisions")
    def decisions_made(self, row: Round) -> str:
        if not (record := _record_of(row)):
            return UNREADABLE
        names = {seat.seat: seat.name for seat in record.result.seats}
        steps = (
            (names[step.seat], step.action, "" if step.by == "player" else f" ({step.by})")
            for step in record.decisions
        )
        return format_html_join("", "<div>{}: {}{}</div>", steps) or "None"

    @admin.display(description="cards in dealing order")
    def cards_dealt(self, row: Round) -> str:
        record = _record_of(row)
        return formats.cards(record.result.cards) if record else UNREADABLE


class PartOfRoundAdmin(HistoryAdmin):
    table_path = "round__table"
    order_within_table = "-round__number"
    related: tuple[str, ...] = ("round__table",)

    @admin.display(description="round")
    def in_round(self, row: Hand | Decision) -> str:
        return formats.link(reverse("admin:tables_round_change", args=[row.round_id]), row.round)


@admin.register(Hand)
class HandAdmin(PartOfRoundAdmin):
    standing_path = "sitting__standing"
    related = ("round__table", "sitting__standing")
    search_help_text = PEOPLE_SEARCH_HELP
    list_display = fields = ("player", "held", "result", "stake", "net", "in_round", "at_table")
    list_display_links = None
    list_filter = (
        TableFilter,
        choice_filter("outcome", get_args(Outcome)),
        choice_filter("rank", get_args(Rank)),
    )

    @admin.display
    def player(self, row: Hand) -> str:
        return row.sitting.standing.name

    @admin.display(description="cards")
    def held(self, row: Hand) -> str:
        return formats.hand(row.cards.split())

    @admin.display
    def result(self, row: Hand) -> str:
        return formats.result(row.outcome, row.rank)

    @admin.display
    def stake(self, row: Hand) -> str:
        return formats.amount(row.stake_tenths)

    @admin.display
    def net(self, row: Hand) -> str:
        return formats.net(row.net_tenths)


@admin.register(Decision)
class DecisionAdmin(PartOfRoundAdmin):
    list_display = fields = ("player", "hand_number", "choice", "made_by", "in_round", "at_table")
    list_display_links = None
    list_filter = (
        TableFilter,
        choice_filter("action", get_args(Action)),
        choice_filter("by", get_args(Decider), "who decided"),
    )

    @admin.display
    def player(self, row: Decision) -> str:
        record = _record_of(row.round)
        seats = record.result.seats if record else []
        return next((seat.name for seat in seats if seat.seat == row.seat), f"Seat {row.seat + 1}")

    @admin.display(description="hand")
    def hand_number(self, row: Decision) -> int:
        return row.hand + 1

    @admin.display(description="action")
    def choice(self, row: Decision) -> str:
        return formats.words(row.action)

    @admin.display
    def made_by(self, row: Decision) -> str:
        return formats.words(row.by)


@admin.register(Shoe)
class ShoeAdmin(HistoryAdmin):
    order_within_table = "-round_number"
    list_display = ("__str__", "at_table", "round_number", "decks", "seed_published", "retired")
    list_filter = (TableFilter, ("retired_at", WhenFilter), ("seed", admin.EmptyFieldListFilter))
    fields = ("at_table", "round_number", "retired", "decks", "scheme", "commitment", "seed", "entropy")

    @admin.display(boolean=True)
    def seed_published(self, row: Shoe) -> bool:
        return bool(row.seed)

    @admin.display(description="retired (UTC)")
    def retired(self, row: Shoe) -> str | None:
        return formats.timestamp(row.retired_at)
