"""Coverage-guided fuzzing of each parser: `python -m tests.fuzz TARGET [SECONDS] [libFuzzer options]`.

Needs the `fuzz` extra. Any exception but InputError is a crash. An input is slow if it takes long as it is, or if
repeating it costs far more than its length explains. Each kind of failure is saved once, and the run goes on.
"""

import hashlib
import re
import sys
import tempfile
import time
import tomllib
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["assistant", "tests"]):
    import assistant
    from assistant import InputError, explain
    from assistant.parsing.labels import read_label
    from assistant.parsing.markup import Markup
    from assistant.parsing.post import read_text
    from assistant.parsing.rolls import read_rolls
    from assistant.parsing.sheets import read_sheets
    from assistant.sources import address_in, join_threads
    from assistant.sources.content import kind_of
    from assistant.sources.cookies import cookies_for
    from assistant.sources.dates import read_time
    from assistant.sources.files import decode
    from assistant.sources.pagers import BACK, FORWARD, neighbour, page_parameter, with_parameters
    from assistant.sources.pages import read_page
    from assistant.text import Span

from tests import engines

FIXTURES = Path(__file__).parent.parent / "fixtures"
SLOW_SECONDS = 2.0
# One input in so many is also tried stretched to these two lengths; linear work grows fourfold between them.
STRETCH_EVERY, SHORT, LONG, TOO_STEEP = 200, 5_000, 20_000, 10
ADDRESS = "https://forum.example/Session.aspx?module=1&room=2"
THREE_ROLLS = "\nРезультат броска 1D100: 5\nРезультат броска 1D100: 50\nРезультат броска 1D100: 95\n"


def example(name):
    return (FIXTURES / "examples" / name).read_text(encoding="utf-8")


def inside(text, spans):
    for span in spans:
        assert 0 <= span.start <= span.end <= len(text), span


def markup(text):
    read = Markup(text)
    inside(text, [read.given(Span(0, len(read.plain))), *read.private.merged])
    inside(read.plain, [*read.bold.merged, *read.italic.merged, *read.spoilers.merged])


def rolls(text):
    for line in text.split("\n"):
        read_rolls([(line, Span(0, len(line)))])
    read = read_text(text)
    inside(read.post.text, [roll.span for roll in read.rolls])


def legend(text):
    assert all(number > 0 for number in read_text(f"Текст.{THREE_ROLLS}{text}").legend)


def plans(text):
    read = read_text(text)
    inside(read.post.text, [item.span for item in read.plan])
    assert all(item.cost is None or item.cost >= 0 for item in read.plan)


def speech(text):
    read = read_text(text)
    inside(read.post.text, [*(remark.span for remark in read.speech.remarks), *read.speech.reported])
    assert read.speech.words <= len(read.post.text)


def labels(text):
    read_label(text)
    for marked_up in (True, False):
        read_sheets(text, ["Джек Морроу", "Салли Рид"], marked_up)


def announcements(text):
    _ = read_text(text).announcement


def chase(text):
    post = f"\n\nФлинт\nplayer\n14.03.2036 12:00\n+ = -\n{text}\n"
    play(example("chase.txt") + post, example("chase.toml"))


def thread(content):
    read = assistant.read_thread(content)
    assert read.posts
    assert len(join_threads([read, read]).posts) <= len(read.posts)
    for post in read.posts:
        inside(post.text, post.parts or ())
        assert min(post.position(0)) >= 1


def page(content):
    """A saved page or archive, and the links that lead to its neighbours."""
    thread(content)
    if kind_of(text := decode(content)) == "html" and "href" in text:
        read = read_page(text)
        for direction in (FORWARD, BACK):
            neighbour(read, ADDRESS, direction)
        with_parameters(ADDRESS, **{page_parameter(read, ADDRESS): 2})


def reply(content):
    """An API's reply, and the short texts that come with a request: a cookie, an address, a time."""
    text = decode(content)
    if kind_of(text) == "json":
        return thread(content)
    address_in(text)
    read_time(text, text[:10])
    cookies = cookies_for(text, ("https", "forum.example", 443))
    assert not any("\n" in name + value for name, value in cookies.items())
    return None


def campaign(text):
    assistant.parse_campaign(text)


def whole(text):
    """A thread, and after a form feed its campaign file."""
    paste, _, settings = text.partition("\f")
    play(paste, settings or example("fight.toml"))


def play(paste, settings):
    rules = assistant.parse_campaign(settings)
    report = assistant.check(paste, rules)
    for kind in ("text", "json", "bbcode", "html", "reminder"):
        assistant.render_report(report, kind, campaign=rules)
    resolution = assistant.resolve(paste, rules)
    for kind in ("bbcode", "text", "json"):
        assistant.render_resolution(resolution, kind)
    assistant.notices(resolution)


def strings(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)
    elif isinstance(value, str) and len(value) > 20:
        yield value


def posts():
    corpus = tomllib.loads((FIXTURES / "corpus" / "posts.toml").read_text(encoding="utf-8"))
    examples = [post.text for name in ("fight.txt", "chase.txt") for post in assistant.read_thread(example(name)).posts]
    return [*strings(corpus), *examples]


def pastes():
    whole = engines.paste(engines.FIGHT)
    return [
        *(example(name)[start : start + 1500] for name in ("fight.txt", "chase.txt") for start in (0, 1000, 2000)),
        *(whole[:600].encode(encoding, "replace") for encoding in ("utf-8-sig", "utf-16", "koi8-r")),
        "Вход\n" + engines.paste(engines.FIGHT[:2], "{0.speaker} {0.nickname}\n{0.time:%d.%m.%Y %H:%M}\n =") * 2,
        "14.03.2026 20:15 Джек (dusty): Стой!\n14.03.2026 20:16 Салли (Полынь): Стою.",
        "Логин:\nПароль:",
    ]


def pages():
    pager = '<a rel="next" href="?module=1&room=2&p=2">2</a><a class="prev" href="/t">Назад</a><a>Вход</a>'
    secret = engines.Said("Джек", "dusty", "[private]— Тсс.[/private]", (("Скорость", 5),), "Вне игры.", "План: ждать")
    return [
        *(
            engine(posts, pager)
            for engine in engines.PAGES.values()
            for posts in (engines.FIGHT[2:], engines.FIGHT[1:2])
        ),
        *(engines.dm([secret], nesting=nesting) for nesting in engines.DM_NESTINGS.values()),
        *(engines.archive(engines.dm([secret]), transfer) for transfer in ("quoted-printable", "base64", "binary")),
        engines.dm([secret]).replace("commentItem", "card").replace("firstrow", "left"),
        engines.document('<input type="password">'),
    ]


def replies():
    older = '{"resource": {"text": "[b]Да[/b]", "created": "2026-03-14T20:15", "masterMessage": "Нет", "author": {}}}'
    return [
        *(api([post]) for api in (engines.dm_api, engines.mybb_api) for post in engines.FIGHT),
        older,
        '{"status": 403, "title": "Forbidden"}',
        "https://forum.example\nCookie: a=b; c=d",
        "#HttpOnly_.forum.example\tTRUE\t/\tTRUE\t0\tsession\tvalue",
        "forum.example/viewtopic.php?id=1",
        "Mar 14th, 2026 8:15 pm",
    ]


def campaigns():
    return [example("fight.toml"), example("chase.toml")]


def games():
    return [
        example("fight.txt"),
        *(f"{example(f'{name}.txt')}\f{example(f'{name}.toml')}" for name in ("fight", "chase")),
    ]


# Each target with its seeds. Those in RAW take bytes, as a file gives them.
TARGETS = {
    **{one.__name__: (one, posts) for one in (markup, rolls, legend, plans, speech, labels, announcements, chase)},
    "paste": (thread, pastes),
    "pages": (page, pages),
    "replies": (reply, replies),
    "campaign": (campaign, campaigns),
    "whole": (whole, games),
}
RAW = ("paste", "pages", "replies")


class Run:
    """Feeds one target. Text travels in windows-1251, so that one mutated byte is one Russian letter."""

    def __init__(self, name, folder):
        self.name, self.folder = name, folder
        self.target = TARGETS[name][0]
        self.count = 0
        self.seen = set()

    def __call__(self, data):
        self.count += 1
        if self.timed(data) > SLOW_SECONDS and self.timed(data) > SLOW_SECONDS:
            self.save("slow", f"slow {len(data) // 500}", data)
        elif data and self.count % STRETCH_EVERY == 0:
            self.stretch(data)

    def stretch(self, data):
        start = self.count // STRETCH_EVERY * 37 % len(data)
        piece = data[start : start + 1 + self.count // STRETCH_EVERY % 24]
        short, long = (data[:start] + piece * (size // len(piece)) + data[start:] for size in (SHORT, LONG))
        seconds = self.timed(long)
        if seconds > SLOW_SECONDS / 4 and min(seconds, self.timed(long)) > TOO_STEEP * self.timed(short):
            self.save("steep", f"steep {piece!r}", long)

    def timed(self, data):
        started = time.process_time()
        try:
            try:
                self.target(data if self.name in RAW else data.decode("cp1251", "replace"))
            except InputError as refusal:
                for language in ("ru", "en"):
                    explain(refusal, language)
        except Exception as failure:
            place = traceback.extract_tb(failure.__traceback__)[-1]
            if self.save("crash", f"{type(failure).__name__} at {place.filename}:{place.lineno}", data):
                traceback.print_exception(failure, limit=-4)
        return time.process_time() - started

    def save(self, kind, cause, data):
        if cause in self.seen:
            return False
        self.seen.add(cause)
        file = self.folder / f"{kind}-{hashlib.sha256(data).hexdigest()[:10]}"
        file.write_bytes(data)
        print(f"FOUND {cause}: {file}", file=sys.stderr)
        return True


def as_bytes(seed):
    return seed if isinstance(seed, bytes) else seed.encode("cp1251", "replace")


def write_dictionary(file, seeds):
    """Words and tags of the seeds and the grammars: coverage can't see inside a regular expression."""
    grammars = [as_bytes(one.read_text(encoding="utf-8")) for one in FIXTURES.with_name("grammar").glob("*.*")]
    tokens = set(
        re.findall(
            rb"[\xc0-\xff]{3,16}:?|\[/?\w{1,9}\]|</?\w{1,10}>?|class=\"[^\"]{1,40}\"|\"\w{2,20}\":",
            b" ".join(seeds + grammars),
        )
    )
    file.write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in token) + '"\n' for token in sorted(tokens)))


def import_late_modules():
    """The product imports these on first use, which would leave them without coverage."""
    with atheris.instrument_imports(include=["assistant"]):
        for room in ("sources", "parsing", "campaign", "systems", "render", "games"):
            root = Path(find_spec(f"assistant.{room}").origin).parent
            for file in sorted(root.rglob("[a-z]*.py")):
                import_module(".".join(["assistant", room, *file.relative_to(root).with_suffix("").parts]))


def main(name="", seconds="600", *options):
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    import_late_modules()
    folder = Path(tempfile.gettempdir(), "gm-assistant-fuzz", name)
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = [as_bytes(seed) for seed in TARGETS[name][1]()]
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    write_dictionary(folder / "words", seeds)
    settings = [f"-max_total_time={seconds}", f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/"]
    settings += ["-timeout=60", "-rss_limit_mb=1024", "-print_final_stats=1", "-verbosity=0"]
    atheris.Setup([sys.argv[0], str(corpus), *settings, *options], Run(name, folder))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
