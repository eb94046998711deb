"""Admin actions on selected rows: ask the operator to confirm, then act on one row at a time.

Deleting is done here too. Django's own delete page would list every related row, and would send commands to
live tables from inside a database transaction, which `gateway` does not allow.
"""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import model_ngettext, unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from tables.admin import commanding
from tables.admin.listing import ListAdmin
from tables.engine.refusal import Refusal
from tables.live.errors import Unavailable

NAMED_ROWS = 20
NAMED_REFUSALS = 5
SELECTION_FIELDS = ("action", "select_across", ACTION_CHECKBOX_NAME)


class BulkAdmin(ListAdmin):
    deletion_warning: ClassVar[str]

    def erase(self, request: HttpRequest, row: Any) -> None:
        """Delete one row and log it. Raises `Refusal`."""
        raise NotImplementedError

    def row_or_404(self, request: HttpRequest, object_id: str) -> Any:
        row = self.get_object(request, unquote(object_id))
        if row is None:
            raise Http404
        return row

    def page(self, request: HttpRequest, template: str, **context: object) -> TemplateResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/tables/{template}.html", context)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        rows = self.get_queryset(request).filter(pk=self.row_or_404(request, object_id).pk)
        return self.delete_selected(request, rows) or redirect(
            f"admin:tables_{self.opts.model_name}_changelist"
        )

    @admin.action(permissions=["delete"], description="Delete selected %(verbose_name_plural)s")
    def delete_selected(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        if question := self.confirmation_page(request, rows, "Delete", self.deletion_warning):
            return question
        self.do_to_each(request, rows, "Deleted", lambda row: self.erase(request, row))
        return None

    def confirmation_page(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        verb: str,
        explanation: str,
        form: forms.Form | None = None,
    ) -> HttpResponse | None:
        """The confirmation page, or None if this request is the operator's valid confirmation."""
        count = rows.count()
        if "post" in request.POST:
            if request.POST.get("count", str(count)) != str(count):
                self.message_user(request, "The selection has changed. Check it again.", messages.WARNING)
            elif form is None or form.is_valid():
                return None
        selection = [(name, value) for name in SELECTION_FIELDS for value in request.POST.getlist(name)]
        return self.page(
            request,
            "confirm",
            title=f"{verb} {count:,} {model_ngettext(self.opts, count)}",
            explanation=explanation,
            rows=rows[:NAMED_ROWS],
            unnamed=max(0, count - NAMED_ROWS),
            hidden=[*selection, ("count", count), ("post", "yes")],
            form=form,
            is_final=verb in ("Close", "Cancel", "Delete"),
        )

    def do_to_each(
        self, request: HttpRequest, rows: QuerySet[Any], verb: str, work: Callable[[Any], object]
    ) -> None:
        done, refusals = 0, []
        for row in self._one_by_one(rows):
            try:
                work(row)
                done += 1
            except Refusal as refusal:
                refusals.append(f"{row}: {commanding.why_not(refusal)}")
                if isinstance(refusal, Unavailable):
                    refusals.append("Stopped there.")
                    break
        if done:
            self.message_user(
                request, f"{verb} {done:,} {model_ngettext(self.opts, done)}.", messages.SUCCESS
            )
        if len(refusals) > NAMED_REFUSALS:
            refusals[:-NAMED_REFUSALS] = [
                f"{len(refusals) - NAMED_REFUSALS:,} more were refused, as were these:"
            ]
        for message in refusals:
            self.message_user(request, message, messages.ERROR)

    def ask_then_do(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        work: Callable[[Any], object],
        verbs: tuple[str, str],
        explanation: str,
        form: forms.Form | None = None,
    ) -> HttpResponse | None:
        """For rows that have a `code`. `verbs` is what will be done, and what was: "Pause" and "Paused"."""
        to_do, done = verbs
        if question := self.confirmation_page(request, rows, to_do, explanation, form):
            return question

        def work_and_log(row: Any) -> None:
            work(row)
            commanding.log(request, row, row.code, f"{done} the {self.opts.verbose_name}.")

        self.do_to_each(request, rows, done, work_and_log)
        return None

    def _one_by_one(self, rows: QuerySet[Any]) -> Iterator[Any]:
        for pk in list(rows.values_list("pk", flat=True)):
            yield from self.model.objects.filter(pk=pk)
