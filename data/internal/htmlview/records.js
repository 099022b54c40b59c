
// The records, and which of them pass the filters.

const POLARITIES = ["positive", "negative", "neutral"];
const KINDS = [...POLARITIES, "none"];
const INTENSITIES = ["", "strong ", "slight "];
const PAGE_RECORDS = 50, PAGE_CHARACTERS = 100_000;

const spanText = (text, span) => span.map(([start, end]) => text.slice(start, end)).join(" ");

function readRecord([id, text, opinions, fields]) {
  const convert = unitConverter(text);
  return {
    id, text, fields,
    opinions: opinions.map(([polarity, intensity, confidence, holder, target, expression]) => ({
      polarity: POLARITIES[polarity], intensity: INTENSITIES[intensity], confidence,
      holder: convert(holder), target: convert(target), expression: convert(expression),
    })),
  };
}

// unitConverter turns a span's code points into JavaScript's UTF-16 units.
function unitConverter(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (span) => span;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (span) => span.map(([start, end]) => [units[start], units[end]]);
}

function searchable(record) {
  return (record.folded ??= [record.id, record.text, ...record.fields.map(([, value]) => value)].map(fold).join("\n"));
}

// A column that a record lacks counts as empty.
const valueIn = (record, column) => record.fields.find(([name]) => name === column)?.[1] ?? "";

// select returns the {record, opinions} that pass the filters. It also counts what
// each kind, and each value of one column, would show if it were chosen.
function select(records, { query, scope, hidden, confidence, where }, column) {
  const terms = searchTerms(query), role = terms.length > 0 && scope;
  const others = [...where].filter(([name]) => name !== column);
  const matches = [], kinds = new Map(), values = new Map();
  const count = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const record of records) {
    if (others.some(([name, value]) => valueIn(record, name) !== value)) continue;
    if (terms.length && !role && !hasAll(searchable(record), terms)) continue;
    const passing = record.opinions.filter((o) =>
      (o.confidence || 1) >= confidence / 100 && (!role || hasAll(fold(spanText(record.text, o[role])), terms)));
    const found = record.opinions.length || role ? passing.map((o) => o.polarity) : ["none"];
    const shown = found.some((kind) => !hidden.includes(kind));
    if (column !== undefined) {
      const value = valueIn(record, column);
      if (shown) count(values, value);
      if (where.has(column) && where.get(column) !== value) continue;
    }
    for (const kind of found) count(kinds, kind);
    if (shown) matches.push({ record, opinions: passing.filter((o) => !hidden.includes(o.polarity)) });
  }
  return { matches, kinds, values };
}

function paginate(matches) {
  const pages = [[]];
  let characters = 0;
  for (const match of matches) {
    if (pages.at(-1).length === PAGE_RECORDS || characters > PAGE_CHARACTERS) {
      pages.push([]);
      characters = 0;
    }
    pages.at(-1).push(match);
    characters += match.record.text.length;
  }
  return pages;
}
