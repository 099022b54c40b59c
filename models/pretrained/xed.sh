#!/usr/bin/env bash
# Writes XED as the shipped models and their lexicon read it: LANGUAGE.tsv, with a
# text and its emotions' names on each line, and texts.txt, with all the texts.
# Usage: xed.sh XED FOLDER, where XED has the corpus's TSV files.
set -euo pipefail
xed=${1:?usage: xed.sh XED FOLDER} folder=${2:?usage: xed.sh XED FOLDER}
mkdir -p "$folder"

# A stray quote has run alignment records of other languages into some files, so
# only whole rows are kept. Polish is left out, to stay a language that no
# shipped model has seen.
for language in de en es fr it nl no pt ru sv zh; do
	tr -d '\r"' <"$(echo "$xed/$language"-*.tsv)" | awk -F '\t' '
		BEGIN { split("anger anticipation disgust fear joy sadness surprise trust", name, " ") }
		NF == 2 {
			labels = ""
			for (i = split($2, number, ", "); i > 0; i--) labels = labels "," name[number[i]]
			print $1 "\t" substr(labels, 2)
		}' | tee "$folder/$language.tsv" | cut -f 1
done >"$folder/texts.txt"
