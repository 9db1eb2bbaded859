"""Writes a generated archive: `python -m tests.benchmark.archive FOLDER --posts 100000`."""

from argparse import ArgumentParser
from itertools import count, islice
from pathlib import Path

from tests.benchmark.posts import Writer, page

_ROOMS_IN_A_GAME = 8
_POSTS_ON_A_PAGE = 50
BROKEN = {"пустой.txt": b"", "оборванный.txt": bytes(range(32)) * 40, "обрывок.json": b'{"resources": [{"gameText": "'}


def write_archive(folder: Path, posts: int, broken: bool = True) -> None:
    """Games of several rooms, each of 50 to 150 posts on pages of 50. Every other game has a campaign file."""
    for game in count(1):
        writer = Writer(f"game {game}")
        name = f"{writer.prose.thing(0).capitalize()} {writer.prose.name()}а"
        home = folder / f"{game:03} {name}"
        home.mkdir(parents=True, exist_ok=True)
        if game % 2:
            (home / "campaign.toml").write_text(writer.campaign(), encoding="utf-8")
        if broken and game % 25 == 1:
            for file, content in BROKEN.items():
                (home / file).write_bytes(content)
        for room in range(1, _ROOMS_IN_A_GAME + 1):
            turns = list(islice(writer.game(), min(posts, writer.chance.randint(50, 150))))
            title = f"{name} | ходы игроков | {writer.prose.thing(0).capitalize()} {writer.prose.name()}а"
            for number, start in enumerate(range(0, len(turns), _POSTS_ON_A_PAGE), 1):
                text = page(turns[start : start + _POSTS_ON_A_PAGE], title, start + 1)
                encoding = "cp1251" if room == 3 else "utf-8"
                (home / f"комната {room}, стр. {number}.txt").write_text(text, encoding=encoding)
            posts -= len(turns)
            if not posts:
                return


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--posts", type=int, default=100_000)
    arguments = parser.parse_args()
    write_archive(arguments.folder, arguments.posts)
