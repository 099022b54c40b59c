#!/usr/bin/env bash
# Learns the shipped lexicon, lexicon.tsv beside this script.
# Usage: lexicon.sh CORPORA, a folder with dmaste, goemotions, semeval22 and xed.
# SENTIGRAPH names the command, if it is not on the path.
set -euo pipefail
corpora=${1:?usage: lexicon.sh CORPORA}
named=$(mktemp -d)
trap 'rm -rf "$named"' EXIT
"$(dirname "$0")/xed.sh" "$corpora/xed" "$named"

# The tagger's training texts are excluded too: it would come to trust a lexicon
# that had seen them more than new text allows.
# XED gives 700 to 11,000 lines of film subtitles for each language but English.
exclude=()
for file in "$corpora"/dmaste/*/{train,dev,test}.txt "$corpora"/semeval22/*/*.json "$corpora"/goemotions/{dev,test}.tsv; do
	exclude+=(--exclude "$file")
done

"${SENTIGRAPH:-sentigraph}" lexicon learn \
	"$corpora"/dmaste/amazon/{electronics,fashion,home}.txt "$corpora/goemotions/train.tsv" "$named"/*.tsv \
	--text-field 1 --label-field 2 --label-names "$corpora/goemotions/labels.txt" "${exclude[@]}" \
	--map anger=negative,disgust=negative,fear=negative,sadness=negative,joy=positive,trust=positive \
	--map anticipation=,surprise=,neutral= \
	--balance --lambda 0.9 --smoothing 4 --min-count 3 --digits 3 \
	--output "$(dirname "$0")/lexicon.tsv"
