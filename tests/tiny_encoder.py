"""Made-up sentence encoders."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def _sequence(name):
    return {"Sequence": {"id": name, "type_id": 0}}


def _tokenizer(known):
    words = ["[UNK]", "[CLS]", *known]
    template = [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, _sequence("A")]
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "model": {
            "type": "WordLevel",
            "vocab": {word: number for number, word in enumerate(words)},
            "unk_token": "[UNK]",
        },
        "post_processor": {
            "type": "TemplateProcessing",
            "single": template,
            "pair": [*template, _sequence("B")],
            "special_tokens": {"[CLS]": {"id": "[CLS]", "ids": [1], "tokens": ["[CLS]"]}},
        },
    }


def _write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return folder


def write_transformer(folder, vectors, layers=1, files=None):
    """A BERT in PyTorch's form alone. `vectors` maps words to rows, of a size that 4 divides."""
    import torch
    from transformers import BertConfig, BertModel

    size = len(next(iter(vectors.values())))
    sizes = {"hidden_size": size, "intermediate_size": size, "num_attention_heads": 4}
    torch.manual_seed(0)
    network = BertModel(BertConfig(vocab_size=len(vectors) + 2, num_hidden_layers=layers, **sizes))
    network.embeddings.word_embeddings.weight.data[2:] = torch.tensor(np.array([*vectors.values()]))
    network.save_pretrained(folder)
    settings = {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[UNK]"}
    own = {"tokenizer.json": _tokenizer(vectors), "tokenizer_config.json": settings}
    return _write(folder, own | (files or {}))


def write_encoder(folder, vectors, files=None, places=False, pooled=False, external=False):
    """In ONNX form. A token's state is its row of `vectors`, plus 1/10 of its place.

    `pooled` adds an output: the greatest of the states.
    """
    size = len(next(iter(vectors.values())))
    table = np.array([np.zeros(size), np.eye(size)[0], *vectors.values()], np.float32)
    (folder / "onnx").mkdir(parents=True)
    inputs, outputs = ["input_ids"], ["last_hidden_state"]
    by_place = np.outer(np.arange(300), np.ones(size)).astype(np.float32) / 10
    tables = [numpy_helper.from_array(table, "table")]
    nodes = [helper.make_node("Gather", ["table", "input_ids"], ["rows"])]
    if places:
        inputs.append("position_ids")
        tables.append(numpy_helper.from_array(by_place, "by_place"))
        nodes.append(helper.make_node("Gather", ["by_place", "position_ids"], ["places"]))
    nodes.append(helper.make_node("Sum", ["rows", "places"][: 1 + places], outputs))
    if pooled:
        outputs.append("sentence_embedding")
        nodes.append(helper.make_node("ReduceMax", outputs[:1], outputs[1:], axes=[1], keepdims=0))
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info(name, TensorProto.INT64, ["b", "t"]) for name in inputs],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        tables,
    )
    onnx.save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)]),
        folder / "onnx/model.onnx",
        save_as_external_data=external,
        location="model.onnx_data",
        size_threshold=0,
    )
    return _write(folder, {"tokenizer.json": _tokenizer(vectors), **(files or {})})
