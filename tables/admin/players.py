"""The people who have played."""

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from tables.admin import formats
from tables.admin.bulk import BulkAdmin
from tables.admin.listing import ReadOnlyAdmin, WhenFilter
from tables.models import Player, Standing
from tables.players import devices
from tables.players.deleting import delete_player

SHOWN_STANDINGS = 50


@admin.register(Player)
class PlayerAdmin(BulkAdmin, ReadOnlyAdmin):
    deletion_warning = (
        "They leave every table; a hand in play stands and is paid first. In a tournament that is being "
        "played they are placed last. Their rounds, ledger rows and places stay, under the names they used. "
        "They leave their clubs, players merged with them go too, and their browsers come back as newcomers."
    )
    actions = ("delete_selected",)
    list_display = ("id", "names", "first_seen")
    fields = ("id", "name", "merged_into", "first_seen", "browsers", "clubs", "standings")
    list_filter = (("created_at", WhenFilter),)
    ordering = ("-created_at",)
    search_fields = ("id",)
    search_help_text = "A name that they have used, or their id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        latest = Standing.objects.order_by("-pk")[:SHOWN_STANDINGS]
        return Player.objects.prefetch_related(Prefetch("standings", latest, to_attr="latest_standings"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if term := search_term.strip():
            named = Standing.objects.filter(name__icontains=term).values("player")
            queryset = queryset.filter(Q(pk=term) | Q(pk__in=named))
        return queryset, False

    def erase(self, request: HttpRequest, row: Player) -> None:
        delete_player(row.merged_into_id or row.pk)
        self.log_deletions(request, [row])  # type: ignore[arg-type]

    @admin.display
    def names(self, row: Player) -> str:
        return ", ".join(dict.fromkeys(standing.name for standing in row.latest_standings))  # type: ignore[attr-defined]

    @admin.display(description="first seen (UTC)", ordering="created_at")
    def first_seen(self, row: Player) -> str | None:
        return formats.timestamp(row.created_at)

    @admin.display
    def browsers(self, row: Player) -> str:
        return ", ".join(device.label or "Unknown" for device in devices.signed_in(row.pk)) or "One"

    @admin.display
    def clubs(self, row: Player) -> str:
        return (
            ", ".join(row.memberships.filter(has_left=False).values_list("club__name", flat=True)) or "None"
        )

    @admin.display(description="latest tables")
    def standings(self, row: Player) -> str:
        rows = [
            (
                formats.table_link(standing.table),
                standing.name,
                f"{standing.wins} / {standing.pushes} / {standing.losses}",
                standing.buy_ins,
                formats.net(standing.net_tenths),
            )
            for standing in row.standings.select_related("table").order_by("-pk")[:SHOWN_STANDINGS]
        ]
        return (
            formats.grid(["Table", "Name", "Won / pushed / lost", "Buy-ins", "Net"], rows) if rows else "None"
        )
