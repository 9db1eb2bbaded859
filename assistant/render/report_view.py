"""A report as templates see it. In a public view the secrets are gone before any template is called."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import filterfalse
from typing import NamedTuple

from assistant.findings import Finding
from assistant.render.marks import Run, marked_text
from assistant.render.wording import Wording
from assistant.systems.report import Awaited, CheckedPost, OrderLine, PlanLine, Report
from assistant.systems.waiting import DAYS_WITH_CONTACT, DAYS_WITHOUT_CONTACT
from assistant.text import Span

_LONGEST_PASSAGE = 400
_MOST_PASSAGES = 12
ADVICE = ("plan-short", "carry-ignored", "plan-overlap", "plan-repeated", "cost-unknown")
_FOR_THE_GM = ("correction-unused",)


class FindingView(NamedTuple):
    code: str
    severity: str
    title: str
    message: str
    passages: tuple[str, ...] = ()
    line: int | None = None
    column: int | None = None
    # A plan that fills the turn, and is only shorter than advised.
    is_tip: bool = False


class DraftView(NamedTuple):
    """What to paste into the forum's form: `dice` into the dice field, `legend` into the master message."""

    dice: tuple[str, ...]
    legend: str


class PostView(NamedTuple):
    anchor: str
    speaker: str
    details: str
    status: str
    # It belongs to the latest turn that has moves.
    recent: bool
    findings: tuple[FindingView, ...]
    # In a public view: the findings about its secrets, without passages, for its author alone.
    private: tuple[FindingView, ...]
    waived: tuple[str, ...]
    speech_words: int | None
    remarks: tuple[str, ...]
    rolls: tuple[str, ...]
    plan: tuple[PlanLine, ...]
    has_secrets: bool
    text: tuple[Run, ...]
    orders: tuple[str, ...] = ()

    @property
    def faults(self) -> str:
        return "; ".join(dict.fromkeys(f.title for f in self.findings if f.severity == "error"))


class ReportView(NamedTuple):
    title: str
    headline: str
    ok: bool
    earlier: str
    posts: tuple[PostView, ...]
    findings: tuple[FindingView, ...]
    awaited: tuple[str, ...]
    draft: DraftView | None
    public: bool
    word_limit: int | None
    turn_points: Fraction | None

    @property
    def recent(self) -> list[PostView]:
        """Of several posts, one line names those with a tip, so that it hides no graver remark."""
        own = [post for post in self.posts if post.recent]
        return [_without(post, lambda finding: finding.is_tip) for post in own] if self.tipped else own

    @property
    def tipped(self) -> list[str]:
        names = (post.speaker for post in self.posts if post.recent and any(one.is_tip for one in post.findings))
        return list(dict.fromkeys(names)) if len(self.posts) > 1 else []

    @property
    def older(self) -> list[PostView]:
        """Earlier posts are shown only if there is something to say about them."""
        earlier = (_without_advice(post) for post in self.posts if not post.recent)
        return [post for post in earlier if post.findings or post.private]


def _without_advice(post: PostView) -> PostView:
    """Advice on a plan's timing and prices is of no use once the turn or the fight is over."""
    return _without(post, lambda finding: finding.code in ADVICE)


def _without(post: PostView, is_dropped: Callable[[FindingView], bool]) -> PostView:
    findings, private = (tuple(filterfalse(is_dropped, listed)) for listed in (post.findings, post.private))
    calm = post.status == "warning" and all(finding.severity == "note" for finding in findings)
    return post._replace(findings=findings, private=private, status="fine" if calm else post.status)


def _is_the_gms(finding: Finding) -> bool:
    """Players have no use for advice on campaign files."""
    return finding.secret or finding.code == "other-game"


def view_report(report: Report, say: Wording, public: bool, with_text: bool = False) -> ReportView:
    shown = [post for post in report.posts if post.seat.role == "player" or (post.findings and not public)]
    recent = _recent([post for post in shown if not post.seat.aside_in])
    wrong = [post for post in shown if post.has_errors and id(post) not in recent]
    findings = (finding for finding in report.findings if not (public and _is_the_gms(finding)))
    posts = (_post(post, report, say, public, id(post) in recent, with_text) for post in shown)
    return ReportView(
        title=report.title,
        headline=_headline(report, [post for post in shown if id(post) in recent], say),
        ok=not any(post.has_errors for post in shown if id(post) in recent),
        earlier=say("report.earlier", count=len(wrong)) if wrong else "",
        posts=tuple(map(_without_advice, posts) if _mode_line(report, say) else posts),
        findings=tuple(
            FindingView(f.code, f.severity, say.title(f, report.system), say.message(f, report.system))
            for f in findings
        ),
        awaited=(*_mode_line(report, say), *awaited_lines(report.awaited, say)),
        draft=_draft(report, say, public) if report.is_draft and report.posts[0].dice else None,
        public=public,
        word_limit=report.word_limit,
        turn_points=report.turn_points,
    )


def _recent(posts: list[CheckedPost]) -> set[int]:
    """The posts of the last turn with moves; in main mode, the last one of each player."""
    players = [post for post in posts if post.seat.role == "player"]
    if not players:
        return set()
    last = max(players, key=lambda post: (post.fight or 0, post.turn or 0)) if players[-1].turn else players[-1]
    together = [post for post in players if (post.fight, post.turn) == (last.fight, last.turn)]
    return set(map(id, together if last.turn else {post.seat.character: post for post in together}.values()))


def draft_doubt(report: Report) -> str | None:
    """Why a draft with no error isn't yet called ready: `unread`, `secret` or `wordy`."""
    if not report.is_draft or (post := report.posts[0]).has_errors:
        return None
    codes = {finding.code for finding in post.findings}
    # Without its plan, the rolls that it needs aren't known.
    if not post.plan and "plan-unseen" in codes:
        return "unread"
    # Once sent, a secret can't be taken back.
    if "secret-in-text" in codes:
        return "secret"
    return "wordy" if "speech-uncertain" in codes else None


def _headline(report: Report, recent: list[CheckedPost], say: Wording) -> str:
    wrong = sum(post.has_errors for post in recent)
    unread = sum(post.seat.read.failure is not None for post in recent)
    if not recent:
        return say("report.headline.nobody")
    if unread and not wrong:
        return say("report.headline.unread", count=unread)
    if doubt := draft_doubt(report):
        return say(f"report.headline.draft-{doubt}")
    if len(report.posts) == 1:
        return say(f"report.headline.{'draft' if report.is_draft else 'post'}-{'wrong' if wrong else 'fine'}")
    if recent[0].turn is None:
        return say("report.headline.main")
    stage = say(f"names.stage.{report.system}", turn=recent[0].turn)
    return say(f"report.headline.{'wrong' if wrong else 'fine'}", stage=stage, wrong=wrong, count=len(recent))


def _mode_line(report: Report, say: Wording) -> tuple[str, ...]:
    """The headline may name the last turn of a fight that is over, while those awaited are the main mode's."""
    last = next((post for post in reversed(report.posts) if post.seat.role == "player"), None)
    return (say("fight.over"),) if report.awaited and report.turn is None and last and last.turn else ()


def awaited_lines(awaited: Iterable[Awaited], say: Wording) -> Iterable[str]:
    """One line for all who have been awaited since the same time."""
    names: dict[Awaited, list[str]] = {}
    for one in awaited:
        names.setdefault(one._replace(character=""), []).append(one.character)
    for (_, since, days), who in names.items():
        line = say("report.awaited.since" if since else "report.awaited.plain", names=who, since=since)
        limit = next((limit for limit in (DAYS_WITH_CONTACT, DAYS_WITHOUT_CONTACT) if (days or 0) >= limit), None)
        yield f"{line} {say(f'report.awaited.over-{limit}', days=days)}" if limit else line


def is_secret(finding: Finding, post: CheckedPost) -> bool:
    return finding.secret or any(map(post.seat.read.is_secret, finding.spans))


def position(finding: Finding, post: CheckedPost) -> tuple[int, int]:
    """A finding with no passage stands at the start of its post."""
    return post.seat.read.post.position(finding.spans[0].start if finding.spans else 0)


def _quotable(post: CheckedPost) -> set[Span]:
    """What a public report may quote. A plan, and the rolls that name its items, would show what hasn't begun."""
    speech = post.seat.read.speech
    required = (
        used.roll.span for used in post.rolls if used.purpose not in ("action", "mastery", None) and not used.secret
    )
    return {*(remark.span for remark in speech.remarks), *speech.reported, *required}


def _finding(finding: Finding, post: CheckedPost, system: str, say: Wording, quotable: set[Span] | None) -> FindingView:
    spans = [span for span in finding.spans if quotable is None or span in quotable]
    passages = tuple(_shortened(post.seat.read.excerpt(span)) for span in spans[:_MOST_PASSAGES])
    title, message = say.title(finding, system), say.message(finding, system)
    is_tip = finding.code == "plan-short" and not finding.variant
    return FindingView(finding.code, finding.severity, title, message, passages, *position(finding, post), is_tip)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_PASSAGE else text[:_LONGEST_PASSAGE] + "…"


def _post(post: CheckedPost, report: Report, say: Wording, public: bool, recent: bool, with_text: bool) -> PostView:
    read, system = post.seat.read, report.system
    hidden = [finding for finding in post.findings if public and is_secret(finding, post)]
    quotable = _quotable(post) if public else None
    findings = [_finding(finding, post, system, say, quotable) for finding in post.findings if finding not in hidden]
    if any(finding.severity == "error" for finding in hidden):
        findings.insert(0, FindingView("secret", "error", say("report.secret.title"), say("report.secret")))
    told = (finding for finding in hidden if finding.severity != "note" and finding.code not in _FOR_THE_GM)
    remarks = [
        remark for remark in post.seat.speech.remarks if remark.counted and post.turn and report.word_limit is not None
    ]
    whispers = public and any(read.is_secret(remark.span) for remark in remarks)
    severities = {finding.severity for finding in findings}
    return PostView(
        anchor=f"post-{post.seat.index + 1}",
        speaker=post.seat.character or say("report.draft" if read.is_draft else "report.post"),
        details=_details(post, report, say),
        status="error" if "error" in severities else "warning" if "warning" in severities else "fine",
        recent=recent,
        findings=tuple(findings),
        private=tuple(_finding(finding, post, system, say, set()) for finding in told),
        waived=() if public else tuple(say.title(finding, system) for finding in post.waived),
        speech_words=post.speech_words if post.turn and report.word_limit is not None and not whispers else None,
        remarks=() if whispers else tuple(_shortened(remark.text).rstrip(",") for remark in remarks[:_MOST_PASSAGES]),
        rolls=() if public else tuple(_rolls(post, say)),
        plan=() if public else post.plan,
        has_secrets=not public and bool(read.master.merged or read.private.merged),
        text=tuple(marked_text(post)) if with_text and not public else (),
        orders=() if public else tuple(_order(line, say) for line in post.orders),
    )


def _order(line: OrderLine, say: Wording) -> str:
    text = say(f"names.orders.{line.kind}") + (f" ({line.subject})" if line.subject else "")
    return say("report.otherwise", order=text) if line.fallback else text


def _details(post: CheckedPost, report: Report, say: Wording) -> str:
    sent = post.seat.read.post
    parts = [
        say(f"names.stage.{report.system}", turn=post.turn).lower() if post.turn and len(report.posts) > 1 else "",
        say("report.number", number=sent.number) if sent.number else "",
        say.value(sent.time) if sent.time else "",
    ]
    return ", ".join(filter(None, parts))


def _rolls(post: CheckedPost, say: Wording) -> Iterable[str]:
    for used in post.rolls:
        named = used.purpose not in (None, "action") or not used.label or used.label in ("action", "mandatory")
        name = say(f"names.purposes.{used.purpose or 'unknown'}") if named else say.value(used.label[:60], "quoted")
        yield f"{name} {used.roll.die if used.roll.value is None else used.roll.value}"


def _draft(report: Report, say: Wording, public: bool) -> DraftView:
    """Everyone sees a roll's label, so one for a secret item is named only in the legend."""
    dice, lines, legend = report.posts[0].dice, [], []
    for number, (die, purpose, item, secret) in enumerate((one for one in dice if not (public and one.item)), 1):
        name = item if purpose == "action" else say(f"names.purposes.{purpose}")
        lines.append(f"{die} # {say('report.secret-roll') if secret and purpose == 'action' else name}")
        legend.append(f"{number} - {name}")
    return DraftView(tuple(lines), "\n".join(legend) if report.has_plans else "")
