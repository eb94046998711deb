import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_site import environment, folders
from blackjack_site.errors import SetupError
from blackjack_site.launcher import options


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("https://Cards.Example.com/", "https://cards.example.com"),
        (" https://example.com:443 ", "https://example.com"),
        ("http://example.com:8443", "http://example.com:8443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://한국.example", "https://xn--3e0b707e.example"),
        ("", ""),
    ],
)
def test_an_address_is_read_as_a_browser_would_send_it(monkeypatch, written, meant):
    monkeypatch.setenv("NAME", written)
    assert environment.origin("NAME") == meant


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.origin, "example.com"),
        (environment.origin, "https://example.com/blackjack"),
        (environment.origin, "https://example.com:port"),
        (environment.origin, "https://"),
        (environment.origin, "https://a b"),
        (environment.hosts, "example.com:8000"),
        (environment.hosts, "https://example.com"),
        (environment.log_level, "loud"),
        (environment.redis_url, "localhost:6379"),
        (environment.redis_url, "redis://:hunter2@localhost:port"),
        (environment.database, "mysql://me:hunter2@localhost/cards"),
        (environment.database, "postgres://me:hunter2@localhost"),
        (environment.database, "sqlite://:memory:"),
        (environment.database, "cards"),
        (lambda name: environment.switch(name, default=True), "maybe"),
        (lambda name: environment.seconds(name, 1), "0"),
        (lambda name: environment.seconds(name, 1), "1h"),
        (lambda name: environment.networks(name, ""), "proxy.example.com"),
        (lambda name: environment.secret(name, 50), "hunter2"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_shows_no_password(monkeypatch, read, value):
    monkeypatch.setenv("SOME_SETTING", value)
    with pytest.raises(SetupError, match=r"^SOME_SETTING must") as refusal:
        read("SOME_SETTING")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "flags",
    [
        "--port 70000",
        "--port x",
        "--workers 0",
        "--host nowhere",
        "--server gunicorn",
        "--lan --host ::1",
        "--la",
    ],
)
def test_a_bad_flag_is_refused(flags):
    with pytest.raises(SetupError, match=flags.split()[0]):
        options.parse(flags.split())


def test_only_lan_opens_the_site_to_the_network():
    assert options.parse([]).host == "127.0.0.1"
    assert options.parse(["--lan"]).host == "0.0.0.0"


def test_servers_that_start_together_share_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(folders.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [0o600]


def test_a_data_folder_that_cannot_be_made_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path / "file" / "data"))
    with pytest.raises(SetupError, match="BLACKJACK_DATA_DIR"):
        folders.open_data_dir()


def test_the_static_prefix_changes_with_any_file(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "ASSETS", tmp_path)
    module = tmp_path / "static" / "js" / "deep.js"
    module.parent.mkdir(parents=True)
    module.write_text("one")
    before = folders.static_version()
    module.write_text("two")
    assert folders.static_version() != before
