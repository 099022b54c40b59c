"""The task's sentences as pieces, in batches."""

import json
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

XLMR = "FacebookAI/xlm-roberta-base"


@dataclass(frozen=True)
class Sentence:
    words: list[str]
    ids: list[int]
    owners: list[int | None]  # each piece's word; the marks at the ends have none


Batch = list[Sentence]
Ids = NDArray[np.int64]


def files(corpus: Path, split: str) -> list[Path]:
    paths = sorted(corpus.glob(f"*/{split}.json"))
    if not paths:
        raise SystemExit(f"no {split}.json in the folders of {corpus}")
    return paths


def read(corpus: Path, split: str, encoder: str) -> list[Sentence]:
    tokenizer = Tokenizer.from_file(hf_hub_download(encoder, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    texts = [record["text"].split() for path in files(corpus, split) for record in json.loads(path.read_bytes())]
    encodings = tokenizer.encode_batch(texts, is_pretokenized=True)
    return [Sentence(words, e.ids, e.word_ids) for words, e in zip(texts, encodings) if words]


def batched(sentences: list[Sentence], budget: int) -> list[Batch]:
    """Batches of about `budget` pieces, longest sentences first. Each holds one length, so nothing is padded."""
    batches = []
    for length, group in groupby(sorted(sentences, key=lambda s: -len(s.ids)), key=lambda s: len(s.ids)):
        equal = list(group)
        count = min(max(round(len(equal) * length / budget), 1), len(equal))
        batches += [equal[i::count] for i in range(count)]
    return batches


def spread(batches: list[Batch], step: int) -> list[Batch]:
    return batches[step // 2 :: step] or batches


def count_pieces(batches: list[Batch]) -> int:
    return sum(len(batch) * len(batch[0].ids) for batch in batches)


def ids_of(batch: Batch) -> Ids:
    return np.array([sentence.ids for sentence in batch], dtype=np.int64)
