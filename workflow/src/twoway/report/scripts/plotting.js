// What the plots that the page draws itself have in common: scales, axes, marks and legends.

const INK = "#1d2530";
const RULE = "#dde1e5";
const FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 12, fill: INK };

const tenth = (number) => Math.round(10 * number) / 10;
const extent = (values) => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];

const textWidth = (() => {
  const context = make("canvas").getContext("2d");
  context.font = `${FONT["font-size"]}px ${FONT["font-family"]}`;
  return (text) => context.measureText(text).width;
})();

function canvasOf(width, height, ...children) {
  const paper = shape("rect", { width, height, fill: "white" });
  return shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, ...FONT },
    paper,
    ...children,
  );
}

/** A linear map from values to pixels, with its inverse and about `number` round ticks. */
function scale([low, high], [start, end]) {
  const map = (value) => start + ((value - low) / (high - low)) * (end - start);
  map.invert = (pixel) => low + ((pixel - start) / (end - start)) * (high - low);
  map.ticks = (number) => {
    const rough = (high - low) / number;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= rough);
    const first = Math.ceil(low / step);
    return range(Math.floor(high / step) - first + 1).map(
      (at) => +((first + at) * step).toPrecision(12),
    );
  };
  return Object.assign(map, { start, end });
}

const line = (x1, y1, x2, y2, stroke = INK) => shape("line", { x1, y1, x2, y2, stroke });
const label = (x, y, anchor, ...text) => shape("text", { x, y, "text-anchor": anchor }, ...text);
const tickText = (value) => String(value).replace("-", "−");

function xAxis(x, y, title, ticks = x.ticks((x.end - x.start) / 60), text = tickText) {
  const marks = ticks.flatMap((tick) => [
    line(x(tick), y, x(tick), y + 4),
    label(x(tick), y + 17, "middle", text(tick)),
  ]);
  const name = label((x.start + x.end) / 2, y + 35, "middle", title);
  return shape("g", {}, line(x.start, y, x.end, y), ...marks, name);
}

function yAxis(y, x, title, ticks = y.ticks((y.start - y.end) / 60), text = tickText) {
  const marks = ticks.flatMap((tick) => [
    line(x - 4, y(tick), x, y(tick)),
    label(x - 6, y(tick) + 4, "end", text(tick)),
  ]);
  const name = label(-(y.start + y.end) / 2, 12, "middle", title);
  name.setAttribute("transform", "rotate(-90)");
  return shape("g", {}, line(x, y.start, x, y.end), ...marks, name);
}

const shareAxis = (y, x) => yAxis(y, x, DATA.share_label, [0, 50, 100], (tick) => `${tick}%`);

/** Stacked bars from {left, right, shares}, as one path for each type. */
function stackedBars(bars, y) {
  const outlines = new Map();
  for (const { left, right, shares } of bars) {
    let below = 0;
    for (const [type, share] of shares) {
      const [x1, x2] = [left.toFixed(2), right.toFixed(2)];
      const box = `M${x1} ${tenth(y(below))}H${x2}V${tenth(y((below += share)))}H${x1}z`;
      outlines.set(type, (outlines.get(type) ?? "") + box);
    }
  }
  const paths = [...outlines].map(([type, d]) => shape("path", { d, fill: type.colour }));
  return shape("g", { class: "bars" }, ...paths);
}

/** Outlines of marks of radius r, from their centre. */
const MARKS = {
  circle: (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  square: (r) => `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  triangle: (r) => `m0 ${-r - 1}l${r + 1} ${2 * r + 1}h${-2 * r - 2}z`,
  wedge: (r) => `m0 ${r + 1}l${r + 1} ${-2 * r - 1}h${-2 * r - 2}z`,
  diamond: (r) => `m0 ${-r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`,
  dash: (r) => `m${-r} -1h${2 * r}v2h${-2 * r}z`,
};

function mark(kind, x, y, radius, attributes = {}) {
  return shape("path", { d: `M${tenth(x)} ${tenth(y)}${MARKS[kind](radius)}`, ...attributes });
}

/** The mark of a legend's entry, which is {runs, colour} and perhaps a `mark` and an `outline`. */
const entryMark = (entry, x, y) =>
  mark(entry.mark ?? "square", x, y, 5, { fill: entry.colour, stroke: entry.outline ?? "none" });

/** A plot with its legend below it, as one picture. */
function withLegend(plot, entries) {
  const [width, height] = [plot.width.baseVal.value, plot.height.baseVal.value];
  const widths = entries.map(({ runs }) => textWidth(runs.map(([text]) => text).join("")) + 36);
  const step = Math.max(...widths);
  const columns = Math.max(1, Math.floor(width / step));
  const rows = Math.ceil(entries.length / columns);
  const items = entries.flatMap((entry, at) => {
    const [x, y] = [14 + step * Math.floor(at / rows), height + 14 + 18 * (at % rows)];
    const spans = entry.runs.map(([text, latin]) =>
      shape("tspan", latin ? { "font-style": "italic" } : {}, text),
    );
    return [entryMark(entry, x, y), label(x + 11, y + 4, "start", ...spans)];
  });
  return canvasOf(Math.ceil(Math.max(width, step)), height + 18 * rows + 12, plot, ...items);
}

/** Where a pointer is, in a plot's own pixels. */
function pointerIn(plot, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
}
