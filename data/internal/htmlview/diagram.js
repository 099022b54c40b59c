// A diagram is a text, which the browser wraps and orders as its script requires,
// and a drawing measured from it: bars in lanes under the spans, arcs above them.

const ROLES = ["holder", "target", "expression"];
const SIGNS = { positive: "+", negative: "−", neutral: "=" };

// Sizes, in pixels. LINE is the line height of .text before it is spread out.
const LINE = 28, TINT = 24, LANE = 16, BAR = 14, LETTER = 6;
const FIRST_ARC = 13, ARC_STEP = 7, ARC_LEVELS = 8, CORNER = 9, MARGIN_STEP = 4, MARGIN_LEVELS = 5;

function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Strings become text nodes, never markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

function textRange(node, start, end) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

// stack gives each {row, from, to} the lowest level that is free in its row,
// shortest first, and returns the number of levels.
function stack(intervals) {
  const rows = new Map();
  let count = 0;
  for (const interval of [...intervals].sort((a, b) => a.to - a.from - (b.to - b.from))) {
    const levels = entry(rows, interval.row, () => []);
    const free = levels.findIndex((level) => level.every((other) => other.to <= interval.from || interval.to <= other.from));
    interval.level = free < 0 ? levels.push([]) - 1 : free;
    levels[interval.level].push(interval);
    count = Math.max(count, levels.length);
  }
  return count;
}

const between = (row, a, b, padding) => ({ row, from: Math.min(a, b) - padding, to: Math.max(a, b) + padding });
const middle = (box) => (box.left + box.right) / 2;

class Diagram {
  // The opinions' offsets count from `offset` characters before the text.
  constructor(text, dir, offset, opinions) {
    this.offset = offset;
    this.opinions = opinions;
    this.text = element("p", { class: "text", dir, lang: "" }, text);
    this.drawing = shape("svg", { "aria-hidden": true });
    this.node = element("div", { class: "diagram" }, this.drawing, this.text);
  }

  // measure only reads the page and draw only writes it, so that a page of
  // diagrams is laid out once.
  measure() {
    this.frame = this.text.getBoundingClientRect();
    const spans = new Map(), arcs = new Map(); // opinions share equal ones
    for (const opinion of this.opinions) {
      const [holder, target, expression] = ROLES.map((role) => {
        const kind = role === "expression" ? opinion.polarity : role;
        const key = kind + opinion[role];
        const span = entry(spans, key, () => ({ key, role, kind, boxes: this.boxes(opinion[role]), opinions: [] }));
        span.opinions.push(opinion);
        return span;
      });
      for (const end of [holder, target]) {
        if (end.boxes.length && expression.boxes.length) {
          const make = () => ({ polarity: opinion.polarity, role: end.role, ends: nearestEnds(expression.boxes, end.boxes), opinions: [] });
          entry(arcs, expression.key + end.key, make).opinions.push(opinion);
        }
      }
    }
    this.arcs = [...arcs.values()];
    this.spans = [...spans.values()].filter((span) => span.boxes.length);
  }

  // boxes returns where a span's fragments are: several boxes where one wraps or
  // changes direction.
  boxes(fragments) {
    const { left, top } = this.frame;
    const found = fragments
      .flatMap(([start, end]) => [...textRange(this.text.firstChild, start - this.offset, end - this.offset).getClientRects()])
      .filter((r) => r.width > 0)
      .map((r) => ({ line: Math.floor((r.top + r.height / 2 - top) / LINE), left: r.left - left, right: r.right - left, ports: [] }))
      .sort((a, b) => a.line - b.line || a.left - b.left);
    const boxes = [];
    for (const box of found) {
      const last = boxes.at(-1);
      const spaceWidth = 8;
      if (last?.line === box.line && box.left - last.right < spaceWidth) last.right = Math.max(last.right, box.right);
      else boxes.push(box);
    }
    return boxes;
  }

  draw() {
    if (!this.spans.length) return;
    const lanes = stack(this.spans.flatMap(findStretches));
    for (const span of this.spans) span.boxes.forEach(spreadPorts);
    const levels = Math.min(this.routeArcs(), ARC_LEVELS);
    this.above = levels ? FIRST_ARC + (levels - 1) * ARC_STEP + 4 : 2;
    this.pitch = this.above + TINT + lanes * LANE + 6;
    // The width is fixed so that the text cannot wrap away from its drawing in print.
    this.node.style.width = `${this.frame.width}px`;
    this.text.style.lineHeight = `${this.pitch}px`;
    this.text.style.top = `${this.above - (this.pitch - TINT) / 2}px`;
    this.marks = [
      ...this.spans.map((span) => ({ node: this.drawSpan(span), opinions: span.opinions })),
      ...this.arcs.map((arc) => ({ node: this.drawArc(arc), opinions: arc.opinions })),
    ];
    filled(this.drawing, {}, this.marks.map((mark) => mark.node));
  }

  top(line) {
    return line * this.pitch + this.above;
  }

  // routeArcs gives each arc a level above its line. An arc between two lines has
  // a level above each, and goes round by the nearer margin.
  routeArcs() {
    const width = this.frame.width;
    for (const arc of this.arcs) {
      const [a, b] = arc.ends;
      if (a.box.line === b.box.line) {
        a.run = b.run = between(a.box.line, a.x, b.x, 2);
        continue;
      }
      const side = a.x + b.x < width ? 0 : width;
      for (const end of arc.ends) end.run = between(end.box.line, end.x, side, 2);
      arc.margin = between(side, a.box.line, b.box.line, 0.25);
    }
    stack(this.arcs.flatMap((arc) => arc.margin ?? []));
    return stack(new Set(this.arcs.flatMap((arc) => arc.ends.map((end) => end.run))));
  }

  drawSpan({ role, kind, stretches, boxes }) {
    const name = role === "expression" ? `${SIGNS[kind]} ${kind}` : role;
    const widest = boxes.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
    const parts = [shape("title", {}, name)];
    for (const { row, from, to, level, boxes } of stretches) {
      const y = this.top(row) + TINT + 1 + level * LANE;
      if (boxes.length > 1) parts.push(shape("path", { class: "gap", d: `M${from + 2} ${y + BAR / 2}H${to - 2}` }));
      for (const box of boxes) {
        const x = box.left, width = box.right - box.left;
        const inset = width > 2 * LETTER ? 1 : 0; // parts neighbours in a script without spaces
        parts.push(
          shape("rect", { class: "tint", x: x - 1, y: this.top(row), width: width + 2, height: TINT, rx: 4 }),
          shape("rect", { class: "bar", x: x + inset, y, width: width - 2 * inset, height: BAR, rx: 3 }),
        );
        const label = box === widest && width - 2 * inset >= name.length * LETTER ? name : name[0].toUpperCase();
        if (width >= LETTER) parts.push(shape("text", { class: "label", x: middle(box), y: y + BAR - 3.5 }, label));
      }
    }
    return shape("g", { class: `span ${kind}` }, parts);
  }

  drawArc({ polarity, role, ends, margin }) {
    const [a, b] = ends.map(({ x, box, run }) => {
      const y = this.top(box.line);
      return { x, y, height: y - FIRST_ARC - (run.level % ARC_LEVELS) * ARC_STEP };
    });
    const points = [[a.x, a.y], [a.x, a.height], [b.x, b.height], [b.x, b.y - 4]];
    if (margin) {
      const x = margin.row + (margin.row ? 1 : -1) * (6 + (margin.level % MARGIN_LEVELS) * MARGIN_STEP);
      points.splice(2, 0, [x, a.height], [x, b.height]);
    }
    return shape("g", { class: `arc to-${role} ${polarity}` },
      shape("path", { class: "line", d: roundedPath(points) }),
      shape("path", { class: "tip", d: `M${b.x} ${b.y}l-3.5 -6h7z` }));
  }
}

// findStretches groups a span's boxes by line. A stretch keeps to one lane.
function findStretches(span) {
  const byLine = new Map();
  for (const box of span.boxes) {
    const stretch = entry(byLine, box.line, () => ({ row: box.line, from: box.left + 1, boxes: [] }));
    stretch.to = box.right - 1;
    stretch.boxes.push(box);
  }
  return (span.stretches = [...byLine.values()]);
}

// nearestEnds picks the box of each span for an arc to join, and books a port on each.
function nearestEnds(from, to) {
  const distance = (a, b) => Math.abs(a.line - b.line) * 1e6 + Math.abs(middle(a) - middle(b));
  const nearest = (boxes, other) => boxes.reduce((a, b) => (distance(b, other) < distance(a, other) ? b : a));
  const start = nearest(from, to[0]), end = nearest(to, start);
  return [[start, end], [end, start]].map(([box, other]) => {
    const port = { box, reach: middle(other) - middle(box) };
    box.ports.push(port);
    return port;
  });
}

// spreadPorts spaces out the arcs that meet a box, in the order that lets them nest.
function spreadPorts(box) {
  const { ports } = box;
  ports.sort((a, b) => Math.sign(a.reach) - Math.sign(b.reach) || b.reach - a.reach);
  const step = Math.min(12, (box.right - box.left) / ports.length);
  ports.forEach((port, i) => (port.x = middle(box) + (i - (ports.length - 1) / 2) * step));
}

function roundedPath(points) {
  const towards = ([x, y], [toX, toY]) => {
    const length = Math.hypot(toX - x, toY - y);
    const share = length && Math.min(CORNER / length, 0.5);
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const corners = points.slice(1, -1).map((p, i) => `L${towards(p, points[i])}Q${p} ${towards(p, points[i + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}
