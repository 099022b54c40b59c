"""Time an epoch of `sentigraph train` beside the same recipe in PyTorch.

Usage: python training.py SENTIGRAPH FILE [SENTENCES]    (SemEval JSON)

Both train rank-16 adapters on the first 6 layers of XLM-R-base under a BiLSTM,
in batches of 16, on every core. The peer does less: it has no CRF or relation
classifier and scores no dev set, and its batches are sorted by length to spare
it padding. It runs in fp32 or, where the processor has it, under bf16 autocast,
whichever is faster. Neither's load time counts.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoTokenizer

NAME = "FacebookAI/xlm-roberta-base"
LAYERS, BATCH, TAGS = 6, 16, 9


def time_peer(texts: list[str], precision: str) -> float:
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    encoder = get_peft_model(
        AutoModel.from_pretrained(NAME, num_hidden_layers=LAYERS, add_pooling_layer=False),
        LoraConfig(r=16, target_modules=["query", "key", "value", "dense"]),
    ).train()
    lstm = torch.nn.LSTM(768, 128, bidirectional=True, batch_first=True)
    scores = torch.nn.Linear(256, TAGS)
    weights = [w for part in (encoder, lstm, scores) for w in part.parameters() if w.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=7e-4)
    texts = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
    batches = [tokenizer(texts[i : i + BATCH], padding=True, return_tensors="pt") for i in range(0, len(texts), BATCH)]

    began = time.perf_counter()
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
            logits = scores(lstm(encoder(**batch).last_hidden_state)[0])
            loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), batch["input_ids"].flatten() % TAGS)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 5)
        optimizer.step()
        optimizer.zero_grad()
    return time.perf_counter() - began


def time_ours(command: str, records: list[dict[str, object]]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        train, dev = Path(folder, "train.json"), Path(folder, "dev.json")
        train.write_text(json.dumps(records))
        dev.write_text(json.dumps([record for record in records if record["opinions"]][:1]))
        flags = ["--encoder", NAME, "--layers", str(LAYERS), "--epochs", "1", "-o", f"{folder}/model"]
        run = subprocess.run(
            [command, "train", "--train", str(train), "--dev", str(dev), *flags],
            check=True,
            capture_output=True,
            text=True,
        )
    epoch = re.search(r"^epoch 1/1 .* (?:(\d+)m)?([\d.]+)s\b", run.stderr, re.MULTILINE)
    if epoch is None:
        sys.exit(f"found no epoch of a second or more; give more sentences. The log:\n{run.stderr}")
    return 60 * int(epoch[1] or 0) + float(epoch[2])


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    records = json.loads(Path(sys.argv[2]).read_bytes())[: int(sys.argv[3]) if len(sys.argv) == 4 else None]
    precisions = ["fp32", "bf16"] if torch.ops.mkldnn._is_mkldnn_bf16_supported() else ["fp32"]
    peers = {precision: time_peer([record["text"] for record in records], precision) for precision in precisions}
    ours = time_ours(sys.argv[1], records)
    print(f"{len(records)} sentences, in seconds")
    for precision, seconds in peers.items():
        print(f"PyTorch {torch.__version__}, {precision}\t{seconds:.1f}")
    print(f"sentigraph\t{ours:.1f}\t{min(peers.values()) / ours:.2f}x")


if __name__ == "__main__":
    main()
