#!/usr/bin/env bash
# Prints the dev SF1 of the n-gram model with and without the shipped lexicon.
# Usage, from the repository's root: bench/lexicon/ablation.sh SENTIGRAPH CORPORA
set -euo pipefail
sentigraph=$1 corpora=$2
hotels=$corpora/semeval22/opener_en
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"$sentigraph" export "$hotels/train.json" --to jsonl | sed -n 1,200p >"$work/few.jsonl"
cat "$corpora"/dmaste/*/dev.txt >"$work/products.txt"

# train prints the best epoch's dev SF1.
train() {
	"$sentigraph" train "$@" --seed "$seed" --lexicon "$lexicon" --workers 1 -o "$work/model" 2>&1 | sed -n 's/^wrote.*SF1 //p'
}

printf 'lexicon\tseed\tall data\t200 sentences\tdomain left out\n'
for lexicon in "" models/pretrained/lexicon.tsv; do
	for seed in 1 2 3; do
		all=$(train bench/lexicon/labelled.toml --data "$corpora" --epochs 3)
		few=$(train --train "$work/few.jsonl" --dev "$hotels/dev.json")
		train --train "$hotels/train.json" --dev "$hotels/dev.json" --epochs 8 >/dev/null
		unseen=$("$sentigraph" extract --model "$work/model" --pretokenized "$work/products.txt" |
			"$sentigraph" eval --ignore-holders --json "$work/products.txt" - | jq '.sf1 * 1000 | round / 10')
		printf '%s\t%s\t%s\t%s\t%s\n' "${lexicon:-none}" "$seed" "$all" "$few" "$unseen"
	done
done
