// Every figure can be enlarged, and saved with its legend; so can its numbers.

const ENLARGED = byId("enlarged");
/** In pixels: a journal's page, on screen and in print. */
const PAGE_WIDTH = 690;

/** `svg` and `numbers` give what is saved, and `large` an element for the given size. */
function addTools(figure, { svg, numbers, large }) {
  const name = figure.dataset.name;
  const enlarge = () => {
    const content = ENLARGED.querySelector(".content");
    ENLARGED.showModal();
    content.replaceChildren(large(content.clientWidth, content.clientHeight));
  };
  const tool = (text, action) => button(text, action, "tool");
  const tools = [
    tool("Enlarge", enlarge),
    tool("SVG", () => download(`${name}.svg`, "image/svg+xml", svg())),
    tool("PNG", () => savePng(name, svg())),
    tool("Numbers", async () => saveCsv(name, await numbers())),
  ];
  figure.querySelector("figcaption").append(make("span", { className: "tools" }, ...tools));
}

/** A figure that the run drew. Those of the pairs are packed until they are opened. */
async function showDrawing(figure) {
  const image = figure.querySelector("img");
  if (image.dataset.packed) image.src = svgAddress(await unpack(image.dataset.packed));
  addTools(figure, {
    svg: () => decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1)),
    numbers: async () => JSON.parse(await unpack(figure.dataset.numbers)),
    large(width, height) {
      const fitting = Math.min(width, (height * image.width) / image.height);
      const style = `width: ${Math.max(fitting, 1.25 * image.width)}px`;
      return make("img", { src: image.src, alt: image.alt, style });
    },
  });
}

/**
 * A plot that the page draws to fit its place: {draw(width, height), legend(), numbers()}.
 * Gives the function that draws it again.
 */
function showPlot(figure, plot) {
  const frame = figure.querySelector(".frame");
  let drawnWidth;
  const redraw = (width = frame.clientWidth) => {
    drawnWidth = width;
    if (frame.clientWidth) frame.replaceChildren(plot.draw(width));
  };
  const whole = (width, height) => withLegend(plot.draw(width, height), plot.legend());
  addTools(figure, {
    svg: () => new XMLSerializer().serializeToString(whole(PAGE_WIDTH)),
    numbers: plot.numbers,
    large: (width, height) => whole(Math.max(width, PAGE_WIDTH), 0.8 * height),
  });
  addEventListener("resize", () => frame.clientWidth !== drawnWidth && redraw());
  addEventListener("beforeprint", () => redraw(PAGE_WIDTH));
  addEventListener("afterprint", () => redraw());
  return redraw;
}
