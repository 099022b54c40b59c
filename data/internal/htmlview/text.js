
// Text in any script: its direction, and the search in it.

const MOST_HIGHLIGHTS = 2000;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

// directionsOf counts a text's letters that run each way.
function directionsOf(text) {
  const letters = { ltr: 0, rtl: 0 };
  for (const [letter] of text.matchAll(/\p{L}/gu)) letters[RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr"]++;
  return letters;
}

// direction is that of most of the letters. A browser goes by the first, which
// in an Arabic review is often that of a Latin name.
function direction(text) {
  if (!RIGHT_TO_LEFT.test(text)) return "ltr";
  const { ltr, rtl } = directionsOf(text);
  return rtl > ltr ? "rtl" : ltr > rtl ? "ltr" : "auto";
}

// quotedDirection keeps a quoted part's words in the order that they have in their text.
const quotedDirection = (part, textDirection) => (directionsOf(part)[textDirection] ? textDirection : direction(part));

// Accents, Hebrew and Arabic vowel marks, the Arabic stretching stroke, and invisible characters.
const IGNORED = /(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u0610-\u06ed\u0898-\u08ff]|[\u0640\p{Default_Ignorable_Code_Point}]/gu;
const VARIANTS = { "’": "'", "ς": "σ", "ٱ": "ا" };

// fold makes a search blind to those, to case and to spacing. It ends by composing,
// so that a Korean or Japanese syllable does not match a part of another.
function fold(text) {
  if (/[^\0-\x7f]/.test(text)) {
    text = text.normalize("NFKD").toLowerCase().replace(IGNORED, "").replace(/[’ςٱ]/g, (c) => VARIANTS[c]).normalize("NFC");
  }
  return text.toLowerCase().replace(/\s{2,}|[^\S ]/g, " ");
}

// searchTerms returns a query's folded words and "quoted phrases".
function searchTerms(query) {
  const parts = fold(query).split(/["“”„«»]/);
  return [...new Set(parts.flatMap((part, i) => (i % 2 ? part.trim() : part.split(" "))))].filter(Boolean);
}

const hasAll = (folded, terms) => terms.every((term) => folded.includes(term));

// occurrences yields the [start, end] of each term in a text that is not folded.
function* occurrences(text, terms) {
  const cluster = /\s+|[^][\p{M}\u0640\u1160-\u11ff\uff9e\uff9f]*/gu;
  const known = new Map(), starts = [], ends = []; // of each folded unit's cluster
  let folded = "";
  for (const { 0: letter, index } of text.matchAll(cluster)) {
    folded += entry(known, letter, () => fold(letter));
    while (starts.length < folded.length) {
      starts.push(index);
      ends.push(index + letter.length);
    }
  }
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
      yield [starts[at], ends[at + term.length - 1]];
    }
  }
}

// highlight marks the terms in elements that hold only text.
function highlight(elements, terms) {
  if (!CSS.highlights) return;
  const found = new Highlight();
  for (const node of terms.length ? elements : []) {
    for (const [start, end] of occurrences(node.textContent, terms)) {
      if (found.size === MOST_HIGHLIGHTS) break;
      found.add(textRange(node.firstChild, start, end));
    }
  }
  CSS.highlights.set("found", found);
}
