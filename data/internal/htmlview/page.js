
// The page: reads the records, filters them, and shows a page of cards at a time.

const POLARITIES = ["positive", "negative", "neutral"];
const INTENSITIES = ["", "strong ", "slight "];
const PAGE_RECORDS = 50, PAGE_CHARACTERS = 100_000, LONGEST_OPEN_FIELD = 80, MOST_HIGHLIGHTS = 2000;

const byId = (id) => document.getElementById(id);
const controls = byId("filters").elements;
const number = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const spanText = (text, span) => span.map(([start, end]) => text.slice(start, end)).join(" ");

// fold makes a search blind to case, accents, the kind of apostrophe and spacing.
const fold = (s) => s.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").replace(/\s{2,}|[^\S ]/g, " ");

let records = [];
let pages = []; // each a list of {record, opinions} that pass the filters
let pageIndex = 0;
let shownWidth = 0;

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

function filter() {
  const query = fold(controls.query.value.trim());
  const role = query && controls.scope.value;
  const least = controls.confidence.value / 100;
  const counts = { positive: 0, negative: 0, neutral: 0, none: 0 };
  const wanted = Object.fromEntries(Object.keys(counts).map((kind) => [kind, controls[kind].checked]));
  // Each box counts what it would show, whether it is ticked or not.
  const count = (kind) => (counts[kind]++, wanted[kind]);
  let texts = 0, shownOpinions = 0, characters = 0;
  pages = [[]];
  for (const record of records) {
    if (query && !role && !searchable(record).includes(query)) continue;
    const opinions = record.opinions.filter((o) =>
      (o.confidence || 1) >= least && (!role || fold(spanText(record.text, o[role])).includes(query)) && count(o.polarity));
    if (record.opinions.length ? !opinions.length : role || !count("none")) continue;
    if (pages.at(-1).length === PAGE_RECORDS || characters > PAGE_CHARACTERS) {
      pages.push([]);
      characters = 0;
    }
    pages.at(-1).push({ record, opinions });
    texts++;
    shownOpinions += opinions.length;
    characters += record.text.length;
  }
  for (const [kind, n] of Object.entries(counts)) controls[kind].nextElementSibling.textContent = number(n);
  controls.least.value = `≥ ${controls.confidence.value}%`;
  const share = texts < records.length ? `${number(texts)} of ` : "";
  byId("status").textContent = `${counted(shownOpinions, "opinion")} in ${share}${counted(records.length, "text")}`;
  turnTo(0);
}

function turnTo(index) {
  pageIndex = Math.max(0, Math.min(Math.floor(index), pages.length - 1));
  byId("pager").hidden = pages.length === 1;
  byId("page").value = pageIndex + 1;
  byId("page").max = pages.length;
  byId("pages").textContent = number(pages.length);
  byId("previous").disabled = pageIndex === 0;
  byId("next").disabled = pageIndex === pages.length - 1;
  show();
  scrollTo(0, 0);
}

function show() {
  const diagrams = [];
  const cards = pages[pageIndex].map(({ record, opinions }) => element("article", {},
    element("div", { class: "about" }, element("h2", { dir: "auto" }, record.id), record.fields.flatMap(describeField)),
    passages(record.text, opinions).flatMap(({ start, end, opinions }) => {
      const diagram = new Diagram(record.text.slice(start, end), start, opinions);
      diagram.items = opinions.map((o) => ({ node: describeOpinion(record.text, o), opinions: [o] }));
      diagrams.push(diagram);
      return [diagram.node, element("ul", { class: "opinions" }, diagram.items.map((item) => item.node))];
    })));
  if (!cards.length) cards.push(element("p", {}, records.length ? "Nothing matches the search and filters." : "There are no texts."));
  byId("cards").replaceChildren(...cards);
  shownWidth = byId("cards").clientWidth;
  for (const diagram of diagrams) diagram.measure();
  for (const diagram of diagrams) {
    diagram.draw();
    focusOnHover([...diagram.items, ...(diagram.marks ?? [])]);
  }
  highlightQuery(diagrams);
}

// passages cuts a long text, after a sentence if it can, where no opinion is
// parted: measuring a span takes time in proportion to its passage.
function passages(text, opinions) {
  const waiting = opinions.map((opinion) => {
    const offsets = ROLES.flatMap((role) => opinion[role].flat()).sort((a, b) => a - b);
    return { opinion, start: offsets[0] ?? 0, end: offsets.at(-1) ?? 0 };
  }).sort((a, b) => a.start - b.start);
  const run = /[^]{800,1600}?(?:[.!?]\s+|[。！？\n])|[^]{1600,}?\s+|[^]*/y;
  const found = [];
  let passage = { start: 0, opinions: [] }, next = 0, reach = 0;
  do {
    run.test(text);
    passage.end = run.lastIndex;
    for (; next < waiting.length && waiting[next].start < passage.end; next++) {
      passage.opinions.push(waiting[next].opinion);
      reach = Math.max(reach, waiting[next].end);
    }
    if (reach <= passage.end) {
      found.push(passage);
      passage = { start: passage.end, opinions: [] };
    }
  } while (run.lastIndex < text.length);
  return found;
}

function describeField([name, value]) {
  if (!value) return [];
  const label = element("bdi", {}, name), content = element("bdi", { class: "value" }, value);
  if (value.length > LONGEST_OPEN_FIELD) return element("details", {}, element("summary", {}, label), content);
  return element("span", {}, label, " ", content);
}

function describeOpinion(text, opinion) {
  const { polarity, intensity, confidence } = opinion;
  const part = (role, before, after) => opinion[role].length ? [before, element("bdi", { class: role }, spanText(text, opinion[role])), after] : [];
  return element("li", { class: polarity, tabindex: 0 },
    element("b", {}, `${SIGNS[polarity]} ${intensity}${polarity}`),
    part("holder", " ", ":"), part("expression", " “", "”"), part("target", " → ", ""),
    confidence ? ` · ${Math.round(confidence * 100)}%` : []);
}

// focusOnHover dims, while a mark is pointed at, those that share no opinion with it.
function focusOnHover(marks) {
  const focusOn = (opinions) => {
    for (const mark of marks) mark.node.classList.toggle("dimmed", !!opinions && !mark.opinions.some((o) => opinions.includes(o)));
  };
  for (const { node, opinions } of marks) {
    for (const event of ["pointerenter", "focus"]) node.addEventListener(event, () => focusOn(opinions));
    for (const event of ["pointerleave", "blur"]) node.addEventListener(event, () => focusOn(null));
  }
}

function highlightQuery(diagrams) {
  if (!CSS.highlights) return;
  const query = controls.query.value.trim(), found = new Highlight();
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu");
  for (const { text } of query ? diagrams : []) {
    for (const match of text.textContent.matchAll(pattern)) {
      if (found.size < MOST_HIGHLIGHTS) found.add(textRange(text.firstChild, match.index, match.index + match[0].length));
    }
  }
  CSS.highlights.set("found", found);
}

// settled runs an action once a burst of events, such as typing, is over.
function settled(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 120);
  };
}

function start() {
  try {
    records = JSON.parse(byId("records").textContent).map(readRecord);
  } catch {
    byId("status").textContent = "This file is cut short, or too large for this browser. Export it again, or fewer texts.";
    return;
  }
  byId("records").remove();
  byId("threshold").hidden = !records.some((record) => record.opinions.some((o) => o.confidence));
  byId("filters").addEventListener("input", settled(filter));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("previous").addEventListener("click", () => turnTo(pageIndex - 1));
  byId("next").addEventListener("click", () => turnTo(pageIndex + 1));
  byId("page").addEventListener("change", () => turnTo(byId("page").value - 1));
  addEventListener("resize", settled(() => byId("cards").clientWidth !== shownWidth && show()));
  filter();
}

start();
