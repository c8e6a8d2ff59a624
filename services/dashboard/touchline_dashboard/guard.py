"""Keeps other sites' pages out: a browser will send a request to loopback for any page that asks it to."""

import ipaddress
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from touchline_dashboard.settings import PageSettings

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def guard(settings: PageSettings) -> Middleware:
    @web.middleware
    async def refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if not _is_ours(host, settings):
            raise web.HTTPForbidden(text="The dashboard does not answer to this host name. --page-host adds one.\n")
        if _is_from_another_site(request, host):
            raise web.HTTPForbidden(text="The dashboard does not answer other sites' pages.\n")
        return await handler(request)

    return refuse_other_sites


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _is_ours(host: str, settings: PageSettings) -> bool:
    """Another site can point a name of its own at us (DNS rebinding). It cannot do that with a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in {known.lower() for known in ("localhost", settings.listen, *settings.page_host)}:
            return True
        return ipaddress.ip_address(name).is_loopback or settings.listen not in ("127.0.0.1", "::1", "localhost")
    except ValueError:
        return False


def _is_from_another_site(request: web.Request, host: str) -> bool:
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        return True
    follows_a_link = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    return request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not follows_a_link
