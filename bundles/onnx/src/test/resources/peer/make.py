"""Writes the files in this folder with the onnx package, so that tests have a second opinion."""
import numpy as np
import onnx
from onnx import TensorProto as T, helper as h, numpy_helper as nh


def save(name, graph, **more):
    model = h.make_model(graph, opset_imports=[h.make_opsetid("", 17)], ir_version=8)
    h.set_model_props(model, {"task": "test"})
    onnx.checker.check_model(model)
    onnx.save(model, name, **more)


def port(name, shape, kind=T.FLOAT):
    return h.make_tensor_value_info(name, kind, shape)


LISTS = {
    "float32": (T.FLOAT, [1.5, -2]), "float64": (T.DOUBLE, [0.1, -2]),
    "float16": (T.FLOAT16, [1.5, -2]), "bfloat16": (T.BFLOAT16, [1.5, -2]),
    "int8": (T.INT8, [-128, 127]), "int16": (T.INT16, [-32768, 1]),
    "int32": (T.INT32, [-2**31, 1]), "int64": (T.INT64, [-2**63, 2**63 - 1]),
    "uint8": (T.UINT8, [255, 1]), "uint16": (T.UINT16, [65535, 1]),
    "uint32": (T.UINT32, [2**32 - 1, 1]), "uint64": (T.UINT64, [2**64 - 1, 1]),
    "bool": (T.BOOL, [True, False]), "string": (T.STRING, ["é".encode(), b""]),
}
sparse = [
    h.make_sparse_tensor(h.make_tensor(name, T.FLOAT, [2], [7, 8]), nh.from_array(np.array(at)), [2, 3])
    for name, at in [("flat", [1, 5]), ("coordinates", [[0, 1], [1, 2]])]
]
lists = [h.make_tensor(name, kind, [2], values) for name, (kind, values) in LISTS.items()]
save("lists.onnx", h.make_graph([], "lists", [], [], lists, sparse_initializer=sparse))

gemm = h.make_node("Gemm", ["x", "w", "b"], ["y"], "dense", alpha=0.5, transB=1,
                   __ipu_number=1, __pipeline_stage=2, __schedule_priority=3.0)
weights = [nh.from_array(np.arange(6, dtype="f").reshape(2, 3), "w"), nh.from_array(np.array([8, 9], "f"), "b")]
dense = h.make_graph([gemm], "dense", [port("x", ["batch", 3]), port("b", [2])], [port("y", [None, 2])], weights)
save("dense.onnx", dense)
save("external.onnx", dense, save_as_external_data=True, location="external.bin", size_threshold=0)

pair = [np.array([1, 2], "f"), np.array([3], "f")]
for name, message in {
    "sequence": nh.from_list(pair, "s"),
    "optional": nh.from_optional(pair, "o"),
    "absent": nh.from_optional(None, "a", onnx.OptionalProto.TENSOR),
    "map": nh.from_dict({np.int64(4): pair[0], np.int64(5): pair[1]}, "m"),
}.items():
    open(name + ".pb", "wb").write(message.SerializeToString())
