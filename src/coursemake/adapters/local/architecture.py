"""The shape of a Llama or Granite model, as its `config.json` gives it."""

from typing import Any, Literal

import gguf
from pydantic import BaseModel, PositiveInt, ValidationError

from coursemake.core.errors import InputError

FAMILIES = ("LlamaForCausalLM", "GraniteForCausalLM")


class Architecture(BaseModel):
    """The settings that conversion honours. One that it can't honour is refused, not dropped."""

    model_type: Literal["llama", "granite"]
    vocab_size: PositiveInt
    hidden_size: PositiveInt
    intermediate_size: PositiveInt
    num_hidden_layers: PositiveInt
    num_attention_heads: PositiveInt
    num_key_value_heads: PositiveInt | None = None
    head_dim: PositiveInt | None = None
    max_position_embeddings: PositiveInt = 2048
    rms_norm_eps: float = 1e-6
    rope_theta: float = 10000
    rope_parameters: dict[str, Any] | None = None
    tie_word_embeddings: bool = False
    attention_multiplier: float = 1
    embedding_multiplier: float = 1
    residual_multiplier: float = 1
    logits_scaling: float = 1
    hidden_act: Literal["silu"] = "silu"
    attention_bias: Literal[False] = False
    mlp_bias: Literal[False] = False
    rope_scaling: None = None
    quantization_config: None = None

    @property
    def key_heads(self) -> int:
        """Heads of keys and values, which several heads of queries may share."""
        return self.num_key_value_heads or self.num_attention_heads

    @property
    def head_size(self) -> int:
        """The width of one head."""
        return self.head_dim or self.hidden_size // self.num_attention_heads

    def tensors(self) -> dict[str, tuple[str, tuple[int, ...]]]:
        """For each tensor's name in GGUF, its name in the safetensors and its shape."""
        width, inner = self.hidden_size, self.intermediate_size
        queries, keys = self.num_attention_heads * self.head_size, self.key_heads * self.head_size
        found: dict[str, tuple[str, tuple[int, ...]]] = {
            "token_embd": ("model.embed_tokens", (self.vocab_size, width)),
            "output_norm": ("model.norm", (width,)),
        }
        if not self.tie_word_embeddings:
            found["output"] = ("lm_head", (self.vocab_size, width))
        for layer in range(self.num_hidden_layers):
            for ours, theirs, shape in (
                ("attn_norm", "input_layernorm", (width,)),
                ("attn_q", "self_attn.q_proj", (queries, width)),
                ("attn_k", "self_attn.k_proj", (keys, width)),
                ("attn_v", "self_attn.v_proj", (keys, width)),
                ("attn_output", "self_attn.o_proj", (width, queries)),
                ("ffn_norm", "post_attention_layernorm", (width,)),
                ("ffn_gate", "mlp.gate_proj", (inner, width)),
                ("ffn_up", "mlp.up_proj", (inner, width)),
                ("ffn_down", "mlp.down_proj", (width, inner)),
            ):
                found[f"blk.{layer}.{ours}"] = (f"model.layers.{layer}.{theirs}", shape)
        return {
            f"{ours}.weight": (f"{theirs}.weight", shape) for ours, (theirs, shape) in found.items()
        }

    def describe(self, writer: gguf.GGUFWriter) -> None:
        """Put these settings into a GGUF file's header."""
        writer.add_vocab_size(self.vocab_size)
        writer.add_context_length(self.max_position_embeddings)
        writer.add_embedding_length(self.hidden_size)
        writer.add_feed_forward_length(self.intermediate_size)
        writer.add_block_count(self.num_hidden_layers)
        writer.add_head_count(self.num_attention_heads)
        writer.add_head_count_kv(self.key_heads)
        writer.add_key_length(self.head_size)
        writer.add_value_length(self.head_size)
        writer.add_rope_dimension_count(self.head_size)
        writer.add_rope_freq_base((self.rope_parameters or {}).get("rope_theta", self.rope_theta))
        writer.add_layer_norm_rms_eps(self.rms_norm_eps)
        if self.model_type == "granite":
            writer.add_attention_scale(self.attention_multiplier)
            writer.add_embedding_scale(self.embedding_multiplier)
            writer.add_residual_scale(self.residual_multiplier)
            writer.add_logit_scale(self.logits_scaling)


def read_architecture(config: dict[str, Any]) -> Architecture:
    """Raises InputError for a model that can't be converted faithfully."""
    family = (config.get("architectures") or ["not named"])[0]
    if family not in FAMILIES:
        raise InputError(f"its architecture is {family}, and only Llama and Granite are converted")
    try:
        shape = Architecture.model_validate(config)
    except ValidationError as error:
        setting = error.errors()[0]["loc"][0]
        raise InputError(f"`{setting}` in its config.json is missing or not supported") from None
    if (shape.rope_parameters or {}).get("rope_type", "default") != "default":
        raise InputError("`rope_parameters` in its config.json is not supported")
    return shape
