import pytest

from tables.history import grader
from tables.models import Member
from tests.people import Browser


class Friends:
    def __init__(self):
        self.owner = Browser()
        self.code = self.owner.found()
        self.url = f"/clubs/{self.code}/"
        self.browsers = {"pobi": self.owner} | {
            name: Browser().join(self.code, name) for name in ("mina", "lee")
        }

    def play(self, **guests):
        return self.owner.play_tournament(self.owner.host_tournament(self.browsers | guests, club=self.code))

    def standings(self):
        members = self.owner.get(f"/api/clubs/{self.code}/").json()["members"]
        return [(each["name"], each["points"], each["tournaments"], each["wins"]) for each in members]

    def manage(self, what, name=None, by=None, **fields):
        query = f"?member={Member.objects.get(name=name).pk}" if name else ""
        return (by or self.owner).post(f"{self.url}manage/{what}/{query}", fields)


@pytest.fixture
def club():
    return Friends()


@pytest.fixture(autouse=True)
def stores(transactional_db, redis_url, monkeypatch):
    """Grading has tests of its own, and would go on after these."""
    monkeypatch.setattr(grader, "request", lambda jobs: None)
