"""Someone who looks at a project's site, without a browser."""

import http.cookiejar
import urllib.error
import urllib.parse
import urllib.request


class Visitor:
    def __init__(self, url):
        self._url = url
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar()))

    def get(self, page="", **form):
        data = urllib.parse.urlencode(form).encode() if form else None
        with self._opener.open(self._url + page, data, timeout=60) as reply:
            return reply.read().decode()

    def status(self, page):
        try:
            self.get(page)
            return 200
        except urllib.error.HTTPError as error:
            return error.code
