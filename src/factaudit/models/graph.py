"""A small builder of ONNX graphs, which streams the weights to a file beside the graph."""

import itertools
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
Operand = str | Array | int | list[int]

WEIGHTS_FILE = "weights.bin"
_PAGE = 65536  # weights that start on a page are mapped, so unused embedding rows cost no memory


class Graph:
    def __init__(self, weights: BinaryIO, quantize: bool) -> None:
        self._weights = weights
        self._quantize = quantize
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._names = (f"t{number}" for number in itertools.count())

    def op(self, kind: str, *inputs: Operand, **attributes: Any) -> str:
        """Add a node, and return the name of its output."""
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, outputs: int, *inputs: Operand, **attributes: Any) -> list[str]:
        names = [next(self._names) for _ in range(outputs)]
        operands = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self._nodes.append(helper.make_node(kind, operands, names, **attributes))
        return names

    def linear(self, rows: str, weight: Array, bias: Array, *, exact: bool = False) -> str:
        """`rows @ weight.T + bias`, in 8-bit integers unless the graph or this layer is exact."""
        if exact or not self._quantize:
            return self.op("Add", self.op("MatMul", rows, weight.T), bias)
        # Seven bits, because x86 processors without VNNI overflow on products of two full bytes.
        step = np.maximum(np.abs(weight).max(axis=1), 1e-8) / 63
        integers = np.rint(weight / step[:, None]).astype(np.int8).T
        # A few tokens have activations tens of times larger than the rest. With one scale for the whole input
        # they would leave the others almost no precision, so each token is brought to the same range first.
        size = self.op("Max", self.op("ReduceMax", rows, [1]), self.op("Neg", self.op("ReduceMin", rows, [1])))
        size = self.op("Add", size, np.array(1e-8, np.float32))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", rows, size), integers, step, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, size), bias)

    def save(self, path: Path, inputs: list[str], output: str) -> None:
        self._nodes.append(helper.make_node("Identity", [output], ["output"]))
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs],
            [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())

    def _constant(self, value: Array | int | list[int]) -> str:
        array = value if isinstance(value, np.ndarray) else np.array(value, np.int64)
        name = next(self._names)
        if array.nbytes < _PAGE:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % _PAGE))
        tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, entry in {"location": WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(entry))
        self._weights.write(np.ascontiguousarray(array).data)
        self._constants.append(tensor)
        return name
