"""A list's rows as a spreadsheet."""

from collections.abc import Callable
from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.urls import URLPattern, path

from tables.admin.listing import HistoryAdmin


class ExportingAdmin(HistoryAdmin):
    spreadsheet: Callable[[QuerySet[Any]], StreamingHttpResponse]
    change_list_template = "admin/tables/exporting_list.html"

    def get_urls(self) -> list[URLPattern]:
        name = f"tables_{self.opts.model_name}_export"
        return [path("export/", self.admin_site.admin_view(self.export), name=name), *super().get_urls()]

    def export(self, request: HttpRequest) -> Any:
        """Exports every row, on all pages, that matches the list's search and filters."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            rows = self.get_changelist_instance(request).queryset
        except (IncorrectLookupParameters, OverflowError) as error:
            raise BadRequest from error
        return self.spreadsheet(rows.prefetch_related(None))
