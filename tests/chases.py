"""Builds chases for the tests."""

from assistant import parse_campaign
from tests.forum import gm, resolved, room

SEED = "a long and secret phrase"


def rolled(orders, trait, wild=1, *more, sides=8):
    """A post's text. Each of `more` is a further line of dice; `wild=None` leaves that die out."""
    lines = [f'1D{sides}E: {trait} - "Вождение"', *[f'1D6E: {wild} - "Дикий кубик"'] * (wild is not None), *more]
    return "\n".join([orders or "Еду.", *(f"Результат броска {line}" for line in lines)])


def runner(name, *keys):
    die = [] if any(key.startswith(("die", "rides_with")) for key in keys) else ['die = "d8"']
    return "\n".join([f'[characters."{name}"]', *die, *keys])


def dealt(hands, number=1):
    return "\n".join([f"[turns.{number}.cards]", *(f'"{name}" = {cards.split()}' for name, cards in hands.items())])


def chase(*sections, top="", seed=SEED):
    return parse_campaign(f'version = 1\nsystem = "chase"\nseed = "{seed}"\n{top}\n' + "\n".join(sections))


def rounds(*posts_by_round):
    """Each round is a dict of speakers and texts."""
    posts = [post for n, one in enumerate(posts_by_round, 1) for post in (gm(f"Раунд {n}."), *one.items())]
    return room(*posts)


def played(posts, *sections, top=""):
    """The JSON of one round. Everyone who posts is a d8 Wild Card, unless a section says otherwise."""
    plain = [runner(name) for name in posts if not any(f'[characters."{name}"]' in one for one in sections)]
    return resolved(rounds(posts), chase(*plain, *sections, top=top))


def column(result, key):
    return {one["character"]: one[key] for one in result["runners"]}


def penalties(result):
    return [(attack["character"], attack["penalty"]) for attack in result["attacks"]]
