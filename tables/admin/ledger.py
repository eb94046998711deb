"""Read-only lists of the ledger (every movement of chips) and of sittings (a player's stay in a seat)."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.admin import formats
from tables.admin.exporting import ExportingAdmin
from tables.admin.listing import PEOPLE_SEARCH_HELP, HistoryAdmin, TableFilter, WhenFilter
from tables.history.spreadsheets import ledger_csv
from tables.models import LedgerEntry, Sitting


class SittingFilter(admin.SimpleListFilter):
    """Filters by the `?sitting=ID` that links from other pages carry."""

    title = parameter_name = "sitting"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        wanted = self.value() or ""
        self.sitting = Sitting.objects.filter(pk=wanted).first() if wanted.isdecimal() else None
        return [(wanted, str(self.sitting or "No such sitting"))] if wanted else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(sitting=self.sitting) if self.sitting else queryset.none()


@admin.register(LedgerEntry)
class LedgerAdmin(ExportingAdmin):
    spreadsheet = staticmethod(ledger_csv)
    order_within_table = "-version"
    standing_path = "sitting__standing"
    related = ("table", "sitting__standing")
    search_help_text = PEOPLE_SEARCH_HELP
    list_display = fields = ("player", "kind", "amount", "reason", "round", "at_table", "time")
    list_display_links = None
    list_filter = (TableFilter, SittingFilter, "kind", ("at", WhenFilter))

    @admin.display
    def player(self, row: LedgerEntry) -> str:
        return formats.link(formats.list_url(LedgerEntry, sitting=row.sitting_id), row.sitting.standing.name)

    @admin.display(description="chips")
    def amount(self, row: LedgerEntry) -> str:
        return formats.net(row.amount_tenths)

    @admin.display
    def round(self, row: LedgerEntry) -> int:
        return row.round_number

    @admin.display(description="time (UTC)")
    def time(self, row: LedgerEntry) -> str | None:
        return formats.timestamp(row.at)


@admin.register(Sitting)
class SittingAdmin(HistoryAdmin):
    standing_path = "standing"
    related = ("table", "standing")
    search_help_text = PEOPLE_SEARCH_HELP
    list_display = fields = ("player", "seat_number", "at_table", "number", "started", "ended", "chips")
    list_display_links = None
    list_filter = (
        TableFilter,
        ("started_at", WhenFilter),
        ("ended_at", admin.EmptyFieldListFilter),
        "standing__bot",
    )

    @admin.display
    def player(self, row: Sitting) -> str:
        standing = row.standing
        return formats.player_link(standing.player_id, standing.name) if standing.player_id else standing.name

    @admin.display(description="seat")
    def seat_number(self, row: Sitting) -> int:
        return row.seat + 1

    @admin.display(description="started (UTC)")
    def started(self, row: Sitting) -> str | None:
        return formats.timestamp(row.started_at)

    @admin.display(description="ended (UTC)")
    def ended(self, row: Sitting) -> str | None:
        return formats.timestamp(row.ended_at)

    @admin.display
    def chips(self, row: Sitting) -> str:
        return formats.link(formats.list_url(LedgerEntry, sitting=row.pk), "Ledger")
