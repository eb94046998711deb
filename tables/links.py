"""Addresses that someone else's device can open."""

import io

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def absolute_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if settings.LAN_URL and split_domain_port(request.get_host())[0] in LOOPBACK_HOSTS:
        return f"{settings.LAN_URL}{path}"
    return request.build_absolute_uri(path)


def qr_svg(url: str) -> bytes:
    image = io.BytesIO()
    _qr(url).save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return image.getvalue()


def qr_data_uri(url: str) -> str:
    return _qr(url).svg_data_uri(light="#fff", omitsize=True)


def _qr(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="m")
