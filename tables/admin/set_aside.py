"""Records that the recorder could not write to the database.

Their payload is never shown, because it can hold the cards that a practice table has yet to deal.
"""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from tables.admin import commanding, formats
from tables.admin.listing import ReadOnlyAdmin
from tables.live.recording import batches
from tables.models import SetAsideRecord


@admin.register(SetAsideRecord)
class SetAsideAdmin(ReadOnlyAdmin):
    actions = ("retry",)
    list_display = fields = ("entry_id", "table_code", "set_aside", "error")
    ordering = ("pk",)
    search_fields = ("table_code",)
    search_help_text = "A table's code."

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tables.change_setasiderecord")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.retry_view))
        return [path("<int:pk>/retry/", view, name="tables_setasiderecord_retry"), *super().get_urls()]

    def retry_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_retry_permission(request):
            raise PermissionDenied
        self.retry(request, SetAsideRecord.objects.filter(pk=pk))
        return redirect("admin:tables_table_overview")

    @admin.action(permissions=["retry"], description="Retry selected records")
    def retry(self, request: HttpRequest, records: QuerySet[SetAsideRecord]) -> None:
        written, failed = 0, []
        for record in records.order_by("pk"):
            if batches.retry(record):
                written += 1
                outcome = "It was written."
            else:
                failed.append(record)
                outcome = "It failed again."
            commanding.log(request, record, record.table_code, f"Retried record {record.entry_id}. {outcome}")
        if written:
            self.message_user(request, f"Records written: {written:,}.", messages.SUCCESS)
        if failed:
            message = (
                f"Records that still cannot be written: {len(failed):,}. The first says {failed[0].error}"
            )
            self.message_user(request, message, messages.ERROR)

    @admin.display(description="set aside (UTC)", ordering="created_at")
    def set_aside(self, row: SetAsideRecord) -> str | None:
        return formats.timestamp(row.created_at)
