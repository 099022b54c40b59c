"""Time `sentigraph extract --model base` beside bare XLM-R-base in ONNX Runtime.

Usage: python extraction.py SENTIGRAPH CACHE_FOLDER FILE...    (SemEval JSON)

sentigraph is timed from its process's start to its exit. The peer runs all 12
layers with fused operators and dynamic int8, on texts already tokenised and
batched by length, at its best batch size, without its load time. Both use every
core. The exported model is kept in CACHE_FOLDER.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoModel, AutoTokenizer

NAME = "FacebookAI/xlm-roberta-base"
INPUTS = ["input_ids", "attention_mask"]


class BareEncoder(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(NAME, add_pooling_layer=False, attn_implementation="eager")

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=mask).last_hidden_state


def export(folder: Path) -> Path:
    plain, fused, int8 = (folder / f"{name}.onnx" for name in ("plain", "fused", "int8"))
    if int8.exists():
        return int8
    folder.mkdir(parents=True, exist_ok=True)
    example = torch.full((2, 8), 5), torch.tensor([[1] * 8, [1] * 7 + [0]])
    axes = {name: {0: "batch", 1: "length"} for name in INPUTS}
    torch.onnx.export(BareEncoder().eval(), example, str(plain), input_names=INPUTS, dynamic_axes=axes, dynamo=False)
    optimized = optimize_model(str(plain), "bert", num_heads=12, hidden_size=768)
    print("fused operators:", {name: n for name, n in optimized.get_fused_operator_statistics().items() if n})
    optimized.save_model_to_file(str(fused))
    quantize_dynamic(fused, int8, extra_options={"DefaultTensorType": 1})
    return int8


def time_peer(session: Any, sequences: list[list[int]], batch: int) -> float:
    feeds = []
    for start in range(0, len(sequences), batch):
        group = sequences[start : start + batch]
        ids = np.array([s + [1] * (len(group[-1]) - len(s)) for s in group], dtype=np.int64)
        feeds.append(dict(zip(INPUTS, (ids, (ids != 1).astype(np.int64)))))
    began = time.perf_counter()
    for feed in feeds:
        session.run(None, feed)
    return time.perf_counter() - began


def time_ours(command: str, paths: list[str]) -> float:
    subprocess.run([command, "extract", "--model", "base", "--text", "warm"], check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run([command, "extract", "--model", "base", *paths, "-o", f"{folder}/out.jsonl"], check=True)
        return time.perf_counter() - began


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    command, cache, *paths = sys.argv[1:]
    texts = [record["text"] for path in paths for record in json.loads(Path(path).read_bytes())]
    sequences = sorted(AutoTokenizer.from_pretrained(NAME)(texts)["input_ids"], key=len)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(export(Path(cache)), options)

    batch = min((4, 8, 16), key=lambda size: time_peer(session, sequences[::20], size))
    peer, ours = time_peer(session, sequences, batch), time_ours(command, paths)
    print(f"{len(texts)} sentences on {options.intra_op_num_threads} cores, in sentences/s")
    print(f"ONNX Runtime {onnxruntime.__version__}, int8, batches of {batch}\t{len(texts) / peer:.0f}")
    print(f"sentigraph base\t{len(texts) / ours:.0f}\t{peer / ours:.2f}x")


if __name__ == "__main__":
    main()
