"""A copy is judged by the numbers on its own page, and a failing judge blames nobody."""

from unittest import mock

from helpers import use_story
import pytest

from conjugacy.tutor import stored, stories
from conjugacy.tutor.answers import beta, number
from conjugacy.tutor.checking import judge
from conjugacy.tutor.comparing import compare
from conjugacy.tutor.registry import CHOICES, QUESTIONS, choice, question, reordered
from conjugacy.tutor.stories import Facts


@pytest.fixture(autouse=True)
def fresh_kernel():
    with (
        mock.patch.dict(stories.ON_THE_PAGE, clear=True),
        mock.patch.dict(QUESTIONS),
        mock.patch.dict(CHOICES),
    ):
        yield


def saved(verdict):
    return stored.read(verdict._repr_mimebundle_()[stored.MIME_TYPE])


def against(answer, right):
    return compare(answer, right, [], reason="", reread="")


def test_a_copy_is_judged_by_its_own_numbers():
    assert judge("0a", share=3 / 12).status == "correct"
    use_story(0, tosses=10, heads=1)
    assert judge("0a", share=1 / 10).status == "correct"
    assert judge("0a", share=3 / 12).status == "not yet"


def test_the_story_of_one_exercise_leaves_the_others_alone():
    use_story(10, tosses=10, heads=1)
    assert judge("0a", share=3 / 12).status == "correct"


def test_a_missing_fact_is_never_taken_from_elsewhere():
    use_story(0, tosses=12)
    verdict = judge("0a", share=3 / 12)
    assert verdict.status == "not checked"
    assert "has changed" in verdict.message
    assert saved(verdict) == ("0a", "not attempted", None)
    assert judge("0a", share=...).status == "not attempted"


def test_a_later_exercise_needs_its_first_cell():
    question("91a", seeds=number)(lambda story, seeds: against(seeds, story.seeds))
    assert "Run the first cell" in judge("91a", seeds=40).message
    use_story(91, seeds=40)
    assert judge("91a", seeds=40).status == "correct"


def test_a_page_needs_only_the_facts_that_are_read():
    class Garden(Facts):
        seeds: list[int]
        added_next_year: int

    @question("91a", total=number)
    def all_seeds(story: Garden, total: float):
        return against(total, sum(story.seeds))

    seeds = [10, 30]
    use_story(91, seeds=seeds)
    seeds.append(5)  # the student's own list is hers to change
    assert judge("91a", total=40).status == "correct"


def test_a_fact_has_no_default():
    with pytest.raises(TypeError, match="no default"):

        class Garden(Facts):
            seeds: int = 40


@pytest.mark.parametrize("error", [ZeroDivisionError, ValueError, KeyError, AttributeError])
def test_a_bug_in_a_judge_is_not_the_students_mistake(error):
    question("91a", prior=beta)(mock.Mock(side_effect=error("oops")))
    verdict = judge("91a", prior=(2, 3))
    assert verdict.status == "not checked"
    assert error.__name__ in verdict.message
    assert saved(verdict) == ("91a", "not attempted", None)


def test_an_extreme_answer_that_overflows_gets_a_verdict():
    question("91a", x=number)(lambda x: against(x**5, 32))
    assert judge("91a", x=1e200).mistake == "out of range"


def test_a_name_is_found_in_either_case():
    choice("93A", a=("wrong", "No."), b=(None, "Yes."))
    assert judge("93A", choice="b").status == judge("93a", choice="B").status == "correct"


def test_a_reordered_choice_leaves_the_old_letters_alone():
    choice("93a", a=("first", "No."), b=(None, "Yes."), c=("third", "Nor this."))
    reordered("93a-again", like="93a", order="bca")
    assert [judge("93a", choice=x).mistake for x in "abc"] == ["first", None, "third"]
    assert [judge("93a-again", choice=x).mistake for x in "abc"] == [None, "third", "first"]
    with pytest.raises(ValueError, match="each of the letters"):
        reordered("93a-short", like="93a", order="bb")
