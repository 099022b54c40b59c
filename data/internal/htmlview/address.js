
// The state of the filters, as the address keeps it:
// #q=words&in=target&hide=positive,none&confidence=80&where.stars=1&page=2

const WHERE = "where.";

// stateOf reads an address, and leaves out what it does not understand.
function stateOf(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const whole = (name, least, most) => Math.max(least, Math.min(Math.floor(given.get(name)) || 0, most));
  return {
    query: given.get("q") ?? "",
    scope: ROLES.find((role) => role === given.get("in")) ?? "",
    hidden: KINDS.filter((kind) => given.get("hide")?.split(",").includes(kind)),
    confidence: whole("confidence", 0, 100),
    where: new Map([...given].filter(([key]) => key.startsWith(WHERE)).map(([key, value]) => [key.slice(WHERE.length), value])),
    page: whole("page", 1, Infinity),
  };
}

function addressOf({ query, scope, hidden, confidence, where, page }) {
  const settings = Object.entries({ q: query, in: scope, hide: hidden.join(), confidence }).filter(([, value]) => value);
  const conditions = [...where].map(([name, value]) => [WHERE + name, value]);
  return `#${new URLSearchParams([...settings, ...conditions, ...(page > 1 ? [["page", page]] : [])])}`;
}

// withValue returns the state in which a column must have a value, or any if it is undefined.
function withValue(state, column, value) {
  const where = new Map(state.where);
  where.delete(column);
  if (value !== undefined) where.set(column, value);
  return { ...state, where, page: 1 };
}

// remember puts a state in the address, as a new step for the Back button or in place of the last.
function remember(state, isNewStep) {
  const address = addressOf(state);
  if (address === (location.hash || "#")) return;
  try {
    history[isNewStep ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // A notebook's frame may have no address, and Safari limits how often it changes.
  }
}
