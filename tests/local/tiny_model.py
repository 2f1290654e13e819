"""A random model in the hub's format, and its forward pass as Transformers defines it."""

import json
from functools import cached_property
from urllib.request import ProxyHandler, Request, build_opener

import gguf
import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from coursemake.adapters.local.architecture import read_architecture
from coursemake.adapters.local.convert import convert
from coursemake.adapters.local.quantise import kind_for, quantise
from coursemake.adapters.local.vocabulary import read_vocabulary

TEXT = (
    "def f(x):\n    if x:\n        return [\n            10, 2024,\n\t-3.5]\n# naïve 数学 🙂 it's\n"
)
TEMPLATE = (
    "Today: {{ strftime_now('%Y') }}\n{% for m in messages %}<{{ m.role }}>"
    "{% if m.reasoning_content %}<think>{{ m.reasoning_content }}</think>{% endif %}"
    "{{ m.content }}\n"
    "{% endfor %}{% if add_generation_prompt %}<assistant>{% endif %}"
)
WIDTH, HEADS, KEY_HEADS, HEAD, LAYERS = 256, 4, 2, 64, 2
GRANITE = {
    "attention_multiplier": 0.2,
    "embedding_multiplier": 3.0,
    "residual_multiplier": 0.6,
    "logits_scaling": 2.0,
    "tie_word_embeddings": True,
}


class Tiny:
    """Granite has tied embeddings and bfloat16. Llama has neither, and splits digits."""

    def __init__(self, folder, family):
        self.folder, self.is_granite = folder, family == "granite"
        self.tokenizer = _tokenizer(digits=not self.is_granite)
        self.config = {
            "architectures": [f"{family.title()}ForCausalLM"],
            "model_type": family,
            "vocab_size": self.tokenizer.get_vocab_size() + 3,
            "hidden_size": WIDTH,
            "intermediate_size": WIDTH,
            "num_hidden_layers": LAYERS,
            "num_attention_heads": HEADS,
            "num_key_value_heads": KEY_HEADS,
            "max_position_embeddings": 8192,
            "rope_theta": 500.0,
        } | (GRANITE if self.is_granite else {})
        self.settings = {"eos_token": {"content": "<|end|>"}, "chat_template": TEMPLATE}
        self.architecture = read_architecture(self.config)
        random, self.weights = np.random.default_rng(0), {}
        for name, shape in self.architecture.tensors().values():
            values = random.normal(*((1, 0.2) if len(shape) == 1 else (0, 0.08)), shape)
            self.weights[name] = (values.astype("f4").view("u4") & 0xFFFF0000).view("f4")
        self.files = {
            "config.json": json.dumps(self.config).encode(),
            "tokenizer.json": self.tokenizer.to_str().encode(),
            "tokenizer_config.json": json.dumps(self.settings).encode(),
            "model-00001-of-00002.safetensors": self._shard(list(self.weights)[:7]),
            "model-00002-of-00002.safetensors": self._shard(list(self.weights)[7:]),
        }

    @cached_property
    def gguf(self):
        for name, content in self.files.items():
            (self.folder / name).write_bytes(content)
        tokenizer, size = json.loads(self.tokenizer.to_str()), self.config["vocab_size"]
        vocabulary = read_vocabulary(tokenizer, self.settings, size)
        target = self.folder / "tiny-Q4_K_M.gguf"
        convert(self.architecture, vocabulary, self.folder.glob("*.safetensors"), target, int)
        return target

    def log_odds(self, tokens):
        """Of each next token, from weights that are rounded as the converted ones are."""
        weights, setting = dict(self.weights), self.config.get
        for ours, (name, shape) in self.architecture.tensors().items():
            if len(shape) == 2:
                kind = kind_for(ours, shape, LAYERS)
                weights[name] = gguf.dequantize(quantise(weights[name], kind), kind)

        def normed(x, name):
            return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-6) * weights[f"{name}.weight"]

        def through(x, name):
            return x @ weights[f"{name}.weight"].T

        def heads(x):
            x = x.reshape(len(tokens), -1, HEAD).swapaxes(0, 1)
            return x.repeat(HEADS // len(x), 0)

        def rotated(x):
            turns = np.outer(range(len(tokens)), 500.0 ** -(np.arange(0, HEAD, 2) / HEAD))
            (a, b), cos, sin = np.split(x, 2, -1), np.cos(turns), np.sin(turns)
            return np.concatenate([a * cos - b * sin, b * cos + a * sin], -1)

        x = weights["model.embed_tokens.weight"][tokens] * setting("embedding_multiplier", 1)
        residual = setting("residual_multiplier", 1)
        for at in (f"model.layers.{layer}" for layer in range(LAYERS)):
            h = normed(x, f"{at}.input_layernorm")
            q, k, v = (heads(through(h, f"{at}.self_attn.{part}_proj")) for part in "qkv")
            scores = rotated(q) @ rotated(k).swapaxes(1, 2)
            shares = np.tril(np.exp(scores * setting("attention_multiplier", HEAD**-0.5)))
            h = (shares / shares.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(-1, WIDTH)
            x = x + residual * through(h, f"{at}.self_attn.o_proj")
            h = normed(x, f"{at}.post_attention_layernorm")
            gate, up = through(h, f"{at}.mlp.gate_proj"), through(h, f"{at}.mlp.up_proj")
            x = x + residual * through(gate / (1 + np.exp(-gate)) * up, f"{at}.mlp.down_proj")
        last = "model.embed_tokens" if self.is_granite else "lm_head"
        logits = through(normed(x[-1], "model.norm"), last) / setting("logits_scaling", 1)
        return logits - np.log(np.exp(logits).sum())

    def _shard(self, names):
        header, data = {}, b""
        for name in names:
            values = self.weights[name]
            raw = ((values.view("u4") >> 16).astype("u2") if self.is_granite else values).tobytes()
            header[name] = {
                "dtype": "BF16" if self.is_granite else "F32",
                "shape": values.shape,
                "data_offsets": [len(data), len(data) + len(raw)],
            }
            data += raw
        text = json.dumps(header).encode()
        return len(text).to_bytes(8, "little") + text + data


def _tokenizer(*, digits):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = split = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        special_tokens=["<|end|>"], initial_alphabet=split.alphabet(), show_progress=False
    )
    tokenizer.train_from_iterator([TEXT], trainer)
    if digits:
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Digits(True), split])
    return tokenizer


def ask(url, key, route, **body):
    """Call one of llama.cpp's own routes."""
    address, headers = url.removesuffix("v1") + route, {"Authorization": f"Bearer {key}"}
    request = Request(address, json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)
