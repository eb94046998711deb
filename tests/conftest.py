"""Fixtures for every test folder.

TEST_SERVER=uvicorn and TEST_REDIS_SERVER=embedded change what the `site` fixture runs on, and
TEST_DATABASE_URL changes the database of tests marked `django_db`.
"""

import os

import pytest
from channels.layers import channel_layers
from django.conf import settings

from harness.servers import MissingProgram, PostgresServer, RedisServer
from harness.site import Site


@pytest.fixture(scope="session")
def site():
    """One real server for all the tests that leave it running. Each makes its own tables."""
    env = {
        "BLACKJACK_ALLOWED_HOSTS": "blackjack.test",
        "BLACKJACK_REDIS_SERVER": os.environ.get("TEST_REDIS_SERVER", ""),
    }
    with Site(server=os.environ.get("TEST_SERVER", "daphne"), env=env) as running:
        yield running


@pytest.fixture(scope="session")
def redis_server():
    """The Redis that this process's own settings point at."""
    with RedisServer(durable=False) as server:
        settings.REDIS_URL = settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"][0]["address"] = server.url
        yield server


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis, for tests that run the application in this process."""
    with redis_server.client() as client:
        client.flushall()
    channel_layers.backends.clear()
    return redis_server.url


@pytest.fixture(scope="session")
def postgres():
    """Shared, so take a `create_database()` from it, and start your own to break it."""
    with PostgresServer(durable=False) as server:
        yield server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram) and not os.environ.get("CI"):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), None, str(call.excinfo.value))
    elif report.failed and (running := getattr(item, "funcargs", {}).get("site")):
        report.sections.append(("end of the server's log", running.log[-4000:]))
    return report
