"""Plain HTTP, with every header under the test's control and no redirect followed."""

import http.client
from contextlib import closing
from http.cookies import SimpleCookie
from urllib.parse import urlsplit


def fetch(site, path, method="GET", body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=30)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
    response.cookies = SimpleCookie()
    for line in response.headers.get_all("Set-Cookie", []):
        response.cookies.load(line)
    return response


def cookie_header(response):
    return "; ".join(f"{name}={morsel.value}" for name, morsel in response.cookies.items())
