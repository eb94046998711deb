from django.urls import path

from tables.views import history, history_replay

urlpatterns = [
    path("t/<str:code>/recap/", history.recap, name="recap"),
    path("t/<str:code>/ledger.csv", history.ledger, name="ledger"),
    path("t/<str:code>/rounds/", history.rounds, name="rounds"),
    path("t/<str:code>/rounds/<int:number>/", history_replay.replay, name="replay"),
    path("t/<str:code>/shoes/", history.shoes, name="shoes"),
    path("me/", history.me, name="me"),
    path("fairness/", history.fairness, name="fairness"),
]
