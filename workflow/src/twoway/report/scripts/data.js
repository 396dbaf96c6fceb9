// The run's data. A sample is its position in NAMES, and shares are whole percentages.

const DATA = JSON.parse(byId("data").textContent);

/** The columns of the table of samples that the page itself reads, by their keys. */
const COLUMN = Object.fromEntries(DATA.columns.map((column) => [column.key, column]));
const METADATA = DATA.columns.filter((column) => column.part === "metadata");
const NAMES = COLUMN.sample.labels;
const EVERY_SAMPLE = range(NAMES.length);

/** [type, share] for each type in a sample, the largest first. Empty if it has no call. */
function sharesOf(sample) {
  const flat = DATA.shares[sample];
  return range(flat.length / 2).map((at) => [DATA.types[flat[2 * at]], flat[2 * at + 1]]);
}

/** A cell of the table of samples: text, a number or null. Repeated text is stored as codes. */
function valueOf(column, sample) {
  const value = column?.values[sample] ?? null;
  return value !== null && column.labels ? column.labels[value] : value;
}

/** The cell as it is shown: reads with their thousands marked. */
function cellText(column, sample) {
  const value = valueOf(column, sample);
  return column === COLUMN.reads ? count(value) : value;
}

const TIME = METADATA.find((column) => column.role === "time");
/** A number that orders a sample in time, and that time as the metadata gives it. */
const timeOf = (sample) => DATA.times?.[sample] ?? null;
const timeText = (sample) => valueOf(TIME, sample);

const isPlaced = (sample) => DATA.axes[0].values[sample] !== null;

/** A heading and a row for each sample, with its shares of all types. */
function shareRows(samples) {
  const row = (sample) => {
    const shares = new Map(sharesOf(sample));
    const cells = DATA.types.map((type) => (shares.size ? (shares.get(type) ?? 0) : null));
    return [NAMES[sample], ...cells];
  };
  return [["Sample", ...DATA.types.map((type) => `${type.label} %`)], ...samples.map(row)];
}

/** Text that the page holds as gzip in base64. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).text();
}
