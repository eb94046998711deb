"""The undocumented parts of libraries that the site relies on. A failure here means that one has changed.

Either adapt the file that the failure names, or keep the library's bound in pyproject.toml where it was.
"""

import pkgutil
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest
import redis
from packaging.requirements import Requirement
from packaging.version import Version

from harness.servers import EmbeddedRedisServer
from harness.site import ROOT

BOUNDED_LIBRARIES = [
    "autobahn",
    "confusable-homoglyphs",
    "daphne",
    "django",
    "fakeredis",
    "redis",
    "servestatic",
    "twisted",
]
# By the file or folder that uses them. Those of Daphne, Twisted and Autobahn are in daphne_internals.py.
INTERNALS = {
    "blackjack_site/django_internals.py": [
        "django.db:connection.ensure_connection",
        "django.db:connection.get_connection_params",
        "django.db:connection.introspection.table_names",
        "django.db:connection.ops.quote_name",
        "django.db.migrations.loader:MigrationLoader.load_disk",
        "django.db.migrations.recorder:MigrationRecorder.applied_migrations",
        "django.utils.autoreload:DJANGO_AUTORELOAD_ENV",
    ],
    "blackjack_site/environment.py": ["redis.connection:parse_url"],
    "blackjack_site/languages.py": ["django.middleware.locale:LocaleMiddleware.process_request"],
    "blackjack_site/launcher/embedded_redis.py": [
        "fakeredis:FakeRedisConnection.get_socket",
        "fakeredis._clients._tcp_server:encode_reply",
    ],
    "blackjack_site/serving/handler.py": ["django.core.handlers.asgi:ASGIHandler.handle"],
    "blackjack_site/serving/static.py": [
        "django.contrib.staticfiles.finders:get_finders",
        "servestatic.compress:Compressor.compress",
        "servestatic.compress:Compressor.should_compress",
    ],
    "tables/admin": [
        "django.contrib.admin.helpers:ACTION_CHECKBOX_NAME",
        "django.contrib.admin.helpers:AdminForm",
        "django.contrib.admin.options:IncorrectLookupParameters",
        "django.contrib.admin.options:get_content_type_for_model",
        "django.contrib.admin.utils:model_ngettext",
        "django.contrib.admin.utils:quote",
        "django.contrib.admin.utils:unquote",
        "django.contrib.admin.views.main:ChangeList.get_results",
        "django.contrib.admin.views.main:ERROR_FLAG",
    ],
    "tables/engine/confusables.py": ["confusable_homoglyphs.confusables:confusables_data"],
    "tables/links.py and tables/views": [
        "django.http.request:RawPostDataException",
        "django.http.request:split_domain_port",
    ],
    "tables/live/redis_access": [
        "redis.asyncio:BlockingConnectionPool.make_connection",
        "redis.asyncio.connection:AbstractConnection.is_connected",
        "redis.asyncio.connection:AbstractConnection.pack_command",
        "redis.asyncio.connection:AbstractConnection.read_response",
        "redis.asyncio.connection:AbstractConnection.send_command",
        "redis.asyncio.connection:AbstractConnection.send_packed_command",
    ],
}


@pytest.mark.parametrize("library", BOUNDED_LIBRARIES)
def test_an_install_without_pins_gets_the_release_series_that_is_tested(library):
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    here = [each for each in map(Requirement, dependencies) if not each.marker or each.marker.evaluate()]
    allowed = {each.name: each.specifier for each in here}[library]
    tested = Version(version(library))
    assert tested in allowed
    assert f"{tested.major}.{tested.minor + 1}" not in allowed
    assert f"{tested.major + 1}.0" not in allowed


@pytest.mark.parametrize(("user", "name"), [(user, name) for user in INTERNALS for name in INTERNALS[user]])
def test_the_library_still_has(user, name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        pytest.fail(f"{user} relies on {name}, which is gone: {error}", pytrace=False)


def test_daphne_twisted_and_autobahn_are_as_our_server_expects():
    command = [sys.executable, "-m", "tests.launcher.daphne_internals"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False)
    if result.returncode or result.stdout:
        changes = result.stdout + result.stderr
        pytest.fail(f"blackjack_site/serving/daphne_server relies on what changed:\n{changes}", pytrace=False)


def test_fakeredis_answers_in_both_versions_of_the_protocol_and_with_large_replies():
    value = b"\r\n" * 500_000
    with EmbeddedRedisServer() as server:
        for protocol in (2, 3):
            with redis.Redis.from_url(server.url, protocol=protocol, socket_timeout=10) as client:
                client.hset("key", "field", value)
                assert client.hgetall("key") == {b"field": value}
                assert client.get("missing") is None
