"""Write reference.json: digests of the ids that tokenizers 1.0 gives.

Usage: python reference.py CORPORA_FOLDER, with the models in the Hugging Face cache.
"""

import hashlib
import json
import struct
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import CompiledTokenizer, Tokenizer

HERE = Path(__file__).parent
MODELS = {
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def load(name: str, revision: str) -> CompiledTokenizer:
    """Load a tokenizer that cuts nothing off and reads special tokens as text."""
    path = hf_hub_download(
        name, "tokenizer.json", revision=revision, local_files_only=True
    )
    spec = json.loads(Path(path).read_bytes())
    special = {token["content"] for token in spec["added_tokens"]}
    spec.update(added_tokens=[], truncation=None, padding=None, post_processor=None)
    if isinstance(spec["model"]["vocab"], list):
        for entry in spec["model"]["vocab"]:
            if entry[0] in special:
                entry[0] += " "  # no word holds a space
    return Tokenizer.from_str(json.dumps(spec)).compile()


def texts(path: Path) -> list[str]:
    """Return the texts of a JSON file's records, or the lines of any other file."""
    content = path.read_bytes().decode()
    if path.suffix == ".json":
        return [r["text"] * r.get("times", 1) for r in json.loads(content)]
    lines = content.removesuffix("\n").split("\n")
    if path.suffix == ".jsonl":
        return [json.loads(line)["text"] for line in lines]
    return lines


def digest(tokenizer: CompiledTokenizer, path: Path) -> str:
    """Hash each text's ids, followed by -1, as little-endian 32-bit integers."""
    total = hashlib.sha256()
    for text in texts(path):
        ids = tokenizer.encode(text, add_special_tokens=False).ids
        total.update(struct.pack(f"<{len(ids) + 1}i", *ids, -1))
    return total.hexdigest()[:16]


def main() -> None:
    corpora = Path(sys.argv[1])
    files = {"testdata/texts.json": HERE / "texts.json"}
    for path in sorted(corpora.rglob("*")):
        if path.suffix in {".json", ".jsonl", ".tsv", ".txt"}:
            files["corpora/" + path.relative_to(corpora).as_posix()] = path
    files.pop("corpora/vader/LICENSE.txt", None)
    models = []
    for name, revision in MODELS.items():
        tokenizer = load(name, revision)
        digests = {key: digest(tokenizer, path) for key, path in files.items()}
        models.append({"name": name, "revision": revision, "digests": digests})
    (HERE / "reference.json").write_text(json.dumps(models, indent=1) + "\n")


if __name__ == "__main__":
    main()
