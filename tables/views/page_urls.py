from django.urls import path

from tables.views import lobby, move, rules, rules_edge

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.play_now, name="play_now"),
    path("join/", lobby.join, name="join"),
    path("t/<str:code>/rules/", rules.rules_page, name="rules"),
    path("move/<str:token>/", move.move, name="move"),
    path("api/edge/", rules_edge.edge, name="edge"),
]
