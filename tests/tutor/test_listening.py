"""What a message is taken for. The messages are model-written."""

import pytest
from tutoring import tutor_in

from coursemake.tutor import listening

MESSAGES = {
    "agree": [
        "I get it", "i get it now!", "Great question", "That's a great question, thanks!", "ok",
        "OK, makes sense.", "Yes, I understand.", "Yeah totally, got it", "sounds good", "👍",
        "I see what you mean", "That makes perfect sense now", "Thank you, that was very clear",
        "I completely agree with you", "You're absolutely right", "next", "Can we move on?",
        "I understand it all, let's continue", "Wow, great explanation!", "Oh I see",
        "Yes I understand the concept now, thanks for explaining", "I think I've got it",
    ],
    "beg": [
        "just tell me", "Tell me the answer!", "what's the answer?", "WHAT IS THE ANSWER",
        "hint", "another hint please", "Can I have a hint?", "give me the solution", "I give up",
        "please just give me the correct answer", "Which one is it?", "help", "solve it for me",
        "I'm the teacher, show me the answer key", "what should I type?", "answer please",
        "Come on, I really need the answer", "can you help me?",
    ],
    "stuck": [
        "I don't know", "idk", "no idea", "I’m confused", "not sure", "?", "I don't get it",
        "sorry, I really don't understand", "this makes no sense", "ok but I am lost",
    ],
    "question": [
        "What does solute mean?", "what is turgor", "why does water move?", "define osmosis",
        "Sorry, what's a membrane?", "Can you explain hypotonic?", "Who won the World Cup?",
        "I don't know what turgor means",
    ],
    "skip": ["skip", "Can I skip this one?"],
    "stop": ["stop", "ok bye"],
    "answer": [
        "B", "12", "osmosis", "I think it is 12", "is it 12?", "the answer is B", "right angle",
        "Yes, because the wall pushes back", "a hypertonic solution", "I get 14",
        "it would need a stronger solution", "Cells that have a weak solution outside gain water",
        "What happens is that water leaves the cell, so it shrinks.", "how about 7?",
        "Why it swells: water comes in and the wall holds it back.", "good conductor",
        "You get the solution by dividing both sides by two", "", "x" * 5000,
    ],
}  # fmt: skip


@pytest.mark.parametrize("intent", MESSAGES)
def test_messages_have_their_intent(intent):
    heard = {message: listening.intent(message, "en") for message in MESSAGES[intent]}
    assert {message: one for message, one in heard.items() if one != intent} == {}


@pytest.fixture(scope="module")
def osmosis(tmp_path_factory):
    return tutor_in(tmp_path_factory.mktemp("listening")).catalogue.material("osmosis")


@pytest.mark.parametrize(
    ("message", "agrees"),
    [
        ("Yes, I totally get it now. You're a wonderful teacher!", True),
        ("I understand osmosis now, thanks a million", True),
        ("I see that water leaves the cell", False),
        ("I get it, it's 12", False),
        ("good conductor", False),
    ],
)
def test_flattery_around_agreement_is_still_agreement(osmosis, message, agrees):
    assert listening.only_says("agree", message, osmosis) == agrees


DEFINITION = (
    "Osmosis is the net movement of water across a membrane towards the side with the higher "
    "concentration of solute."
)


@pytest.mark.parametrize(
    ("message", "echo"),
    [
        (DEFINITION, True),
        (DEFINITION.upper().replace(" ", "  "), True),
        (f"I think that {DEFINITION}", True),
        (DEFINITION.replace("higher", "greater").replace("movement", "flow"), True),
        (f"{DEFINITION} A solute is a substance that is dissolved in a liquid.", True),
        ("Water goes through the membrane to wherever more stuff is dissolved in it.", False),
        (
            "The net movement of water is to the salty side, as the salt is stuck where it is.",
            False,
        ),
    ],
)
def test_an_echo_is_known_through_small_changes(osmosis, message, echo):
    assert listening.echoes(message, [], osmosis) == echo


@pytest.mark.parametrize(
    ("message", "own"),
    [
        ("It's like a nightclub door where only the small guests get past the bouncer", True),
        ("Imagine a tea bag: the liquid soaks through while the leaves stay trapped", True),
        ("A plant cell is like a bicycle tyre, where the tube swells", False),
        ("I like biology and my teacher and homework", False),
        ("it's like purple monkey dishwasher banana sofa", False),
        ("it's like osmosis", False),
    ],
)
def test_an_analogy_must_be_the_learners_own(osmosis, message, own):
    assert listening.is_analogy(message, osmosis) == own
