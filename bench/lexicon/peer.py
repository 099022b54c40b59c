"""Time `sentigraph lexicon learn` beside scikit-learn on the same texts.

Usage: python peer.py SENTIGRAPH FILE...    (files of "stars #### text")

Both go from text on disk to a table of words on disk. Times are CPU seconds, user
and system, the best of several alternating runs. scikit-learn's leave out starting
Python and its imports; sentigraph's are of the whole process.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer  # type: ignore[import-untyped]
from sklearn.naive_bayes import MultinomialNB  # type: ignore[import-untyped]


def time_peer(corpus: Path, output: Path) -> float:
    start = time.process_time()
    texts: list[str] = []
    positive: list[bool] = []
    with corpus.open(encoding="utf-8") as lines:
        for line in lines:
            stars, _, text = line.partition("####")
            if int(stars) != 3:
                texts.append(text)
                positive.append(int(stars) > 3)
    vectorizer = CountVectorizer()
    model = MultinomialNB().fit(vectorizer.fit_transform(texts), positive)
    rows = zip(vectorizer.get_feature_names_out(), *model.feature_log_prob_.tolist())
    with output.open("w", encoding="utf-8") as table:
        table.writelines(f"{word}\t{n:.6f}\t{p:.6f}\n" for word, n, p in rows)
    return time.process_time() - start


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_ours(command: str, corpus: Path, output: Path) -> float:
    start = children_seconds()
    arguments = [command, "lexicon", "learn", str(corpus), "-o", str(output)]
    subprocess.run(arguments, check=True, stderr=subprocess.DEVNULL)
    return children_seconds() - start


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    command, *paths = sys.argv[1:]
    text = b"".join(Path(path).read_bytes().rstrip() + b"\n" for path in paths)
    print("copies\tMB\tsentigraph\tscikit-learn\tratio")
    with tempfile.TemporaryDirectory() as folder:
        corpus, output = Path(folder, "corpus.txt"), Path(folder, "lexicon.tsv")
        for copies, runs in (1, 5), (10, 1):
            corpus.write_bytes(text * copies)
            times = [
                (time_ours(command, corpus, output), time_peer(corpus, output))
                for _ in range(runs)
            ]
            ours, peer = (min(column) for column in zip(*times))
            size = len(text) * copies / 1e6
            print(f"{copies}\t{size:.1f}\t{ours:.2f}\t{peer:.2f}\t{peer / ours:.1f}")


if __name__ == "__main__":
    main()
