"""T1 to T6, with the numbers of the rules' own tables and examples."""

import pytest

from assistant.campaign.fight import Scales
from assistant.systems.ellinwood.degrees import Outcome, outcome_of, skill_bonus, superiority, target_of

SU, SN = (lambda degree: Outcome(True, degree)), (lambda degree: Outcome(False, degree))


@pytest.mark.parametrize(
    ("margin", "degree"),
    [(0, 0), (4, 0), (5, 1), (19, 1), (20, 2), (29, 2), (30, 3), (39, 3), (40, 4), (49, 4), (50, 5), (79, 5)],
)
def test_t1_success_by_margin(margin, degree):
    assert outcome_of(80 - margin, 80, Scales()) == SU(degree)


@pytest.mark.parametrize(("margin", "degree"), [(1, 0), (4, 0), (5, 1), (19, 1), (20, 2), (30, 3), (49, 4), (50, 5)])
def test_t1_failure_by_margin(margin, degree):
    assert outcome_of(20 + margin, 20, Scales()) == outcome_of(20 + margin, 20, Scales(), skilled=True) == SN(degree)


@pytest.mark.parametrize(
    ("margin", "degree"), [(0, 1), (12, 1), (13, 2), (26, 2), (27, 3), (36, 3), (37, 4), (49, 4), (50, 5)]
)
def test_t2_the_skilled_scale(margin, degree):
    assert outcome_of(80 - margin, 80, Scales(), skilled=True) == SU(degree)


def test_t3_t5_each_attribute_is_clamped_before_the_mean_is_rounded_down():
    assert target_of([55, 60]) == 57
    assert target_of([130, 51]) == 75
    assert target_of([-20, 51]) == 25


@pytest.mark.parametrize(
    ("before", "bonus", "after"), [(SN(1), 1, SN(0)), (SN(0), 1, SU(1)), (SU(1), -2, SN(1)), (SU(1), -1, SU(0))]
)
def test_t4_the_outcome_flips_only_past_zero(before, bonus, after):
    assert before.shifted(bonus) == after


def test_t4_a_masters_half_d10_replaces_the_pros_one():
    assert [skill_bonus("master", d10) for d10 in (1, 2, 7, 10)] == [0, 1, 3, 5]
    assert (skill_bonus("pro", None), skill_bonus("plain", 10)) == (1, 0)


def test_t6_superiority():
    assert superiority(SU(2), SN(1)) == 3
    assert superiority(SU(0), SN(0)) == 0
    assert SU(0).rank > SN(0).rank > SN(1).rank
