"""Each finding code has a case in fixtures/findings/, and the manual is built from those."""

import pytest

from assistant.render.wording import LANGUAGES, topic
from tests.forum import ROOT
from tests.manual import CASES, page

TOPICS = {"ellinwood": "ellinwood", "chase": "chase", "shared": "findings", "sources": "source-findings"}
WITH_EXAMPLES = [case for case in CASES if "fails" in case.data]


def name(case):
    return f"{case.group}/{case.code}"


@pytest.mark.parametrize("group", TOPICS)
def test_every_code_is_explained(group):
    assert {case.code for case in CASES if case.group == group} == set(topic(TOPICS[group]))


@pytest.mark.parametrize("case", WITH_EXAMPLES, ids=name)
def test_the_failing_post_gets_its_code_and_no_other_error(case):
    found = case.findings()
    assert case.code in {finding.code for finding in found}
    assert {finding.code for finding in found if finding.severity == "error"} <= {case.code}


@pytest.mark.parametrize("case", [case for case in WITH_EXAMPLES if case.can_be_mended], ids=name)
def test_the_mended_post_is_lawful(case):
    found = case.findings(mended=True)
    assert [finding.code for finding in found if finding.code == case.code or finding.severity == "error"] == []


@pytest.mark.parametrize("case", [case for case in CASES if case not in WITH_EXAMPLES], ids=name)
def test_a_code_that_needs_a_server_or_a_page_names_its_test(case):
    file, function = case.data["test"].split("::")
    assert f"def {function}(" in (ROOT / file).read_text(encoding="utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_manual_is_up_to_date(language):
    assert (ROOT / "docs" / language / "findings.md").read_text(encoding="utf-8") == page(language)
