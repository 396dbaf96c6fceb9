// Saving tables and pictures. A table is a list of rows, the first of which is its heading.

function download(name, type, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  make("a", { href, download: name }).click();
}

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${value.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
}

function saveCsv(name, rows) {
  const lines = rows.map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  // The byte-order mark tells Excel that the text is UTF-8.
  download(`${name}.csv`, "text/csv", "\ufeff", lines.join(""));
}

const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

async function savePng(name, svg) {
  const image = make("img", { src: svgAddress(svg) });
  await image.decode();
  const scale = 300 / 96; // dots in an inch of print, and of screen
  const canvas = make("canvas", { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => download(`${name}.png`, "image/png", png));
}
