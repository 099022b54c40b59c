"""Print reference.json: hidden states from the transformers library."""

import json

import torch
from transformers import AutoModel, AutoTokenizer

MODELS = [
    ("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", 8),
    ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 6),
]
TEXTS = ["We loved the garden, but the soup was cold.", "房间很干净", "Ok"]
STRIDE = 61  # of the values kept, so that every row and most columns are sampled


def reference(name: str, revision: str, layers: int) -> dict[str, object]:
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModel.from_pretrained(name, revision=revision, num_hidden_layers=layers).eval()
    sequences = [tokenizer(text)["input_ids"] for text in TEXTS]
    with torch.no_grad():
        states = torch.cat([model(torch.tensor([ids])).last_hidden_state[0] for ids in sequences])
    return {
        "name": name,
        "revision": revision,
        "layers": layers,
        "ids": [piece for ids in sequences for piece in ids],
        "lengths": [len(ids) for ids in sequences],
        "stride": STRIDE,
        "values": [round(value, 6) for value in states.flatten()[::STRIDE].tolist()],
    }


if __name__ == "__main__":
    print(json.dumps([reference(*model) for model in MODELS]))
