import pytest

from tables.history import grader


@pytest.fixture(autouse=True)
def stores(transactional_db, redis_url, monkeypatch):
    """Grading has tests of its own, and would go on after these."""
    monkeypatch.setattr(grader, "request", lambda jobs: None)
