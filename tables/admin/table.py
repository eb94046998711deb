"""Tables: the list, each table's control page, and the overview of them all."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html

from tables import links
from tables.admin import commanding, control_room, controls, formats
from tables.admin.deleting import delete_table
from tables.admin.editing import EditingAdmin
from tables.admin.listing import WhenFilter
from tables.admin.snapshots import snapshot_of, snapshots_of
from tables.engine.refusal import Refusal
from tables.models import Decision, Hand, LedgerEntry, Round, Shoe, Sitting, Standing, Table
from tables.models.codes import find_code

HISTORY = (Round, Hand, Decision, Sitting, LedgerEntry, Shoe)
SHOWN_LOG_ENTRIES = 8


class LiveChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        for row, snapshot in zip(self.result_list, snapshots_of(list(self.result_list)), strict=True):
            row.snapshot = snapshot


@admin.register(Table)
class TableAdmin(EditingAdmin):
    deletion_warning = (
        "Any game there ends, and all its rounds, shoes and ledger are erased. This cannot be undone. "
        "To keep the history, close the table instead."
    )
    actions = ("pause", "resume", "announce", "close", "delete_selected")
    list_display = ("title", "now", "seated", "listed", "last_played")
    list_display_links = None
    list_filter = ("closed", "listed", "locked", "practice", ("active_at", WhenFilter))
    ordering = ("-active_at",)
    search_fields = ("code",)
    search_help_text = "A code, a link, a table's name or a player's name."

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("overview/", guard(self.overview_view), name="tables_table_overview"),
            path("<int:pk>/control/", guard(self.control_view), name="tables_table_control"),
            path("<int:pk>/control/<slug:name>/", guard(self.act_view), name="tables_table_act"),
            *super().get_urls(),
        ]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return LiveChangeList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if term := search_term.strip():
            sat_at = Standing.objects.filter(name__icontains=term).values("table")
            by_code = Q(code=find_code(term) or "") | Q(code__istartswith=term)
            queryset = queryset.filter(by_code | Q(name__icontains=term) | Q(pk__in=sat_at))
        return queryset, False

    def erase(self, request: HttpRequest, row: Table) -> None:
        delete_table(row)
        commanding.log(request, row, row.code, "Deleted the table.", DELETION)

    # Pages

    def overview_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self._live_page(request, "overview", title="Control room", **control_room.context())

    def control_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        table = self.row_or_404(request, str(pk))
        snapshot = snapshot_of(table)
        entries = LogEntry.objects.filter(content_type=get_content_type_for_model(table), object_id=table.pk)
        return self._live_page(
            request,
            "control",
            title=str(table),
            table=table,
            snapshot=snapshot,
            invite=links.absolute_url(request, table.get_absolute_url()),
            rules=control_room.rule_facts(snapshot.rules) if snapshot.rules else [],
            history=[
                (model._meta.verbose_name_plural, formats.list_url(model, table=table.code))
                for model in HISTORY
                if self.admin_site.get_model_admin(model).has_view_permission(request)
            ],
            entries=entries.select_related("user")[:SHOWN_LOG_ENTRIES],
        )

    def act_view(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        """GET shows a control's form, and POST carries it out."""
        if name not in controls.CONTROLS:
            raise Http404
        control = controls.CONTROLS[name]
        if not (self.has_view_permission(request) and request.user.has_perm(control.permission)):
            raise PermissionDenied
        table = self.row_or_404(request, str(pk))
        form = control(request.POST if request.method == "POST" else None, initial=request.GET.dict())
        form.prepare_for(snapshot_of(table))
        if form.is_valid():
            try:
                self.message_user(request, self._carry_out(request, form, table), messages.SUCCESS)
                return redirect(formats.control_url(table))
            except Refusal as refusal:
                form.add_error(None, commanding.why_not(refusal))
        return self.page(
            request,
            "confirm",
            title=form.title,
            explanation=form.explanation,
            table=table,
            form=form,
            is_final=control is controls.Close,
        )

    def _live_page(self, request: HttpRequest, template: str, **context: object) -> HttpResponse:
        """With `?live`, only the part that the page keeps refreshing."""
        return self.page(request, f"{template}_live" if "live" in request.GET else template, **context)

    def _carry_out(self, request: HttpRequest, form: controls.Control, table: Table) -> str:
        done = form.carry_out(table)
        commanding.log(request, table, table.code, done)
        return done

    # Actions

    @admin.action(permissions=["change"], description="Pause selected tables")
    def pause(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self._control_each(request, tables, controls.Pause, "Pause", "Paused")

    @admin.action(permissions=["change"], description="Resume selected tables")
    def resume(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self._control_each(request, tables, controls.Resume, "Resume", "Resumed")

    @admin.action(permissions=["change"], description="Announce to selected tables")
    def announce(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self._control_each(request, tables, controls.Announce, "Announce to", "Announced to")

    @admin.action(permissions=["change"], description="Close selected tables")
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self._control_each(request, tables, controls.Close, "Close", "Closed")

    def _control_each(
        self,
        request: HttpRequest,
        tables: QuerySet[Table],
        control: type[controls.Control],
        verb: str,
        done: str,
    ) -> HttpResponse | None:
        tables = tables.filter(closed=False)
        if not tables.exists():
            self.message_user(request, "Every selected table is closed.", messages.WARNING)
            return None
        form = control(request.POST if "post" in request.POST else None)
        if question := self.confirmation_page(request, tables, verb, form.explanation, form):
            return question
        self.do_to_each(request, tables, done, lambda table: self._carry_out(request, form, table))
        return None

    # Columns. `snapshot` comes from LiveChangeList.

    @admin.display(description="table", ordering="name")
    def title(self, row: Table) -> str:
        return formats.table_link(row)

    @admin.display
    def now(self, row: Any) -> str:
        return format_html('<span class="tag tag-{0}">{0}</span>', row.snapshot.condition)

    @admin.display(ordering="seats_taken")
    def seated(self, row: Any) -> str:
        return str(row.snapshot.names)

    @admin.display(description="last played (UTC)", ordering="active_at")
    def last_played(self, row: Table) -> str | None:
        return formats.timestamp(row.active_at)
