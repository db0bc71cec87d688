"""Writes the tiny graphs beside this file with ONNX's own library. Token N has the vector of N's row in an identity."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def save(name: str, pools: bool = False, ir_version: int = 8, opset: int = 17, external: bool = False) -> None:
    table = numpy_helper.from_array(np.eye(8, dtype=np.float32), "table")
    nodes = [helper.make_node("Gather", ["table", "input_ids"], ["token_embeddings"])]
    if pools:
        nodes.append(helper.make_node("ReduceMax", ["token_embeddings"], ["sentence_embedding"], axes=[1], keepdims=0))
    inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])]
    outputs = [helper.make_tensor_value_info(node.output[0], TensorProto.FLOAT, None) for node in nodes]
    graph = helper.make_graph(nodes, name, inputs, outputs, [table])
    model = helper.make_model(graph, ir_version=ir_version, opset_imports=[helper.make_opsetid("", opset)])
    path = Path(__file__).with_name(f"{name}.onnx")
    onnx.save(model, path, save_as_external_data=external, location="model.onnx_data", size_threshold=0)


save("plain")
save("pooled", pools=True)
save("external", external=True)
save("ir-10", ir_version=10)
save("opset-21", opset=21)
