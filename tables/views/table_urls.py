from django.urls import path

from tables.views import table

urlpatterns = [
    path("t/<str:code>/", table.table_page, name="table"),
    path("t/<str:code>/tv/", table.tv_page, name="tv"),
    path("t/<str:code>/qr.svg", table.invite_qr, name="table_qr"),
]
