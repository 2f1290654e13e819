import pytest

from coursemake.publish.site_content import parts
from coursemake.sources.document import passage, walk

RIVERS = "1. Where does a river start?\n2. Where does a river end?\n3. What is a bend called?\n"
KEYED = {
    "Where does a river start?": "Source",
    "Where does a river end?": "Mouth",
    "What is a bend called?": "Meander",
}


def keyed(taught):
    return {item.prompt: item.key for item in taught.quiz.items if item.origin == "author"}


@pytest.mark.parametrize(
    "key",
    [
        "## Answers\n\n1. Source\n2. Mouth\n3. Meander",
        "## Answers\n\n1. Source\n1. Mouth\n1. Meander",
        "## Answers\n\n1. Source\n3. Meander\n2. Mouth",
        "## Answers\n\n- Source\n- Mouth\n- Meander",
        "## Solutions\n\n**1.** Source\n\n**2.** Mouth\n\n**3.** Meander",
        "## Mark scheme\n\n| Q | Answer |\n|-|-|\n| 1 | Source |\n| 2 | Mouth |\n| 3 | Meander |",
        "## Answer key\n\n1. Source 2. Mouth 3. Meander",
        "## Answers to the questions\n\n1. Source\n2. Mouth\n3. Meander",
        "## Answers\n\nQuestions: 1) Source, 2) Mouth, 3) Meander",
    ],
)
def test_a_key_is_paired_by_its_written_numbers(teach, key):
    assert keyed(teach(f"# R\n\n## Questions\n\n{RIVERS}\n{key}\n")) == KEYED


def test_numbered_paragraphs_are_problems_unless_they_need_the_one_before(teach):
    problems = ["What is 3 + 4?", "Repeat it with 5.", "What is 2 + 9?"]
    listed = "\n\n".join(f"**Problem {n}.** {one}" for n, one in enumerate(problems, 1))
    taught = teach(f"# S\n\n## Problems\n\n{listed}\n\n## Solutions\n\n1. 7\n2. 8\n3. 11\n")
    assert keyed(taught) == {"What is 3 + 4?": "7", "What is 2 + 9?": "11"}


def test_a_key_may_skip_a_question(teach):
    taught = teach(f"# R\n\n## Questions\n\n{RIVERS}\n## Answers\n\n2. Mouth\n3. Meander\n")
    assert list(keyed(taught).items()) == list(KEYED.items())[1:]


@pytest.mark.parametrize(
    "rest",
    [
        "## Answers to last week's homework\n\n1. Rain\n2. Snow\n3. Hail",
        "## Answers\n\n1. Mouth\n2. Meander",
        "## Answers\n\n2. Mouth\n3. Meander\n4. Delta",
        "## More\n\n1. Is ice wet?\n2. Is fog?\n3. Is dew?\n\n## Answers\n\n1. No\n2. Yes\n3. Yes",
    ],
)
def test_a_key_that_may_belong_elsewhere_is_not_used_and_says_so(teach, rest):
    taught = teach(f"# R\n\n## Questions\n\n{RIVERS}\n{rest}\n")
    assert keyed(taught) == {}
    assert "these answers are not used" in taught.checklist.warnings[0]


@pytest.mark.parametrize(
    "key",
    [
        "### Part B\n\n1. 9\n2. 12\n\n### Part A\n\n1. 5\n2. 4",
        "Part A: 1. 5 2. 4\n\nPart B: 1. 9 2. 12",
        "1. 5\n2. 4\n3. 9\n4. 12",
    ],
)
def test_each_part_gets_its_own_answers(teach, key):
    first = "## Part A\n\n1. What is half of 10?\n2. What is half of 8?"
    second = "## Part B\n\n1. What is a third of 27?\n2. What is a third of 36?"
    taught = teach(f"# Sums\n\n{first}\n\n{second}\n\n## Answers\n\n{key}\n")
    assert list(keyed(taught).values()) == ["5", "4", "9", "12"]


def test_an_instruction_stays_with_each_exercise(teach):
    notes = (
        "# S\n\n## Exercises\n\nDouble each number.\n\n1. 12\n2. 20\n\n## Answers\n\n1. 24\n2. 40"
    )
    assert keyed(teach(notes)) == {
        "Double each number.\n\n12": "24",
        "Double each number.\n\n20": "40",
    }


@pytest.mark.parametrize(
    ("options", "answer", "key"),
    [
        ("4 1 2", "2", "2"),
        ("4 1 2", "a", "4"),
        ("A G B", "G", "G"),
        ("C D A", "C", None),
        ("an a", "a", None),
    ],
)
def test_an_answer_that_reads_like_a_label_is_never_guessed(teach, options, answer, key):
    listed = "".join(f"   {label}) {o}\n" for label, o in zip("abc", options.split(), strict=False))
    taught = teach(f"# Q\n\n## Quiz\n\n1. Which one?\n{listed}\n   Answer: {answer}\n")
    assert keyed(taught).get("Which one?") == key
    assert [claim.key for claim in taught.checklist.claims] == [key] * bool(key)


@pytest.mark.parametrize(
    "notes",
    [
        "- Ice sinks in water. (F)\n- Ice melts at zero degrees. (T)",
        "- Ice sinks in water. FALSE\n- Ice melts at zero degrees. ✅",
        "## True or false?\n\n1. Ice sinks in water.\n2. Ice melts at zero degrees.\n\n"
        "## Answers\n\n1. False\n2. True",
    ],
)
def test_statements_to_judge_are_keyed_by_their_marks(teach, notes):
    taught = teach(f"# Ice\n\n{notes}\n")
    assert [(item.prompt.split("\n")[-1], item.key) for item in taught.quiz.items] == [
        ("Ice sinks in water.", "False"),
        ("Ice melts at zero degrees.", "True"),
    ]


def test_questions_and_answers_make_cards_unless_they_lean_on_each_other(teach):
    taught = teach(
        """
        # Markets

        Q: Why does demand slope down?
        A: People buy more at lower prices.

        Q: And supply?
        A: It slopes up.

        **What is a shortage?**
        More demand than supply.
        """
    )
    assert taught.cards == {
        "Why does demand slope down?": "People buy more at lower prices.",
        "What is a shortage?": "More demand than supply.",
    }


@pytest.mark.parametrize(
    "notes",
    [
        "## Myths\n\n**Myth:** Bats are blind.\n**Fact:** Indoors, all bats can see well.",
        "Many people think that bats are blind. In fact, all bats can see well.",
    ],
)
def test_a_myth_and_its_fact_are_a_misconception(teach, notes):
    [(prompt, key)] = keyed(teach(f"# Bats\n\n{notes}\n")).items()
    assert "“Bats are blind.”" in prompt
    assert key.endswith(", all bats can see well.")


def test_a_fact_is_not_stated_again_with_its_label(teach):
    notes = "# Bats\n\nMyth: Bats are blind.\n\nFact: Bats of every kind can see well.\n"
    assert [one.text for one in teach(notes).lesson.claims] == ["Bats of every kind can see well."]


def test_answers_are_folded_on_the_page(teach):
    inline = "## Quiz\n\n1. Is a delta wet?\n\n   Answer: Mostly\n"
    notes = (
        f"# R\n\n{inline}\n## Questions\n\n{RIVERS}\n## Answers\n\n1. Source\n\n## Next\n\nLakes."
    )
    blocks = [block for part in parts(teach(notes).lesson) for block in part.blocks]
    folded = [passage(block.children) for block in walk(blocks) if block.role == "solution"]
    assert folded == ["Answer: Mostly", "1. Source"]
