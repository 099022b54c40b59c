"""Print a million opinions as JSONL, to time `sentigraph summarize` on.

Usage: python million.py SEMEVAL22 > million.jsonl

Each record is a sentence of the hotel sets with one of its opinions, a hotel out of
100, and a number that makes its text unique. A fifth of the targets and a fifth of the
expressions get a random word more, so that they vary as a large corpus's do.
"""

import json
import random
import sys
from pathlib import Path

SETS = "opener_en", "opener_es", "multibooked_ca", "multibooked_eu"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    opinions: list[tuple[str, str, str, str]] = []
    for name in SETS:
        for path in sorted(Path(sys.argv[1], name).glob("*.json")):
            for record in json.loads(path.read_text(encoding="utf-8")):
                for o in record["opinions"]:
                    target = " ".join(o["Target"][0])
                    said = " ".join(o["Polar_expression"][0])
                    opinions.append((target, said, o["Polarity"], record["text"]))
    words = sorted({word for *_, text in opinions for word in text.split()})
    chance = random.Random(1)

    def vary(phrase: str) -> str:
        if phrase and chance.random() < 0.2:
            return f"{phrase} {chance.choice(words)}"
        return phrase

    def span(phrase: str, start: int) -> list[list[str]]:
        return [[phrase], [f"{start}:{start + len(phrase)}"]] if phrase else [[], []]

    for i in range(1_000_000):
        target, said, polarity, text = chance.choice(opinions)
        target, said = vary(target), vary(said)
        opinion = {
            "Target": span(target, 0),
            "Polar_expression": span(said, len(target) + 1),
            "Polarity": polarity,
            "confidence": chance.randint(1, 100) / 100,
        }
        text = f"{target} {said} {i} {text}"
        print(json.dumps({"text": text, "hotel": i % 100, "opinions": [opinion]}))


if __name__ == "__main__":
    main()
