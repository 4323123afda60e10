"""From the makers' weights to the int8 model that faster-whisper loads.

CTranslate2's own converter needs PyTorch, and holds all the weights at once as floats.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError
from safetensors import safe_open
from tokenizers import Tokenizer

from exchange.speech.sources import WEIGHTS, damaged

_HEAD_WIDTH = 64
_TIME_TOKENS = 1501


class _Generation(BaseModel):
    suppress_tokens: list[NonNegativeInt] = Field(min_length=1)
    begin_suppress_tokens: list[NonNegativeInt] = Field(min_length=1)
    alignment_heads: list[tuple[NonNegativeInt, NonNegativeInt]] = Field(min_length=1)
    lang_to_id: dict[str, NonNegativeInt] = Field(min_length=1)


def convert(source: Path, target: Path, progress: Callable[[float], None]) -> None:
    """The weights have been checked. Of the other two files there are several editions, so those are checked here."""
    weights = _Weights(source / WEIGHTS, progress)
    width, bands, _kernel = weights.shape("encoder.conv1")
    heads = width // _HEAD_WIDTH
    spec = WhisperSpec(weights.layers("encoder"), heads, weights.layers("decoder"), heads)
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights)
    tokens = _vocabulary(source / "tokenizer.json", len(spec.decoder.embeddings.weight))
    spec.register_vocabulary(tokens)
    _configure(spec.config, source / "generation_config.json", tokens, len(spec.decoder.layer), heads)
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    (target / "preprocessor_config.json").write_text(json.dumps({"feature_size": bands}), "ascii")


class _Weights:
    def __init__(self, path: Path, progress: Callable[[float], None]) -> None:
        self._path = path
        with self._open() as file:
            self._names = set(file.keys())
        self._progress = progress
        self._read = 0

    def _open(self) -> Any:
        """Anew for each tensor: all that was read of an open file stays in memory."""
        return safe_open(self._path, "numpy")

    def shape(self, part: str) -> list[int]:
        with self._open() as file:
            return list(file.get_slice(f"model.{part}.weight").get_shape())

    def layers(self, half: str) -> int:
        return sum(name.startswith(f"model.{half}.") and name.endswith("fc1.bias") for name in self._names)

    def tensor(self, name: str) -> NDArray[np.float32]:
        self._read += 1
        self._progress(self._read / len(self._names))
        with self._open() as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

    def norm(self, spec: Any, part: str) -> None:
        spec.gamma, spec.beta = self.tensor(f"{part}.weight"), self.tensor(f"{part}.bias")

    def linear(self, spec: Any, *parts: str) -> None:
        """Several are fused into one. The projections of keys have no bias."""
        spec.weight, spec.weight_scale = _in_int8(np.concatenate([self.tensor(f"{each}.weight") for each in parts]))
        spec.bias = np.concatenate(
            [
                np.zeros(self.shape(each)[0], np.float32) if each.endswith("k_proj") else self.tensor(f"{each}.bias")
                for each in parts
            ]
        )


def _fill_encoder(spec: Any, weights: _Weights) -> None:
    weights.linear(spec.conv1, "encoder.conv1")
    weights.linear(spec.conv2, "encoder.conv2")
    _fill_half(spec, weights, "encoder")


def _fill_decoder(spec: Any, weights: _Weights) -> None:
    embeddings = _in_int8(weights.tensor("decoder.embed_tokens.weight"))
    spec.embeddings.weight, spec.embeddings.weight_scale = embeddings
    spec.projection.weight, spec.projection.weight_scale = embeddings
    _fill_half(spec, weights, "decoder")
    for number, layer in enumerate(spec.layer):
        part = f"decoder.layers.{number}.encoder_attn"
        weights.norm(layer.attention.layer_norm, f"{part}_layer_norm")
        weights.linear(layer.attention.linear[0], f"{part}.q_proj")
        weights.linear(layer.attention.linear[1], f"{part}.k_proj", f"{part}.v_proj")
        weights.linear(layer.attention.linear[2], f"{part}.out_proj")


def _fill_half(spec: Any, weights: _Weights, half: str) -> None:
    spec.position_encodings.encodings = weights.tensor(f"{half}.embed_positions.weight")
    weights.norm(spec.layer_norm, f"{half}.layer_norm")
    for number, layer in enumerate(spec.layer):
        part = f"{half}.layers.{number}"
        weights.norm(layer.self_attention.layer_norm, f"{part}.self_attn_layer_norm")
        weights.linear(layer.self_attention.linear[0], *(f"{part}.self_attn.{each}_proj" for each in "qkv"))
        weights.linear(layer.self_attention.linear[1], f"{part}.self_attn.out_proj")
        weights.norm(layer.ffn.layer_norm, f"{part}.final_layer_norm")
        weights.linear(layer.ffn.linear_0, f"{part}.fc1")
        weights.linear(layer.ffn.linear_1, f"{part}.fc2")


def _in_int8(weight: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """With a scale for each row. It overwrites `weight`."""
    rows = weight.reshape(len(weight), -1)
    largest = np.maximum(rows.max(axis=1), -rows.min(axis=1))
    scales = (127 / np.where(largest > 1e-30, largest, 127)).astype(np.float32)
    rows *= scales[:, np.newaxis]
    return np.rint(rows, out=rows).astype(np.int8).reshape(weight.shape), scales


def _vocabulary(tokenizer: Path, size: int) -> list[str]:
    """Older tokenizers lack the tokens for times, which come last."""
    try:
        numbers = Tokenizer.from_file(str(tokenizer)).get_vocab()
    except Exception:  # The library raises no narrower kind.
        raise damaged(tokenizer.name) from None
    tokens = sorted(numbers, key=lambda token: numbers[token])[: size - _TIME_TOKENS]
    if len(tokens) != size - _TIME_TOKENS or tokens[-1] != "<|notimestamps|>":
        raise damaged(tokenizer.name)
    return [*tokens, *(f"<|{step * 0.02:.2f}|>" for step in range(_TIME_TOKENS))]


def _configure(config: Any, path: Path, tokens: list[str], layers: int, heads: int) -> None:
    try:
        given = _Generation.model_validate_json(path.read_bytes())
    except ValidationError:
        raise damaged(path.name) from None
    languages = list(given.lang_to_id.values())
    if max(*given.suppress_tokens, *given.begin_suppress_tokens, *languages) >= len(tokens):
        raise damaged(path.name)
    if not all(layer < layers and head < heads for layer, head in given.alignment_heads):
        raise damaged(path.name)
    config.suppress_ids, config.suppress_ids_begin = given.suppress_tokens, given.begin_suppress_tokens
    config.alignment_heads, config.lang_ids = given.alignment_heads, sorted(languages)
