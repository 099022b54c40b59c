"""Texts as pieces, in batches."""

import glob
import gzip
import json
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

XLMR, XLMR_LARGE = "FacebookAI/xlm-roberta-base", "FacebookAI/xlm-roberta-large"
MOST_TEXTS, MOST_PIECES = 2000, 512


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
    texts = [record["text"] for path in files(corpus, split) for record in json.loads(path.read_bytes())]
    return tokenized(texts, encoder)


def matching(pattern: str) -> list[str]:
    """Evenly spread texts of gzipped JSONL files, but for those that are too long for a peer."""
    lines = [line for path in sorted(glob.glob(pattern)) for line in gzip.decompress(Path(path).read_bytes()).splitlines()]
    if not lines:
        raise SystemExit(f"no texts in {pattern}")
    count = min(len(lines), MOST_TEXTS)
    texts = [json.loads(lines[i * len(lines) // count])["text"] for i in range(count)]
    texts = [text for text in texts if text.split()]
    return [text for text, sentence in zip(texts, tokenized(texts, XLMR)) if len(sentence.ids) <= MOST_PIECES]


def tokenized(texts: list[str], encoder: str) -> list[Sentence]:
    tokenizer = Tokenizer.from_file(hf_hub_download(encoder, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    split = [text.split() for text in texts]
    encodings = tokenizer.encode_batch(split, is_pretokenized=True)
    return [Sentence(words, e.ids, e.word_ids) for words, e in zip(split, encodings) if words]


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
