"""Each row of the benchmark. The two sides of a row take turns, so that a busy moment slows both."""

import compileall
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

import assistant
from assistant import check, parse_campaign, render_report, render_resolution, resolve
from tests.benchmark.archive import write_archive
from tests.benchmark.posts import Writer, page

_COMMAND = (sys.executable, "-c", "import sys; from assistant.cli import main; sys.exit(main())")
# A child's peak starts from its parent's size, so a small process stands between the benchmark and the command.
_PEAK = (
    "import resource, subprocess, sys;"
    "status = subprocess.run(sys.argv[1:], capture_output=True).returncode;"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)
_CORPUS = Path(__file__).parents[2] / "fixtures" / "corpus"
_SEEDS = count()


class Result(NamedTuple):
    """With no `against`, the target is for the value itself."""

    what: str
    unit: str
    value: float
    against: float | None
    target: float | None
    at_least: bool = False

    @property
    def score(self) -> float:
        return self.value if self.against is None else self.value / self.against

    @property
    def holds(self) -> bool:
        if self.target is None:
            return True
        return self.score >= self.target if self.at_least else self.score <= self.target


class Bench(NamedTuple):
    folder: Path
    repeats: int
    archive_posts: int


def _writer() -> Writer:
    """A new seed each time: the product never meets a post twice."""
    return Writer(next(_SEEDS))


def _cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def _run(*words: object) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        raise RuntimeError(f"The measured command failed:\n{done.stderr}")
    return done.stdout


def _wall_ms(*words: object) -> float:
    start = perf_counter()
    _run(*words)
    return 1000 * (perf_counter() - start)


def _middle(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    """The pair with the median ratio. Medians of each side apart may come from a slow minute and a quick one."""
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]


def _median_pair(pair: Callable[[], tuple[float, float]], repeats: int, warm_up: bool = True) -> tuple[float, float]:
    if warm_up:
        pair()
    return _middle([pair() for _ in range(repeats)])


def _to_json(*texts: str) -> None:
    for text in texts:
        render_report(check(text, mode="combat" if len(texts) > 1 else "auto"), "json")


def post(bench: Bench) -> Iterator[Result]:
    import bbcode
    import razdel

    stripper, many = bbcode.Parser(), 100

    def tokenise(texts: list[str]) -> None:
        for text in texts:
            list(razdel.tokenize(stripper.strip(text)))

    def alone() -> tuple[float, float]:
        writer = _writer()
        texts = [writer.combat_post() for _ in range(many)]
        return _cpu_ms(_to_json, *texts) / many, _cpu_ms(tokenise, texts) / many

    def together() -> tuple[float, float]:
        turns = list(islice(_writer().fight(), many))
        return _cpu_ms(_to_json, page(turns)) / many, _cpu_ms(tokenise, [turn.text for turn in turns]) / many

    for what, pair in (("A lone post", alone), ("A post in a thread", together)):
        measured = _median_pair(pair, 4 * bench.repeats)
        yield Result(f"{what} to JSON, against `bbcode` and `razdel`", "ms", *measured, 1.5)
    # Each is met once, so the first use of a rare rule or word is paid for here too.
    sets = [tomllib.loads(file.read_text(encoding="utf-8"))["case"] for file in sorted(_CORPUS.glob("*.toml"))]
    labelled = [[case["post"] for case in cases] for cases in sets]
    pairs = [(_cpu_ms(_to_json, *texts) / len(texts), _cpu_ms(tokenise, texts) / len(texts)) for texts in labelled]
    yield Result("A lone post of the labelled sets, likewise", "ms", *_middle(pairs), None)


def start(bench: Bench) -> Iterator[Result]:
    file = bench.folder / "turn.txt"
    # pip compiles what it installs, Lark and Jinja too; a checkout may never have been.
    compileall.compile_dir(Path(assistant.__file__).parent, quiet=1)

    def pair() -> tuple[float, float]:
        file.write_text(page(list(_writer().fight(1))), encoding="utf-8")
        return _wall_ms(*_COMMAND, "check", file), _wall_ms(sys.executable, "-c", "import lark, jinja2")

    what = "`check` of one turn from a cold start, against `import lark, jinja2`"
    yield Result(what, "ms", *_median_pair(pair, 3 * bench.repeats), 2.5)


def _growth(name: str, work: Callable[[str, str], object], repeats: int) -> Result:
    def timed(turns: int) -> float:
        writer = _writer()
        return _cpu_ms(work, page(list(writer.fight(turns))), writer.campaign())

    def pair() -> tuple[float, float]:
        # Ten small threads hold as many posts as the large one, so both sides are measured as closely.
        return timed(200), sum(timed(20) for _ in range(10)) / 10

    timed(100)
    return Result(f"`{name}` of 1,000 posts, against 100", "ms", *_median_pair(pair, repeats, warm_up=False), 11)


def long_check(bench: Bench) -> Iterator[Result]:
    yield _growth("check", lambda text, toml: render_report(check(text, parse_campaign(toml)), "json"), bench.repeats)


def long_resolve(bench: Bench) -> Iterator[Result]:
    yield _growth("resolve", lambda text, toml: render_resolution(resolve(text, parse_campaign(toml))), bench.repeats)


def _batch(bench: Bench, posts: int, jobs: int) -> tuple[object, ...]:
    """The command for a first run over an archive."""
    archive, out = bench.folder / f"archive-{posts}", bench.folder / "out"
    if not archive.exists():
        write_archive(archive, posts, broken=False)
    shutil.rmtree(out, ignore_errors=True)
    return (*_COMMAND, "batch", archive, "--out", out, "--jobs", jobs)


def workers(bench: Bench) -> Iterator[Result]:
    def pair() -> tuple[float, float]:
        one, two = (_wall_ms(*_batch(bench, bench.archive_posts, jobs)) / 1000 for jobs in (1, 2))
        return one, two

    what = f"`batch` of {bench.archive_posts:,} posts with one worker, against two"
    yield Result(what, "s", *_median_pair(pair, min(bench.repeats, 3), warm_up=False), 1.7, at_least=True)


def memory(bench: Bench) -> Iterator[Result]:
    in_a_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    sizes = (2 * bench.archive_posts, bench.archive_posts // 5)
    large, small = (int(_run(sys.executable, "-c", _PEAK, *_batch(bench, size, 2))) / in_a_megabyte for size in sizes)
    yield Result(f"Peak memory of `batch` at {sizes[0]:,} posts, against {sizes[1]:,}", "MB", large, small, 1.3)
    yield Result("The largest process of that `batch`", "MB", large, None, 200)


def page_edit(_: Bench) -> Iterator[Result]:
    taken = import_module("tests.benchmark.player_page").median_edit_ms()
    yield Result("The player's page, from an edit to its verdict", "ms", taken, None, 100)


ROWS = {
    "post": post,
    "start": start,
    "check": long_check,
    "resolve": long_resolve,
    "workers": workers,
    "memory": memory,
    "page": page_edit,
}
