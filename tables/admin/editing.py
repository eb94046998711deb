"""Creating and editing a table with the lobby's form.

A `Table` row is only the recorder's copy of the live table, so an edit is sent as a command and never saved
to the row directly.
"""

from typing import Any

from django import forms
from django.contrib.admin import helpers
from django.contrib.admin.models import ADDITION
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables import labels
from tables.admin import commanding, formats
from tables.admin.bulk import BulkAdmin
from tables.admin.snapshots import Snapshot, snapshot_of
from tables.engine import commands, view
from tables.engine.refusal import Refusal
from tables.engine.rules import DEFAULT_PRESET, OPTIONS, PRESETS, BadRules, Rules, with_options
from tables.forms import NewTableForm
from tables.live import gateway
from tables.models import Table
from tables.option_text import GROUPS

SETTINGS = ("name", "listed", "locked")


class EditTableForm(NewTableForm):
    locked = forms.BooleanField(
        label="Locked", help_text="Only screens that already have a seat can seat anyone.", required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The form posts back the values it first showed, so that only edited fields count as changed.
        # Otherwise saving would undo whatever the host changed after the page was loaded.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes_to(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in names}


class EditingAdmin(BulkAdmin):
    change_form_template = "admin/tables/table_form.html"

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        preset = request.GET["preset"] if request.GET.get("preset") in PRESETS else DEFAULT_PRESET
        form = NewTableForm.showing(PRESETS[preset], data=request.POST or None)
        if not form.is_valid():
            return self._form_page(
                request, form, None, title="Add a table", presets=labels.PRESETS, preset=preset
            )
        name, listed = form.cleaned_data["name"], form.cleaned_data["listed"]
        table = gateway.create_table(rules=form.rules, host=None, name=name, listed=listed)
        commanding.log(request, table, table.code, "Created the table.", ADDITION)
        return self.response_add(request, table)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        may_change = self.has_change_permission(request)
        if not (may_change if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        table = self.row_or_404(request, object_id)
        snapshot = snapshot_of(table)
        if not (may_change and snapshot.rules and (snapshot.is_open or request.POST)):
            return redirect(formats.control_url(table))
        shown = view.rules(snapshot.rules) | {name: snapshot.frame[name] for name in SETTINGS}
        form = EditTableForm(request.POST or None, initial=shown)
        if form.is_valid():
            try:
                self._send_changes(request, form, table, snapshot.rules)
            except Refusal as refusal:
                form.add_error(*_form_error(refusal))
            else:
                return self._saved(request, table)
        return self._form_page(request, form, snapshot, title="Edit table", subtitle=table)

    def _send_changes(self, request: HttpRequest, form: EditTableForm, table: Table, rules: Rules) -> None:
        if options := form.changes_to(tuple(OPTIONS)):
            commanding.submit(table, commands.ScheduleRules(with_options(rules, options)))
            commanding.log(request, table, table.code, _describe(options))
        if settings := form.changes_to(SETTINGS):
            commanding.submit(table, commands.SetTable(**settings))
            commanding.log(request, table, table.code, _describe(settings))

    def _saved(self, request: HttpRequest, table: Table) -> HttpResponse:
        table.refresh_from_db()
        response = self.response_change(request, table)
        if snapshot_of(table).rules_are_waiting:
            self.message_user(request, "The new rules apply when the round in play ends.")
        return response

    def _form_page(
        self, request: HttpRequest, form: forms.Form, snapshot: Snapshot | None, **context: object
    ) -> HttpResponse:
        groups = [(None, [name for name in SETTINGS if name in form.fields]), *GROUPS]
        fieldsets: Any = [(title, {"fields": names}) for title, names in groups]
        table = snapshot.row if snapshot else None
        context |= self.admin_site.each_context(request) | {
            "adminform": helpers.AdminForm(form, fieldsets, {}, model_admin=self),  # type: ignore[arg-type]
            "inline_admin_formsets": [],
            "errors": form.errors,
            "media": self.media,
            "is_popup": False,
            "original": table,
            "snapshot": snapshot,
        }
        return self.render_change_form(request, context, add=not table, change=bool(table), obj=table)


def _form_error(refusal: Refusal) -> tuple[str | None, str]:
    at_fault = refusal.option if isinstance(refusal, BadRules) else None
    return at_fault, commanding.why_not(refusal)


def _describe(changes: dict[str, Any]) -> str:
    return f"Set {', '.join(f'{name} to {value!r}' for name, value in changes.items())}."
