"""Tournaments: the list, each one's page, and pausing, cancelling and deleting them."""

from typing import Any, get_args

from django.contrib import admin
from django.contrib.admin.models import DELETION
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from tables import links
from tables.admin import commanding, control_room, controls, formats
from tables.admin.bulk import BulkAdmin
from tables.admin.deleting import delete_tournament
from tables.admin.listing import ReadOnlyAdmin, WhenFilter, choice_filter
from tables.engine.commands import OPERATOR, Command, Pause, Resume
from tables.engine.refusal import Refusal
from tables.live.errors import Unavailable
from tables.live.tournaments import gateway as tournaments
from tables.live.wall_time import now_ms
from tables.models import Entrant, Tournament
from tables.models.codes import find_code
from tables.tournaments import view
from tables.tournaments.commands import Cancel
from tables.tournaments.state import Phase


@admin.register(Tournament)
class TournamentAdmin(BulkAdmin, ReadOnlyAdmin):
    deletion_warning = (
        "Any play ends, and its places, its club points, its tables and all their rounds are erased. This "
        "cannot be undone. To keep the history, cancel it instead."
    )
    actions = ("pause", "resume", "announce", "cancel", "delete_selected")
    list_display = ("title", "owner_name", "status", "entrants", "last_changed")
    list_display_links = None
    list_filter = (choice_filter("phase", get_args(Phase)), ("active_at", WhenFilter))
    ordering = ("-active_at",)
    search_fields = ("code",)
    search_help_text = "A code, a link, a tournament's name or an entrant's name."

    def has_control_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tables.change_tournament")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        if term := search_term.strip():
            entered = Entrant.objects.filter(name__icontains=term).values("tournament")
            queryset = queryset.filter(
                Q(code=find_code(term) or "") | Q(name__icontains=term) | Q(pk__in=entered)
            )
        return queryset, False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.row_or_404(request, object_id)
        try:
            shown, is_live = tournaments.describe(row.state), True
        except Unavailable:
            shown, is_live = view.describe(row.state, {}, (), now_ms()), False
        tables = {table.code: table for table in row.tables.order_by("pk")}
        entrants = sorted(
            shown["entrants"], key=lambda each: (each["place"] or 0, each["table"] or "", each["rank"] or 0)
        )
        return self.page(
            request,
            "tournament_live" if "live" in request.GET else "tournament",
            title=str(row),
            row=row,
            shown=shown,
            is_live=is_live,
            entrants=[each | {"table": tables.get(each["table"])} for each in entrants],
            tables=tables.values(),
            rules=control_room.rule_facts(row.state.rules),
            invite=links.absolute_url(request, row.get_absolute_url()),
        )

    def erase(self, request: HttpRequest, row: Tournament) -> None:
        delete_tournament(row)
        commanding.log(request, row, row.code, "Deleted the tournament.", DELETION)

    @admin.display(description="Phase", ordering="phase")
    def status(self, row: Tournament) -> str:
        state = row.state
        return (
            f"{row.phase}, paused by the {state.paused_by}"
            if state.paused_by and not state.is_over
            else row.phase
        )

    # Actions

    @admin.action(permissions=["control"], description="Pause selected tournaments")
    def pause(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        return self._command_each(request, rows, Pause(), ("Pause", "Paused"), controls.Pause.explanation)

    @admin.action(permissions=["control"], description="Resume selected tournaments")
    def resume(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        return self._command_each(request, rows, Resume(), ("Resume", "Resumed"), controls.Resume.explanation)

    @admin.action(permissions=["control"], description="Cancel selected tournaments")
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        explanation = "Its tables close and nobody gets a place. The history stays. This cannot be undone."
        return self._command_each(request, rows, Cancel(), ("Cancel", "Cancelled"), explanation)

    @admin.action(permissions=["control"], description="Announce to selected tournaments")
    def announce(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        form = controls.Announce(request.POST if "post" in request.POST else None)
        explanation = "Everyone in the tournament sees this as a notice from the operator."

        def announce_to(row: Tournament) -> None:
            if row.state.is_over:
                raise Refusal("not_allowed", "This tournament is over.")
            tournaments.announce(row.code, form.cleaned_data["text"])

        return self.ask_then_do(
            request,
            rows,
            announce_to,
            ("Announce to", "Announced to"),
            explanation,
            form,
        )

    def _command_each(
        self,
        request: HttpRequest,
        rows: QuerySet[Tournament],
        command: Command,
        verbs: tuple[str, str],
        explanation: str,
    ) -> HttpResponse | None:
        return self.ask_then_do(
            request, rows, lambda row: tournaments.submit(row.code, command, OPERATOR), verbs, explanation
        )

    # Columns

    @admin.display(description="tournament", ordering="name")
    def title(self, row: Tournament) -> str:
        return formats.tournament_link(row)

    @admin.display(ordering="entrant_count")
    def entrants(self, row: Tournament) -> int:
        return row.entrant_count

    @admin.display(description="last changed (UTC)", ordering="active_at")
    def last_changed(self, row: Tournament) -> str | None:
        return formats.timestamp(row.active_at)
