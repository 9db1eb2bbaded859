"""The desk as a browser without scripts sees it: pages are parsed, and forms are filled in by their labels."""

from urllib.parse import urlencode

from bs4 import BeautifulSoup

from assistant.web.desk.app import create_app
from tests.forum import FIXTURES

FIGHT = (FIXTURES / "examples/fight.txt").read_text(encoding="utf-8")
CHASE = (FIXTURES / "examples/chase.txt").read_text(encoding="utf-8")
SALOON = (FIXTURES / "saloon/room.txt").read_text(encoding="utf-8")
SALOON_CAMPAIGN = (FIXTURES / "saloon/campaign.toml").read_text(encoding="utf-8")
TABS = ("turn", "posts", "cast", "rules")


def text_of(element):
    return " ".join(element.get_text().split())


def forum_page(*posts):
    """A room as dm.am draws it. Each post is (speaker, HTML)."""
    cards = (
        f'<table class="commentItem"><tr><td class="firstrow"><span class="gray6">{speaker}</span><br>player<br>'
        f'14.03.2026 1{place}:00</td><td class="thirdrow"><div class="dmtxt">{html}</div></td></tr></table>'
        for place, (speaker, html) in enumerate(posts)
    )
    return f'<html><head><meta charset="utf-8"><title>Игра | ходы игроков | Салун</title></head>{"".join(cards)}</html>'


class Desk:
    def __init__(self, folder, campaign=None, room=None, language="ru"):
        self.file = folder / "campaign.toml"
        if campaign is not None:
            self.file.write_bytes(campaign.encode())
        app = create_app(self.file, language)
        app.testing = True
        self.client = app.test_client()
        if room:
            assert self.paste(room) == {"go": "/room/"}

    @property
    def saved(self):
        return self.file.read_bytes().decode()

    def send(self, address, **fields):
        return self.client.post(address, data=fields).json

    def paste(self, text, **fields):
        return self.send("/open", text=text, **fields)

    def page(self, place="room", **query):
        return Page(self, f"/{place}/?{urlencode(query)}")


class Page:
    def __init__(self, desk, address):
        self.desk, self.address = desk, address
        response = desk.client.get(address)
        assert response.status_code == 200, response.text
        self.soup = BeautifulSoup(response.text, "html.parser")

    def texts(self, selector):
        return [text_of(element) for element in self.soup.select(selector)]

    @property
    def post(self):
        return self.soup.select_one("#post-text").get_text()

    @property
    def preview(self):
        return self.texts("#preview")[0]

    @property
    def questions(self):
        return self.texts(".question > p")

    def _first(self, selector, words):
        return next(element for element in self.soup.select(selector) if words in text_of(element))

    def question(self, words):
        return Form(self, self._first(".question", words).form)

    def dialog(self, words):
        """The form that opens from the first row, sheet, card or button with these words."""
        place = self._first(".rows li, .sheet, .post, [data-opens]", words)
        opener = place if place.has_attr("data-opens") else place.select_one("[data-opens]")
        return Form(self, self.soup.find(id=opener["data-opens"]))

    def new(self, title):
        return Form(self, self.soup.find(id=self._first(".add", title)["data-opens"]))

    def click(self, remark, label):
        button = next(one for one in self._first(".remark, .rows li", remark).select("button") if label in text_of(one))
        return Form(self, button.find_parent("form")).save(**({"remove": ""} if button.get("name") else {}))


class Form:
    def __init__(self, page, element):
        self.page, self.element, self.values = page, element, {}
        for field in element.select("input, select, textarea"):
            values = self.values.setdefault(field["name"], [])
            if field.name == "select":
                values.append((field.select_one("[selected]") or field.option)["value"])
            elif field.get("type") != "checkbox" or field.has_attr("checked"):
                values.append(field.get("value", field.get_text()))

    def _name(self, label):
        fields = self.element.select(".field")
        field = next(one for one in fields if text_of(one.select_one("legend, label") or one) == label)
        return field.select_one("[name]")["name"]

    def __getitem__(self, label):
        return self.values[self._name(label)]

    def save(self, typed=(), **fields):
        """`typed` maps labels to texts, or to lists of them."""
        for label, value in dict(typed).items():
            self.values[self._name(label)] = value
        revision = self.page.soup.main["data-revision"]
        return self.page.desk.send(self.page.address, **self.values, revision=revision, **fields)
