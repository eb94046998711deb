"""`--share`, with a stand-in for cloudflared that prints what it does and connects to nothing."""

import http.client
import os
from contextlib import closing

import psutil
import pytest

from harness.site import Site, wait_for

ADDRESS = "https://four-made-up-words.trycloudflare.com"
SUCCESS = f"""
echo "2027-01-01T12:00:00Z INF Terms: https://www.cloudflare.com/website-terms/" >&2
echo "2027-01-01T12:00:01Z INF |  Your quick Tunnel has been created!  |" >&2
echo "2027-01-01T12:00:01Z INF |  {ADDRESS}      |" >&2
exec sleep 600
"""
FAILURE = (
    """echo 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host' >&2"""
)


def sharing(folder, script):
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\necho "$$ $*" > {folder}/started\n{script}')
    program.chmod(0o700)
    return Site(
        flags=["--share"],
        env={"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"},
        allow_embedded_redis=True,
    )


def test_the_tunnels_address_is_printed_and_served_and_the_tunnel_ends_with_the_site(tmp_path):
    with sharing(tmp_path, SUCCESS) as site:
        pid, arguments = (tmp_path / "started").read_text().strip().split(" ", 1)
        assert arguments == f"tunnel --no-autoupdate --url {site.url}"
        assert f"Friends   {ADDRESS}/ from anywhere" in site.log
        assert "The site is public" in site.log
        assert "▀" in site.log
        through_tunnel = {"Host": ADDRESS.removeprefix("https://"), "X-Forwarded-Proto": "https"}
        with closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
            connection.request("GET", "/", headers=through_tunnel)
            page = connection.getresponse()
        assert page.status == 200
        assert "Secure" in page.headers["Set-Cookie"]
    assert not psutil.pid_exists(int(pid))


def test_a_tunnel_that_ends_is_reported_and_the_site_stays_up(tmp_path):
    with sharing(tmp_path, SUCCESS) as site:
        psutil.Process(int((tmp_path / "started").read_text().split()[0])).kill()
        wait_for(lambda: "the shared link no longer works" in site.log, "the report")
        assert site.is_healthy()


def test_a_tunnel_that_fails_says_why(tmp_path):
    with pytest.raises(RuntimeError, match=r"gave no address.*no such host"), sharing(tmp_path, FAILURE):
        pass


def test_without_the_program_it_says_how_to_get_it(tmp_path):
    site = Site(flags=["--share"], env={"PATH": str(tmp_path)}, allow_embedded_redis=True)
    with pytest.raises(RuntimeError, match="brew install cloudflared"), site:
        pass
