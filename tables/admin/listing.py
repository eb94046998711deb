"""Base classes and filters for read-only lists that stay quick however long the history grows."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.views.main import ERROR_FLAG
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst

from tables.admin import formats
from tables.models import Standing, Table
from tables.models.codes import find_code

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    AnyPaginator = Paginator[Any]
else:
    ModelAdmin, AnyPaginator = admin.ModelAdmin, Paginator

COUNTED_ROWS = 10_000
PEOPLE_SEARCH_HELP = "A table's code, link or name, or a player's name or id."


class CappedPaginator(AnyPaginator):
    """Counts and pages at most `COUNTED_ROWS` rows. Older rows are reached by filtering or exporting."""

    object_list: QuerySet[Any]

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by().values("pk")[:COUNTED_ROWS].count()

    @property
    def is_capped(self) -> bool:
        return self.count == COUNTED_ROWS


class TableFilter(admin.SimpleListFilter):
    """Filters by `?table=CODE`. Only that table is offered as a choice: listing all could take too long."""

    title = parameter_name = "table"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.path = model_admin.table_path
        self.table = Table.objects.with_code(self.value() or "").first()
        return [(self.value() or "", str(self.table or "No such table"))] if self.value() else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{self.path: self.table}) if self.table else queryset.none()


class WhenFilter(admin.DateFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "date"


def choice_filter(field: str, values: Iterable[str], heading: str = "") -> type[admin.SimpleListFilter]:
    """A filter with fixed choices. Django's own would read the whole column to find its values."""
    choices = [(value, formats.words(value)) for value in values]

    class ChoiceFilter(admin.SimpleListFilter):
        title = heading or field
        parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return choices

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if self.value() is None:
                return queryset
            return (
                queryset.filter(**{field: self.value()}) if self.value() in dict(choices) else queryset.none()
            )

    return ChoiceFilter


class ListAdmin(ModelAdmin):
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        try:
            return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})
        except OverflowError:
            # The URL filters by an id too large for SQLite. Redirect as Django does for other bad filters.
            return redirect(f"{request.path}?{ERROR_FLAG}=1")


class ReadOnlyAdmin(ListAdmin):
    change_form_template = "admin/tables/read_only.html"
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class HistoryAdmin(ReadOnlyAdmin):
    """A list of history rows, newest first. They can be deleted only by deleting their blackjack table."""

    table_path = "table"
    order_within_table = "-number"  # for one table's rows: also newest first, but able to use an index
    standing_path = ""  # to search by a player's name, where rows belong to one player
    related: tuple[str, ...] = ("table",)

    actions = None
    sortable_by = ()
    paginator = CappedPaginator
    search_fields = ("pk",)  # only makes Django show the box
    search_help_text = "A table's code, link or name."

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        is_one_table = any(find_code(request.GET.get(name, "")) for name in ("table", "q"))
        return (self.order_within_table, "-pk") if is_one_table else ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Prefetch rather than join, so that related rows are read only for the few rows on this page.
        return super().get_queryset(request).prefetch_related(*self.related)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.strip()
        if not term:
            return queryset, False
        if table := Table.objects.with_code(term).first():
            return queryset.filter(**{self.table_path: table}), False
        matches = Q(**{f"{self.table_path}__in": Table.objects.filter(name__icontains=term)})
        if self.standing_path:
            people = Standing.objects.filter(Q(name__icontains=term) | Q(player=term))
            matches |= Q(**{f"{self.standing_path}__in": people})
        return queryset.filter(matches), False

    @admin.display(description="table")
    def at_table(self, row: Any) -> str:
        for step in self.table_path.split("__"):
            row = getattr(row, step)
        return formats.table_link(row)
