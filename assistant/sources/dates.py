"""Times as forums print them. They stay in the forum's own zone, since that is what the GM sees."""

import re
from datetime import datetime, timedelta

from assistant.patterns import rare

_MONTHS = "янв jan,фев feb,мар mar,апр apr,мая май may,июн jun,июл jul,авг aug,сен sep,окт oct,ноя nov,дек dec"
_MONTH = {name: number for number, names in enumerate(_MONTHS.split(","), 1) for name in names.split()}
_NAMED = rf"(?P<month>{'|'.join(_MONTH)})[^\W\d]{{0,6}}\.?"
_CLOCK = rare(r"(?<!\d)(\d\d?):(\d\d)(?::\d\d)?(?: ?([ap])m\b)?", re.IGNORECASE)
_DAYS = tuple(
    rare(rf"(?<![^\W_]){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
        rf"(?P<day>\d\d?) {_NAMED},? (?P<year>\d{{4}})",
        rf"{_NAMED} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})",
    )
)
_EPOCH = datetime(1970, 1, 1)


def read_time(text: str, stamp: str = "") -> datetime | None:
    """`stamp` is Unix time. It gives the day where the text says only «Сегодня 20:15»."""
    text = " ".join(text[:400].split())
    day, clock = next(filter(None, (pattern.search(text) for pattern in _DAYS)), None), _CLOCK.search(text)
    exact = _EPOCH + timedelta(seconds=int(stamp)) if stamp.isdecimal() and len(stamp) <= 10 else None
    if not clock:
        return exact
    hour = int(clock[1]) % 12 + 12 * (clock[3] in "pP") if clock[3] else int(clock[1])
    try:
        if day:
            month = _MONTH.get(day["month"].lower()) or int(day["month"])
            return datetime(int(day["year"]), month, int(day["day"]), hour, int(clock[2]))
        if exact:
            # Zones run from about ten hours behind UTC to fourteen ahead.
            earliest = exact.replace(second=0) - timedelta(hours=10)
            shown = earliest.replace(hour=hour, minute=int(clock[2]))
            return shown if shown >= earliest else shown + timedelta(days=1)
    except ValueError:
        pass
    return exact
