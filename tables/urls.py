from django.urls import include, path

from tables.views import api, metrics

urlpatterns = [
    path("healthz", api.health, name="health"),
    path("metrics", metrics.metrics, name="metrics"),
    path("api/tables/", api.create_table, name="api_tables"),
    path("api/tables/<str:code>/rounds/", api.rounds, name="api_rounds"),
    path("api/tables/<str:code>/shoes/", api.shoes, name="api_shoes"),
    path("api/tables/<str:code>/moves/", api.begin_move, name="api_moves"),
    path("", include("tables.views.page_urls")),
    path("", include("tables.views.history_urls")),
    path("", include("tables.views.table_urls")),
]
