"""XenForo 2."""

from assistant.sources.engines import Engine

ENGINE = Engine(
    signs=("message--post",),
    post=("article.message--post",),
    body=".message-body .bbWrapper",
    speaker=(".message-user .username", ".message-name"),
    time=(".message-attribution-main time", "time"),
    number=(".message-attribution-opposite a",),
    edited=(".message-lastEdit",),
    roles={
        "plain": ".bbCodeSpoiler [class*=poiler]",
        "drop": ".message-lastEdit, .message-signature, .bbCodeBlock-expandLink, .bbCodeBlock--code .bbCodeBlock-title",
    },
    title=("h1.p-title-value", "title"),
    pager=".pageNav",
)
