"""The orders in a chase's post, as both pages show them."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.parsing.chase_names import Names
from assistant.parsing.chase_reading import read_orders
from assistant.parsing.post import ReadPost
from assistant.render.wording import Wording
from assistant.text import Span


class Order(NamedTuple):
    span: Span
    text: str


def orders_in(read: ReadPost, author: str, names: Names, say: Wording) -> Iterator[Order]:
    """Where `names` don't know a target, the order is quoted instead."""
    orders = read_orders(read, author, names)
    if orders.surge:
        yield Order(orders.surge.span, say(f"player.order.{orders.surge.kind}"))
    for attack in orders.attacks:
        aim = ", ".join(attack.targets) or say.value(read.excerpt(attack.span), "quoted")
        yield Order(attack.span, say("player.order.melee" if attack.melee else "player.order.ranged", aim=aim))
    if orders.card:
        yield Order(orders.card.span, say("player.order.card", words=read.excerpt(orders.card.span)))
    if orders.benny:
        yield Order(
            orders.benny.span, say("player.order.benny-if" if orders.benny.conditional else "player.order.benny")
        )
    if orders.modifier:
        yield Order(orders.modifier.span, say("player.order.modifier", value=orders.modifier.value))
