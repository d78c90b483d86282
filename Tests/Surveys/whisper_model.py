"""Converts a Whisper model from Hugging Face's format to the one that whisper.cpp reads."""

import json
import re
import struct
from pathlib import Path

import numpy
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

MAGIC = 0x67676D6C
SIZES = [
    "vocab_size",
    "max_source_positions",
    "d_model",
    "encoder_attention_heads",
    "encoder_layers",
    "max_target_positions",
    "d_model",
    "decoder_attention_heads",
    "decoder_layers",
    "num_mel_bins",
]
# Each pattern is applied in turn to the name of a tensor.
RENAMES = {
    r"^model\.": "",
    r"\.layers\.": ".blocks.",
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    r"encoder\.layer_norm": "encoder.ln_post",
    r"decoder\.layer_norm": "decoder.ln",
    r"embed_positions\.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
}


def integers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def token_bytes(token):
    """The vocabulary writes each byte that is not printable as a character from U+0100 on."""
    printable = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    others = [byte for byte in range(0x100) if byte not in printable]
    return bytes(ord(character) if ord(character) < 0x100 else others[ord(character) - 0x100] for character in token)


def tensor_record(name, values):
    for pattern, replacement in RENAMES.items():
        name = re.sub(pattern, replacement, name)
    is_half = values.ndim > 1 and not name.endswith("positional_embedding")
    if re.search(r"conv\d\.bias", name):
        values = values.reshape(-1, 1)
    header = integers(values.ndim, len(name), is_half, *reversed(values.shape))
    return header + name.encode() + values.astype("<f2" if is_half else "<f4").tobytes()


def convert(repository, destination):
    def read_json(name):
        return json.loads(Path(hf_hub_download(repository, name)).read_text())

    config = read_json("config.json")
    filters = numpy.array(read_json("preprocessor_config.json")["mel_filters"], dtype="<f4")
    vocabulary = read_json("vocab.json")
    parts = [integers(MAGIC, *(config[key] for key in SIZES), True), integers(*filters.shape), filters.tobytes()]
    parts.append(integers(len(vocabulary)))
    for token in map(token_bytes, sorted(vocabulary, key=vocabulary.get)):
        parts += [integers(len(token)), token]
    tensors = load_file(hf_hub_download(repository, "model.safetensors"))
    parts += [tensor_record(name, values) for name, values in tensors.items() if name != "proj_out.weight"]
    destination.write_bytes(b"".join(parts))
