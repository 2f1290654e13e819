"""Every beat of every sample scene, and of scenes made to strain each grammar, in Chromium."""

import hashlib
import json
import random
from itertools import pairwise, permutations

import pytest
from scene_samples import STRAINS, strained
from teaching import SAMPLES, animated

from coursemake.lessons.scenes.given import GRAMMARS


def camera(page):
    """From a moment to a digest of its pixels. Playwright's own screenshot costs thrice as much."""
    session = page.context.new_cdp_session(page)
    picture = page.evaluate("picture.getBoundingClientRect().toJSON()")
    shot = {"clip": picture | {"scale": 1}, "optimizeForSpeed": True}

    def frame(seconds):
        page.evaluate("seconds => probe.seek(seconds)", seconds)
        png = session.send("Page.captureScreenshot", shot)["data"]
        return hashlib.sha256(png.encode()).hexdigest()

    return frame


def check(watch, bundle, filmed=True):
    beats = bundle.manifest.beats
    assert any(beat.kind == "predict" for beat in beats)
    page = watch(bundle.scene)
    faults = page.evaluate(
        "times => times.flatMap(t => (probe.seek(t), probe.faults().map(f => `${t} s, ${f}`)))",
        [beat.still for beat in beats],
    )
    assert faults == []
    if not filmed:
        return
    # The player's picture has no captions in it, so it is the drawing that must change.
    page.set_viewport_size({"width": 480, "height": 900})
    frame = camera(watch(bundle.player, page))
    frames = [frame(beat.still) for beat in beats]
    assert [at for at, (one, other) in enumerate(pairwise(frames), 1) if one == other] == []
    moments = [(beat.start + beat.still) / 2 for beat in beats[1 :: len(beats) // 3 + 1]]
    forwards = [frame(moment) for moment in moments]
    assert [frame(moment) for moment in reversed(moments)] == forwards[::-1]
    assert frame(0) == frames[0]


@pytest.mark.parametrize("topic", SAMPLES)
def test_a_sample_scene(watch, sample, topic):
    check(watch, animated(sample(topic)))


@pytest.mark.parametrize("strain", STRAINS)
@pytest.mark.parametrize("grammar", GRAMMARS)
def test_a_strained_scene(watch, teach, wide, grammar, strain):
    taught = teach(*strained(grammar, strain))
    assert (taught.checklist.failures(), taught.checklist.warnings) == ([], ())
    bundle = animated(taught)
    assert bundle.manifest.grammar == grammar
    check(watch, bundle, filmed=wide or strain not in ("forty", "long"))  # "forty-long" is both.


@pytest.mark.parametrize(
    ("svg", "fault"),
    [
        ('<text x="1270" y="300" font-size="20">far out</text>', "outside: far out"),
        ('<text x="45" y="55" font-size="20">on top</text>', "overlap: on top"),
        ('<text x="600" y="300" font-size="20">half of a…</text>', "cut short: half"),
        ('<text x="1225" y="300" font-size="20">spill</text>', "over an edge: spill"),
    ],
)
def test_the_probe_finds_a_planted_fault(watch, teach, svg, fault):
    page = watch(animated(teach(*strained("concept-card", "one"))).scene)
    page.evaluate("svg => picture.insertAdjacentHTML('beforeend', svg)", svg)
    assert any(found.startswith(fault) for found in page.evaluate("probe.faults()"))


def test_a_long_cycle_closes_within_one_picture_in_text_of_a_good_size(watch, teach):
    stages = ["evaporation", "water vapour", "clouds", "rain", "groundwater", "rivers", "the sea"]
    pairs = list(pairwise([*stages, stages[0]]))
    notes = "# Water\n\n" + " ".join(f"Then {one} leads on to {other}." for one, other in pairs)
    links = [{"from": one, "label": "leads on to", "to": other} for one, other in pairs]
    bundle = animated(teach(notes, json.dumps({"scene": {"mind_map": {"links": links}}})))
    check(watch, bundle)
    script = (
        "t => (probe.seek(t), probe.shown('text').map(x => [x.textContent, probe.box(x).height]))"
    )
    shown = dict(watch(bundle.player).evaluate(script, bundle.manifest.beats[-1].still))
    assert all(stage in " ".join(shown) for stage in stages) and min(shown.values()) >= 20


@pytest.mark.parametrize("seed", range(3))
def test_a_tangled_mind_map(watch, teach, seed):
    chance = random.Random(seed)
    names = [f"{'very ' * chance.randrange(5)}old tree {number}" for number in range(9)]
    pairs = chance.sample(list(permutations(names, 2)), 14)
    triples = [(one, chance.choice(["hides", "is far taller than"]), other) for one, other in pairs]
    notes = "# Trees\n\n" + " ".join(f"The {' '.join(triple)}." for triple in triples)
    links = [dict(zip(("from", "label", "to"), triple, strict=True)) for triple in triples]
    scene = {"mind_map": {"links": links}, "predict": "Which is tallest?"}
    check(watch, animated(teach(notes, json.dumps({"scene": scene}))))
