"""Builds the reference of finding codes from `fixtures/findings/`: `python -m tests.manual`."""

import tomllib
from typing import NamedTuple

from assistant import Finding, check, parse_campaign
from assistant.render.wording import LANGUAGES, Wording
from tests.forum import FIXTURES, ROOT

GROUPS = {
    "ellinwood": ("Перестрелка", "Gunfights"),
    "chase": ("Погоня", "Chases"),
    "shared": ("Любая игра", "Any game"),
    "sources": ("Файлы и страницы", "Files and pages"),
}
WORDS = {
    "title": ("Ошибки и замечания", "Findings"),
    "intro": (
        "Ошибка значит, что нарушено правило; замечание — совет или сомнение; пометка — просто к сведению. Любой код "
        "мастер может [простить](campaign.md#поправки-к-постам). Номера вроде C9 ведут в [таблицу правил](rules.md).",
        "An error means that a rule is broken, a warning is advice or a doubt, and a note only informs. The GM can "
        "[waive](campaign.md#corrections) any code. Numbers like C9 are those of the [table of rules](rules.md).",
    ),
    "example": ("Пример", "Example"),
    "campaign": ("Файл кампании:", "The campaign file:"),
    "says": ("Программа скажет:", "The report says:"),
    "mended": ("После исправления:", "Mended:"),
}


class Case(NamedTuple):
    group: str
    code: str
    data: dict

    @property
    def system(self) -> str:
        return "chase" if self.group == "chase" else "ellinwood"

    @property
    def can_be_mended(self) -> bool:
        return "mended" in self.data or "mended_campaign" in self.data

    def findings(self, mended: bool = False) -> list[Finding]:
        data = self.data
        text = data.get("mended", data["fails"]) if mended else data["fails"]
        settings = data.get("mended_campaign", data.get("campaign")) if mended else data.get("campaign")
        campaign = parse_campaign(settings) if settings else None
        report = check(text, campaign, mode=data.get("mode", "auto"), character=data.get("character"))
        return [*report.findings, *(finding for post in report.posts for finding in post.findings)]


CASES = [
    Case(group, file.stem, tomllib.loads(file.read_text(encoding="utf-8")))
    for group in GROUPS
    for file in sorted((FIXTURES / "findings" / group).glob("*.toml"))
]


def _block(text: str, kind: str = "text") -> str:
    return f"```{kind}\n{text.strip()}\n```"


def _section(case: Case, say: Wording) -> list[str]:
    data, side = case.data, LANGUAGES.index(say.language)
    found = next(one for one in case.findings() if one.code == case.code) if "fails" in data else None
    title = say.title(found or Finding(case.code, "note"), case.system)
    severity = f"{say(f'names.severity.{found.severity}')}: " if found else ""
    parts = [
        f"### `{case.code}`",
        f"**{severity}{title if found else title.capitalize()}.** {data['about'][say.language]}",
    ]
    if not found:
        return parts
    parts += [f"<details><summary>{WORDS['example'][side]}</summary>", _block(data["fails"])]
    if "campaign" in data:
        parts += [WORDS["campaign"][side], _block(data["campaign"], "toml")]
    parts += [WORDS["says"][side], _block(say.message(found, case.system))]
    if case.can_be_mended:
        parts.append(WORDS["mended"][side])
        parts += [
            _block(data[key], kind) for key, kind in (("mended", "text"), ("mended_campaign", "toml")) if key in data
        ]
    return [*parts, "</details>"]


def page(language: str) -> str:
    say, side = Wording(language), LANGUAGES.index(language)
    parts = ["<!-- Written by `python -m tests.manual` from fixtures/findings/. -->"]
    parts += [f"# {WORDS['title'][side]}", WORDS["intro"][side]]
    for group, titles in GROUPS.items():
        parts.append(f"## {titles[side]}")
        parts += [part for case in CASES if case.group == group for part in _section(case, say)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    for one in LANGUAGES:
        (ROOT / "docs" / one / "findings.md").write_text(page(one), encoding="utf-8")
