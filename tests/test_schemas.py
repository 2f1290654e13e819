import json
import runpy
from pathlib import Path

import jsonschema
import pytest
import yaml
from pydantic import ValidationError

from coursemake.adapters.replies import Addressed
from coursemake.core.contract import Stored, schema
from coursemake.core.typed import TypedFile
from coursemake.lessons.items import Cards

ROOT = Path(__file__).parent.parent
CONTRACTS = runpy.run_path(str(ROOT / "scripts/write_schemas.py"))["CONTRACTS"]


def written(name):
    return json.loads((ROOT / f"schemas/{name}.schema.json").read_bytes())


def test_every_kind_of_file_has_a_schema():
    kinds = {kind for base in (Stored, Addressed, TypedFile) for kind in base.__subclasses__()}
    assert set(CONTRACTS.values()) == kinds - {Addressed}
    assert {path.name.split(".")[0] for path in ROOT.glob("schemas/*")} == set(CONTRACTS)


@pytest.mark.parametrize("name", CONTRACTS)
def test_a_schema_agrees_with_its_model(name):
    assert written(name) == schema(CONTRACTS[name]), "run `scripts/run nox -s schemas`"
    jsonschema.Draft202012Validator.check_schema(written(name))


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("overlay", "topics/*.yaml"),
        ("course", "course.yaml"),
        ("teaching", "policies/teaching.yaml"),
    ],
)
def test_an_editor_accepts_the_sample_course_and_flags_a_misspelt_key(name, pattern):
    first, *others = (yaml.safe_load(path.read_bytes()) for path in ROOT.glob(pattern))
    for data in (first, *others):
        jsonschema.validate(data, written(name))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(first | {"titel": "x"}, written(name))


@pytest.mark.parametrize(
    ("change", "error"), [({"front": ""}, jsonschema.ValidationError), ({}, ValidationError)]
)
def test_an_artifact_that_breaks_its_schema_or_its_meaning_is_not_written(tmp_path, change, error):
    good = Cards(topic="t", cards=[{"id": "a", "front": "F", "back": "B", "claims": ["c"]}])
    good.save(tmp_path / "cards.json")
    bad = good.replace(cards=(*good.cards, good.cards[0].replace(**change)))
    with pytest.raises(error):
        bad.save(tmp_path / "cards.json")
    assert Cards.load(tmp_path / "cards.json") == good
