"""Time sentigraph's skip-gram beside gensim's, with the same settings and cores.

Usage: go build -C bench -o ../skipgram ./skipgram
       python peer.py ./skipgram FILE...    (files of "stars #### text")

Both train skip-gram with hierarchical softmax: 100 wide, window 5, sampling 1e-3, every
word kept. gensim's time is that of train() alone, in its faster corpus_file mode;
sentigraph's is of the whole process, which also reads the words and prints the vectors.
Quality is the rank correlation with the word pairs of WordSim-353, which gensim ships.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec  # type: ignore[import-untyped]
from gensim.test.utils import datapath  # type: ignore[import-untyped]

EPOCHS = 2


def clocks() -> tuple[float, float]:
    """Wall seconds, and the CPU seconds of this process and its children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = time.process_time() + children.ru_utime + children.ru_stime
    return time.perf_counter(), cpu


def since(start: tuple[float, float]) -> tuple[float, float]:
    wall, cpu = clocks()
    return wall - start[0], cpu - start[1]


def report(
    name: str, words: int, seconds: tuple[float, float], vectors: KeyedVectors
) -> None:
    quality = vectors.evaluate_word_pairs(datapath("wordsim353.tsv"))[1].statistic
    wall, cpu = (EPOCHS * words / s for s in seconds)
    print(f"{name}\t{wall:.0f}\t{cpu:.0f}\t{quality:.3f}")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    command, *paths = sys.argv[1:]
    lines = [
        line.partition("####")[2].lower().split()
        for path in paths
        for line in Path(path).read_text(encoding="utf-8").splitlines()
    ]
    words, cores = sum(map(len, lines)), os.cpu_count()
    print(f"{words} words, {EPOCHS} epochs, {cores} cores")
    print("trainer\twords/s\twords/CPU s\tWordSim-353")
    with tempfile.TemporaryDirectory() as folder:
        corpus, output = Path(folder, "corpus.txt"), Path(folder, "vectors.txt")
        corpus.write_text("\n".join(map(" ".join, lines)), encoding="utf-8")

        with corpus.open() as source, output.open("w") as sink:
            start = clocks()
            subprocess.run(
                [command, str(EPOCHS)], stdin=source, stdout=sink, check=True
            )
            seconds = since(start)
        report("sentigraph", words, seconds, KeyedVectors.load_word2vec_format(output))

        model = Word2Vec(sg=1, hs=1, negative=0, min_count=1, workers=cores)
        model.build_vocab(corpus_file=str(corpus))
        start = clocks()
        model.train(corpus_file=str(corpus), total_words=words, epochs=EPOCHS)
        report("gensim", words, since(start), model.wv)


if __name__ == "__main__":
    main()
