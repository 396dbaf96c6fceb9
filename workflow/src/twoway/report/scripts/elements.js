// Making elements. Users' text reaches the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const range = (length) => Array.from({ length }, (_, at) => at);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(label, onclick, className = "button") {
  return make("button", { type: "button", className, onclick }, label);
}

/** A name from its runs of [text, whether it is Latin]. */
function italicised(runs) {
  return make("span", {}, ...runs.map(([text, latin]) => (latin ? make("i", {}, text) : text)));
}

function typeLabel(type) {
  return make(
    "span",
    { className: "type", style: `--colour: ${type.colour}` },
    italicised(type.runs),
  );
}

function shareBar(shares) {
  const part = ([type, share]) =>
    make("span", { style: `background: ${type.colour}; flex: ${share}` });
  return make("span", { className: "bar" }, ...shares.map(part));
}

/** Give each cell its column's heading, which a narrow screen shows beside it. */
function labelCells(table) {
  const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
  for (const cell of table.querySelectorAll("tbody td")) {
    cell.dataset.label = headings[cell.cellIndex];
  }
  return table;
}
