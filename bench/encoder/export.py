"""Export an encoder for each peer, once. The converters are slow to import, and so are imported when needed."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sentences import batched, ids_of, read, spread

CALIBRATION_SENTENCES = 300  # NNCF's default


def cached(path: Path, make: Callable[[Path], None]) -> Path:
    """Makes the folder of `path` whole or not at all."""
    if not path.exists():
        path.parent.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent.parent) as scratch:
            folder = Path(scratch, "model")
            folder.mkdir()
            make(folder / path.name)
            folder.rename(path.parent)
    return path


def traceable(encoder: str, attention: str) -> tuple[Any, Any]:
    """The encoder as a function of unpadded ids, and an input to trace it on."""
    import torch
    from transformers import AutoModel

    class Bare(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = AutoModel.from_pretrained(encoder, add_pooling_layer=False, attn_implementation=attention)

        def forward(self, ids: torch.Tensor) -> torch.Tensor:
            if attention == "eager":  # ONNX Runtime fuses attention only if it has a mask
                return self.model(input_ids=ids, attention_mask=torch.ones_like(ids)).last_hidden_state
            return self.model.encoder(self.model.embeddings(input_ids=ids)).last_hidden_state

    return Bare().eval(), torch.full((2, 8), 5)


def onnx_fp32(encoder: str, cache: Path) -> Path:
    def make(path: Path) -> None:
        import torch
        from onnxruntime.transformers.optimizer import optimize_model

        axes = {"ids": {0: "batch", 1: "length"}}
        module, example = traceable(encoder, "eager")
        shape = module.model.config
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            plain = f"{scratch}/model.onnx"
            torch.onnx.export(module, example, plain, input_names=["ids"], dynamic_axes=axes, dynamo=False)
            model = optimize_model(plain, "bert", shape.num_attention_heads, shape.hidden_size, opt_level=0)
        fused = model.get_fused_operator_statistics()
        if min(fused[name] for name in ("Attention", "BiasGelu", "SkipLayerNormalization")) < shape.num_hidden_layers:
            raise SystemExit(f"ONNX Runtime left operators unfused, and would be timed unfairly: {fused}")
        model.save_model_to_file(str(path), use_external_data_format=True)  # one file holds 2 GB at most

    return cached(cache / "onnx-fp32" / "model.onnx", make)


def onnx_int8(encoder: str, cache: Path) -> Path:
    def make(path: Path) -> None:
        from onnx import TensorProto
        from onnxruntime.quantization import quantize_dynamic

        options = {"DefaultTensorType": TensorProto.FLOAT}
        exact = onnx_fp32(encoder, cache)
        quantize_dynamic(exact, path, ["MatMul", "Attention"], per_channel=True, extra_options=options)

    return cached(cache / "onnx-int8" / "model.onnx", make)


def openvino_float(encoder: str, cache: Path) -> Path:
    def make(path: Path) -> None:
        import openvino

        module, example = traceable(encoder, "sdpa")
        model = openvino.convert_model(module, example_input=example, input=[-1, -1])
        openvino.save_model(model, path, compress_to_fp16=False)

    return cached(cache / "openvino-float" / "model.xml", make)


def openvino_int8(encoder: str, cache: Path, corpus: Path) -> Path:
    def make(path: Path) -> None:
        import nncf
        import openvino

        singles = batched(read(corpus, "train", encoder), 1)
        sample = nncf.Dataset(spread(singles, max(len(singles) // CALIBRATION_SENTENCES, 1)), ids_of)
        model = openvino.Core().read_model(openvino_float(encoder, cache))
        model = nncf.quantize(model, sample, subset_size=CALIBRATION_SENTENCES, model_type=nncf.ModelType.TRANSFORMER)
        openvino.save_model(model, path, compress_to_fp16=False)

    return cached(cache / "openvino-int8" / "model.xml", make)
