
// The page: keeps the controls, the address and the cards in step with one state.

const MOST_VALUES = 1000, LONGEST_CHOICE = 60;

const byId = (id) => document.getElementById(id);
const controls = byId("filters").elements;
const pagers = [...document.querySelectorAll(".pager")];
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

let records = [];
let columns = []; // the names in the list of columns, after its prompt
let values = []; // the values in the list of values, after "any value"
let state;
let pages = []; // each a list of {record, opinions} that pass the filters
let lastControl; // a run of changes to one control is one step for the Back button
let shownWidth = 0;

const chosenColumn = () => columns[controls.column.selectedIndex - 1];

// choice spells a name or value for a list, so that "a" and "a " can be told apart.
function choice(text) {
  if (!text) return "(empty)";
  const spelled = /^\s|\s$|\s\s|[^\S ]/.test(text) ? JSON.stringify(text) : text;
  return spelled.length > LONGEST_CHOICE ? `${[...spelled.slice(0, 2 * LONGEST_CHOICE)].slice(0, LONGEST_CHOICE - 1).join("")}…` : spelled;
}

function filter() {
  const selection = select(records, state, chosenColumn()), { matches } = selection;
  pages = paginate(matches);
  for (const kind of KINDS) controls[kind].nextElementSibling.textContent = number(selection.kinds.get(kind) ?? 0);
  const opinions = matches.reduce((sum, match) => sum + match.opinions.length, 0);
  const share = matches.length < records.length ? `${number(matches.length)} of ` : "";
  byId("status").textContent = `${counted(opinions, "opinion")} in ${share}${counted(records.length, "text")}`;
  byId("nothing").hidden = matches.length > 0 || !records.length;
  listValues(selection.values);
  byId("conditions").replaceChildren(...[...state.where].map(([name, value]) =>
    element("a", { href: addressOf(withValue(state, name)), dir: direction(name), title: "Remove this filter" },
      isolated(choice(name)), " = ", isolated(choice(value), { class: "value" }), " ×")));
  turnTo(state.page);
}

// listValues offers the chosen column's values. Of too many it keeps the commonest,
// and any that is searched for, so that each can be reached.
function listValues(counts) {
  const chosen = state.where.get(chosenColumn());
  values = [...counts.keys()];
  if (values.length > MOST_VALUES) {
    const searched = fold(state.query.trim());
    const rank = new Map(values.map((value) => [value, searched && fold(value) === searched ? records.length : counts.get(value)]));
    values = values.sort((a, b) => rank.get(b) - rank.get(a)).slice(0, MOST_VALUES);
  }
  if (chosen !== undefined && !values.includes(chosen)) values.push(chosen);
  values.sort(naturalOrder);
  // The left-to-right mark keeps the count after an Arabic value.
  const options = values.map((value) => new Option(`${choice(value)}\u200e (${number(counts.get(value) ?? 0)})`));
  const unlisted = counts.size - values.length;
  if (unlisted > 0) options.push(element("option", { disabled: "" }, `${number(unlisted)} more: search for one to list it`));
  controls.value.replaceChildren(new Option("any value"), ...options);
  controls.value.selectedIndex = values.indexOf(chosen) + 1;
}

function turnTo(page) {
  state.page = Math.max(1, Math.min(Math.floor(page) || 1, pages.length));
  for (const pager of pagers) {
    Object.assign(pager.querySelector("input"), { value: state.page, max: pages.length });
    pager.querySelector(".pages").textContent = number(pages.length);
    // A button that is disabled outright would drop the keyboard's focus.
    pager.querySelector(".previous").setAttribute("aria-disabled", state.page === 1);
    pager.querySelector(".next").setAttribute("aria-disabled", state.page === pages.length);
  }
  byId("foot").hidden = pages.length === 1;
  show();
}

function show() {
  drawCards(byId("cards"), pages[state.page - 1], state);
  shownWidth = byId("cards").clientWidth;
}

// rewind goes back to the first card, unless the header would slide from under the pointer.
function rewind() {
  if (getComputedStyle(document.querySelector("header")).position === "sticky") scrollTo(0, 0);
}

// startReading puts the eye and the keyboard at the first card.
function startReading() {
  scrollTo(0, 0);
  byId("results").focus({ preventScroll: true });
}

function readAddress() {
  state = stateOf(location.hash);
  lastControl = undefined;
  controls.query.value = state.query;
  controls.scope.value = state.scope;
  controls.confidence.value = state.confidence;
  for (const kind of KINDS) controls[kind].checked = !state.hidden.includes(kind);
  if (state.where.size) controls.column.selectedIndex = columns.indexOf([...state.where.keys()].at(-1)) + 1;
  describeControls();
  filter();
}

function describeControls() {
  controls.least.value = `≥ ${state.confidence}%`;
  controls.value.disabled = chosenColumn() === undefined;
}

const filterSoon = settled((control) => {
  filter();
  remember(state, control !== lastControl);
  lastControl = control;
  rewind();
});

function readControl({ target }) {
  if (target === controls.column) return listColumn();
  if (target === controls.value) state = withValue(state, chosenColumn(), values[target.selectedIndex - 1]);
  Object.assign(state, {
    query: controls.query.value,
    scope: controls.scope.value,
    hidden: KINDS.filter((kind) => !controls[kind].checked),
    confidence: controls.confidence.valueAsNumber,
    page: 1,
  });
  describeControls();
  filterSoon(target);
}

function listColumn() {
  describeControls();
  listValues(select(records, state, chosenColumn()).values);
}

function connectPager(pager, afterTurning) {
  const turn = (page) => {
    const before = state.page;
    turnTo(page);
    if (state.page === before) return;
    remember(state, true);
    lastControl = undefined;
    afterTurning();
  };
  pager.querySelector(".previous").addEventListener("click", () => turn(state.page - 1));
  pager.querySelector(".next").addEventListener("click", () => turn(state.page + 1));
  pager.querySelector("input").addEventListener("change", ({ target }) => turn(target.value || state.page));
}

// settled runs an action once a burst of events, such as typing, is over.
function settled(action) {
  let timer;
  return (argument) => {
    clearTimeout(timer);
    timer = setTimeout(action, 120, argument);
  };
}

// layOutHeader decides once, from all the records, which controls there are and how
// wide their numbers can get, so that no filter moves one.
function layOutHeader() {
  const names = new Set();
  for (const { fields } of records) for (const [name] of fields) names.add(name);
  columns = [...names];
  filled(controls.column, {}, columns.map((name) => new Option(choice(name))));
  byId("where").hidden = !columns.length;
  byId("threshold").hidden = !records.some((record) => record.opinions.some((o) => o.confidence));
  const { matches, kinds } = select(records, stateOf(""));
  const reserve = (node, most) => (node.style.width = `${number(most).length}ch`);
  for (const kind of KINDS) reserve(controls[kind].nextElementSibling, kinds.get(kind) ?? 0);
  const mostPages = paginate(matches).length;
  for (const pager of pagers) reserve(pager.querySelector(".pages"), mostPages);
  byId("head").hidden = mostPages === 1;
}

function start() {
  try {
    records = JSON.parse(byId("records").textContent).map(readRecord);
  } catch {
    byId("status").textContent = "This file is cut short, or too large for this browser. Export it again, or fewer texts.";
    byId("status").className = "failed";
    return;
  }
  byId("records").remove();
  byId("empty").hidden = records.length > 0;
  layOutHeader();
  byId("filters").addEventListener("input", readControl);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  connectPager(byId("head"), rewind);
  connectPager(byId("foot"), startReading);
  addEventListener("resize", settled(() => byId("cards").clientWidth !== shownWidth && show()));
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    readAddress();
    startReading();
  });
  readAddress();
}

start();
