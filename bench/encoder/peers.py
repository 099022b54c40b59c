"""XLM-R in ONNX Runtime and in OpenVINO."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# The peers would report their use to their makers.
os.environ.update(ORT_DISABLE_TELEMETRY="1", OPENVINO_TELEMETRY_OPTOUT="1", NNCF_CI="1")

import export
import onnxruntime
import openvino
from runtimes import Peer, States
from sentences import Ids


class OnnxRuntime(Peer):
    def __init__(self, model: Path, _precision: str, streams: int, threads: int) -> None:
        super().__init__(streams)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Streams that call one session run like a session each, but share the weights.
        self.session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def encode(self, ids: Ids) -> States:
        states: States = self.session.run(None, {"ids": ids})[0]
        return states


class OpenVino(Peer):
    def __init__(self, model: Path, precision: str, streams: int, threads: int) -> None:
        super().__init__(streams)
        settings = {
            "PERFORMANCE_HINT": "THROUGHPUT" if streams > 1 else "LATENCY",
            "NUM_STREAMS": str(streams),
            "INFERENCE_NUM_THREADS": str(streams * threads),
            "INFERENCE_PRECISION_HINT": precision,
        }
        self.model, self.local = openvino.Core().compile_model(model, "CPU", settings), threading.local()

    def warm_ups(self, inputs: list[Ids]) -> list[Ids]:
        return list({ids.shape: ids for ids in inputs}.values())  # each shape is compiled when first seen

    def encode(self, ids: Ids) -> States:
        if not hasattr(self.local, "request"):
            self.local.request = self.model.create_infer_request()
        # Unlike infer, start_async runs on the model's own streams.
        self.local.request.start_async(ids)
        self.local.request.wait()
        states: States = self.local.request.get_output_tensor().data
        return states


@dataclass(frozen=True)
class Entry:
    """An exported model, and the ways to run it."""

    name: str
    runtime: Callable[[Path, str, int, int], Peer]
    model: Path
    precisions: list[str]  # of what is not quantised
    slow: bool

    def load(self, precision: str, streams: int, threads: int) -> Peer:
        return self.runtime(self.model, precision, streams, threads)


def entries(encoder: str, cache: Path, corpus: Path) -> list[Entry]:
    """The first is the reference for the others' outputs."""
    ort, vino = f"ONNX Runtime {onnxruntime.__version__}", f"OpenVINO {openvino.__version__.split('-')[0]}"
    floats = ["f32"]
    if "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
        floats.insert(0, "bf16")
    return [
        Entry(f"{ort}, fp32", OnnxRuntime, export.onnx_fp32(encoder, cache), ["f32"], slow=True),
        Entry(f"{ort}, dynamic int8", OnnxRuntime, export.onnx_int8(encoder, cache), ["f32"], slow=False),
        Entry(f"{vino}, {floats[0]}", OpenVino, export.openvino_float(encoder, cache), floats[:1], slow=True),
        Entry(f"{vino}, static int8", OpenVino, export.openvino_int8(encoder, cache, corpus), floats, slow=False),
    ]
