"""A made-up sentence encoder: a token's state is its row of a table, plus 1/10 of its place."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def _sequence(name):
    return {"Sequence": {"id": name, "type_id": 0}}


def write_encoder(folder, vectors, files=None, places=False, pooled=False, external=False):
    """`vectors` maps words to their rows. `pooled` adds an output: the greatest of the states."""
    words = ["[UNK]", "[CLS]", *vectors]
    size = len(next(iter(vectors.values())))
    table = np.array([np.zeros(size), np.eye(size)[0], *vectors.values()], np.float32)
    (folder / "onnx").mkdir(parents=True)

    template = [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, _sequence("A")]
    tokenizer = {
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
    for name, content in {"tokenizer.json": tokenizer, **(files or {})}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return folder
