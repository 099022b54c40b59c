"""Save each NAME-1.json as NAME-2.json, in the format that tokenizers 1.0 writes."""

from pathlib import Path

from tokenizers import Tokenizer

for path in Path(__file__).parent.glob("*-1.json"):
    Tokenizer.from_file(str(path)).save(str(path).replace("-1.json", "-2.json"))
