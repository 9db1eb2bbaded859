"""phpBB 3 in its default style, prosilver."""

from assistant.sources.engines import Engine

ENGINE = Engine(
    signs=("post",),
    post=('div.post[id^="p"]',),
    body="div.content",
    speaker=(".author strong", ".author :is(.username, .username-coloured)", ".postprofile dt"),
    time=(".author",),
    edited=(".notice",),
    roles={"drop": ".signature, .notice, .codebox > p, .inline-attachment"},
    title=("h2.topic-title", "#page-body h2", "title"),
    pager=".pagination",
)
