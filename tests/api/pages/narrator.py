"""A narrator with their link, on a phone and through the API."""

import html
import re

from archive.narrators.links import issue_link
from domain.privacy.levels import OPERATOR


class Narrator:
    def __init__(self, ours, browser, name="Anna", issuer=OPERATOR):
        self.person = ours.person(name)
        self.secret = issue_link(ours.archive, issuer, self.person).token
        self.api = browser(headers={"Authorization": f"Bearer {self.secret}"})
        self.phone = browser(headers={"Accept": "text/html", "Accept-Language": "en"})
        self.phone.get(f"/narrator/{self.secret}")

    def page(self, query=""):
        return html.unescape(self.phone.get(f"/my-stories{query}").text)

    def stories(self):
        return self.api.get("/api/v1/narrator").json()["items"]

    def requests(self):
        return self.api.get("/api/v1/narrator").json()["requests"]

    def send(self, act, story="", **fields):
        address = f"/my-stories/{act}?story={story}"
        csrf = re.search(r'name="csrf" value="(\w+)"', self.phone.get(address).text)[1]
        return self.phone.post(address, data={"csrf": csrf} | fields)

    def ask(self, wish, story="", **fields):
        assert "Your request is sent" in self.send(wish, story, **fields).text
        return f"/api/v1/requests/{self.requests()[0]['id']}"


def texts(story):
    return [part["text"] for part in story["parts"]]


def waiting(client):
    return client.get("/api/v1/requests").json()["total"]
