"""Rewrite an encoder's ONNX graph: products in 8 bits, and inner layers as further outputs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Without VNNI, a processor adds two products in 16 bits. Weights of 7 bits cannot overflow that.
_LARGEST_WEIGHT, _LARGEST_VALUE, _ZERO = 63, 127, 128
_SMALLEST_MATRIX = 10_000  # numbers; a smaller product gains nothing
_PROJECTIONS = 3  # attention's query, key and value all read a layer's input


class Network:
    def __init__(self, graph: Path | onnx.ModelProto) -> None:
        self._model = onnx.load(graph) if isinstance(graph, Path) else graph
        self._graph = self._model.graph
        self._weights = {
            tensor.name: tensor
            for tensor in self._graph.initializer
            if len(tensor.dims) == 2
            and tensor.data_type == onnx.TensorProto.FLOAT
            and np.prod(tensor.dims) >= _SMALLEST_MATRIX
        }

    def inner_layers(self) -> tuple[str, ...]:
        """The states a third and two thirds of the way up, if it is a transformer."""
        readers = Counter(node.input[0] for node in self._graph.node if self._is_product(node))
        states = [name for name, count in readers.items() if count == _PROJECTIONS]
        return tuple(states[len(states) * n // 3] for n in (1, 2) if len(states) >= 3)

    def rewritten(self, layers: Sequence[str], quantised: bool, tables: bool = False) -> bytes:
        """The graph with these `layers` as further outputs. This network changes in place.

        If it is `quantised`, its `tables` of token embeddings can be too, which only saves space.
        """
        self._graph.output.extend(helper.make_empty_tensor_value_info(name) for name in layers)
        if quantised:
            nodes = list(self._quantised_nodes(tables))
            used = {name for node in nodes for name in node.input}
            unused = [n for n, t in enumerate(self._graph.initializer) if t.name not in used]
            for place in reversed(unused):
                if self._graph.initializer[place].name in self._weights:
                    del self._graph.initializer[place]
            self._graph.ClearField("node")
            self._graph.node.extend(nodes)
            if all(opset.domain != "com.microsoft" for opset in self._model.opset_import):
                self._model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
        return self._model.SerializeToString()

    def _is_product(self, node: Any) -> bool:
        return node.op_type == "MatMul" and node.input[1] in self._weights

    def _constant(self, name: str, value: Any, kind: type) -> str:
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value, kind), name))
        return name

    def _quantised_lookup(self, node: Any) -> Iterator[Any]:
        (name, ids), (result,) = node.input, node.output
        table = numpy_helper.to_array(self._weights[name])
        scales = np.abs(table).max(axis=1, keepdims=True).clip(1e-12) / _LARGEST_VALUE
        table = table / scales
        whole = self._constant(f"{result}/table", np.rint(table, out=table), np.int8)
        by_row = self._constant(f"{result}/scales", scales, np.float32)
        yield helper.make_node("Gather", [whole, ids], [f"{result}/8"])
        yield helper.make_node("Gather", [by_row, ids], [f"{result}/scale"])
        yield helper.make_node("Cast", [f"{result}/8"], [f"{result}/32"], to=onnx.TensorProto.FLOAT)
        yield helper.make_node("Mul", [f"{result}/32", f"{result}/scale"], [result])

    def _quantised_nodes(self, tables: bool) -> Iterator[Any]:
        """Each token has a scale of its own, so no text's result depends on its batch."""
        one, zero = self._constant("8/one", 1, np.float32), self._constant("8/0", _ZERO, np.uint8)
        step = self._constant("8/step", 1 / _LARGEST_VALUE, np.float32)
        tiny = self._constant("8/tiny", 1e-12, np.float32)
        opset = max(
            found.version for found in self._model.opset_import if found.domain in ("", "ai.onnx")
        )
        axes: tuple[list[str], dict[str, Any]] = ([], {"axes": [-1]})
        if opset >= 18:  # from then on they are an input
            axes = [self._constant("8/last", [-1], np.int64)], {}
        done = set()
        for node in self._graph.node:
            if tables and node.op_type == "Gather" and node.input[0] in self._weights:
                yield from self._quantised_lookup(node)
                continue
            if not self._is_product(node):
                yield onnx.NodeProto.FromString(node.SerializeToString())
                continue
            (given, matrix), (result,) = node.input, node.output
            if given not in done:
                done.add(given)
                yield helper.make_node("Abs", [given], [f"{given}/size"])
                yield helper.make_node(
                    "ReduceMax", [f"{given}/size", *axes[0]], [f"{given}/most"], **axes[1]
                )
                yield helper.make_node("Add", [f"{given}/most", tiny], [f"{given}/scale"])
                yield helper.make_node("Reciprocal", [f"{given}/scale"], [f"{given}/by"])
                yield helper.make_node("Mul", [given, f"{given}/by"], [f"{given}/unit"])
                yield helper.make_node(
                    "QuantizeLinear", [f"{given}/unit", step, zero], [f"{given}/8"]
                )
            weights = numpy_helper.to_array(self._weights[matrix])
            scales = np.abs(weights).max(axis=0).clip(1e-12) / _LARGEST_WEIGHT
            whole = self._constant(f"{result}/weights", np.rint(weights / scales), np.int8)
            by_column = self._constant(f"{result}/scales", scales / _LARGEST_VALUE, np.float32)
            inputs = [f"{given}/8", whole, one, by_column, zero]
            yield helper.make_node(
                "MatMulIntegerToFloat", inputs, [f"{result}/product"], domain="com.microsoft"
            )
            yield helper.make_node("Mul", [f"{result}/product", f"{given}/scale"], [result])
