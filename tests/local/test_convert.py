import json

import gguf
import numpy as np
import pytest
from tiny_model import TEXT, Tiny, ask

from coursemake.adapters.local.architecture import read_architecture
from coursemake.adapters.local.quantise import Kind, kind_for, quantise
from coursemake.adapters.local.server import serving
from coursemake.adapters.local.vocabulary import read_vocabulary
from coursemake.core.errors import InputError


@pytest.mark.parametrize("family", ["granite", "llama"])
def test_the_converted_model_splits_and_predicts_as_the_original(tmp_path, family):
    tiny = Tiny(tmp_path, family)
    text = TEXT + "<|end|>x  =  12345\r\n"
    tokens = tiny.tokenizer.encode(text).ids
    with serving(f"local/{tiny.gguf}") as server:
        assert ask(*server, "tokenize", content=text)["tokens"] == tokens
        answer = ask(*server, "completion", prompt=tokens, n_predict=1, n_probs=50, temperature=0)
    likeliest = answer["completion_probabilities"][0]["top_logprobs"]
    expected = tiny.log_odds(tokens)[[token["id"] for token in likeliest]]
    assert [token["logprob"] for token in likeliest] == pytest.approx(list(expected), abs=0.25)
    assert np.abs(expected - [token["logprob"] for token in likeliest]).mean() < 0.07


@pytest.mark.parametrize(
    ("kind", "error"), [(Kind.Q4_K, 0.08), (Kind.Q6_K, 0.02), (Kind.Q8_0, 0.01), (Kind.F32, 1e-9)]
)
def test_another_reader_gets_the_weights_back(kind, error):
    rows = np.random.default_rng(0).normal(size=(8, 512)).astype("f4")
    assert (gguf.dequantize(quantise(rows, kind), kind) - rows).std() < error


def test_embeddings_and_rows_that_fill_no_block_keep_more_bits():
    assert kind_for("blk.9.ffn_up.weight", (8192, 2048), 40) == Kind.Q4_K
    assert kind_for("token_embd.weight", (49159, 2048), 40) == Kind.Q8_0
    assert kind_for("blk.9.ffn_up.weight", (2560, 960), 32) == Kind.Q8_0


@pytest.mark.parametrize(
    "change",
    [
        {"rope_scaling": {"rope_type": "llama3"}},
        {"rope_parameters": {"rope_type": "yarn"}},
        {"attention_bias": True},
        {"hidden_act": "gelu"},
        {"hidden_size": None},
    ],
)
def test_a_setting_that_would_be_lost_is_refused_by_name(granite, change):
    with pytest.raises(InputError, match=next(iter(change))):
        read_architecture(granite.config | change)


@pytest.mark.parametrize(
    "change",
    [
        {"pre_tokenizer": {"type": "Metaspace"}},
        {"pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": True}},
        {"normalizer": {"type": "NFC"}},
    ],
)
def test_a_tokenizer_that_would_split_otherwise_is_refused(granite, change):
    tokenizer = json.loads(granite.tokenizer.to_str()) | change
    with pytest.raises(InputError, match="tokenizer"):
        read_vocabulary(tokenizer, granite.settings, granite.config["vocab_size"])
