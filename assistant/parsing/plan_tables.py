"""Reads a plan that is laid out in columns under a row of their names."""

import re

from assistant.lexicon import lexicon
from assistant.parsing.plan_line import Entry
from assistant.parsing.plan_pieces import amount
from assistant.patterns import rare
from assistant.text import Span, fold

_NAME = rare(r"[^\W\d_]+|[№#]")
_NUMBER = r"\d{1,2}(?:[.,]\d{1,2})?"
_BETWEEN = r"(?: ?(?:ОД|од|AP|ap))?[.)]?[\s|;]"
_ROW = rare(
    rf"[\s|]*+(?P<before>(?>{_NUMBER}{_BETWEEN}++)*+)(?P<text>[^\W\d_][^|]{{0,200}}?)"
    rf"(?P<after>(?:[\s|;]++{_NUMBER}(?: ?(?:ОД|од|AP|ap))?){{0,4}})[\s|]*+"
)
_ROLES = ("place", "start", "end", "price", "text")


def read_columns(line: str) -> list[str]:
    """The role of each column, if this line names them and nothing else: «№  Старт  Цена  Что»."""
    roles: list[str] = []
    for name in _NAME.findall(fold(line)) if len(line) < 80 and line[-1] not in ".!?" else ():
        kinds = lexicon("columns").kinds(name)
        if not kinds:
            return []
        roles.extend(role for role in _ROLES if role in kinds and [role] != roles[-1:])
    return roles if roles.count("text") == 1 and {"start", "end", "price"} & set(roles) else []


def read_row(line: str, columns: list[str]) -> Entry | None:
    row, middle = _ROW.fullmatch(line), columns.index("text")
    if not row:
        return None
    before, after = (re.findall(_NUMBER, row[side]) for side in ("before", "after"))
    if len(before) != middle or len(after) != len(columns) - middle - 1:
        return None
    cells = dict(zip(columns[:middle] + columns[middle + 1 :], map(amount, before + after), strict=True))
    start, cost = cells.get("start"), cells.get("price")
    if cost is None and start is not None and cells.get("end", start) > start:
        cost = cells["end"] - start
    return Entry(Span(0, len(line)), row["text"].strip(), start, cost)
