
// A card shows one record: its id and columns, its diagrams and its opinions.

const LONGEST_OPEN_FIELD = 80, MOST_OPEN_FIELDS = 8;

const number = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

// isolated keeps a user's text from reordering what stands around it.
const isolated = (text, attributes) => element("bdi", { dir: direction(text), ...attributes }, text);

function drawCards(container, matches, state) {
  const diagrams = [];
  container.replaceChildren(...matches.map(({ record, opinions }) => {
    const dir = direction(record.text);
    return element("article", {}, describeRecord(record, state), passages(record.text, opinions).flatMap(({ start, end, opinions }) => {
      const diagram = new Diagram(record.text.slice(start, end), dir, start, opinions);
      diagram.items = opinions.map((o) => ({ node: describeOpinion(record.text, dir, o), opinions: [o] }));
      diagrams.push(diagram);
      return [diagram.node, element("ul", { class: "opinions" }, diagram.items.map((item) => item.node))];
    }));
  }));
  for (const diagram of diagrams) diagram.measure();
  for (const diagram of diagrams) {
    diagram.draw();
    dimOthers(diagram.items, diagram.marks ?? []);
  }
  highlight(container.querySelectorAll(state.scope ? ".text" : ".text, h2, .value"), searchTerms(state.query));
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

// describeRecord folds away the columns past the first few, which would bury the text.
function describeRecord({ id, fields }, state) {
  const all = fields.filter(([, value]) => value).map((field) => describeField(field, state));
  const rest = all.length > MOST_OPEN_FIELDS ? all.splice(MOST_OPEN_FIELDS - 2) : [];
  const more = rest.length && element("details", {},
    element("summary", {}, counted(rest.length, "more column")), element("div", { class: "about" }, rest));
  return element("div", { class: "about" }, element("h2", { dir: direction(id) }, id), all, more);
}

function describeField([name, value], state) {
  const isLong = value.length > LONGEST_OPEN_FIELD;
  const label = isolated(name), content = isolated(value, { class: isLong ? "long value" : "value" });
  if (isLong) return element("details", {}, element("summary", {}, label), content);
  // The link is a shortcut for a pointer. A keyboard has the header's lists, and is spared a stop at each value.
  const link = { href: addressOf(withValue(state, name, value)), tabindex: -1, title: "Show only the texts with this value" };
  return element("span", { dir: label.dir }, label, " ", element("a", link, content));
}

function describeOpinion(text, dir, opinion) {
  const { polarity, intensity, confidence } = opinion;
  const part = (role, before, after) => {
    const words = spanText(text, opinion[role]);
    return words && [" ", element("span", {}, before, isolated(words, { class: role, dir: quotedDirection(words, dir) }), after)];
  };
  return element("li", { class: polarity, tabindex: 0 },
    element("b", {}, `${SIGNS[polarity]} ${intensity}${polarity}`),
    part("holder", "", ":"), part("expression", "“", "”"), part("target", "→ ", ""),
    confidence && [" ", element("span", {}, `· ${Math.round(confidence * 100)}%`)]);
}

// dimOthers dims, while a label or a drawn mark is pointed at, those that share no opinion with it.
function dimOthers(labels, drawn) {
  const marks = [...labels, ...drawn];
  const keep = (opinions) => {
    for (const mark of marks) mark.node.classList.toggle("dimmed", !!opinions && !mark.opinions.some((o) => opinions.includes(o)));
  };
  const listen = (targets, enter, leave) => {
    for (const { node, opinions } of targets) {
      node.addEventListener(enter, () => keep(opinions));
      node.addEventListener(leave, () => keep(null));
    }
  };
  listen(marks, "pointerenter", "pointerleave");
  listen(labels, "focus", "blur"); // Chromium makes a tab stop of any shape that listens for these
}
