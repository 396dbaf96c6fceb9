// The colours of the ordination's samples. Circles in the types' colours always mean types; the
// metadata has other marks and other colours.

const colourings = (() => {
  const GROUP_COLOURS = [
    "#c2185b",
    "#26c6da",
    "#212121",
    "#fdd835",
    "#7c4dff",
    "#64dd17",
    "#6d4c41",
    "#ff8a65",
    "#1a237e",
    "#827717",
  ];
  const GROUP_MARKS = ["square", "triangle", "wedge"];
  /** One hue from light to dark, which reads as a scale and not as types. */
  const RAMP = ["#fcc5b0", "#fc9272", "#f4563f", "#cb181d", "#8c0a12", "#3d0006"];
  const UNKNOWN = { colour: "white", outline: "#8a939d" };
  const plain = (text) => [[text, false]];

  /** Each number's class: itself if there are few, or else a sixth of the distinct values. */
  function classes(values) {
    const distinct = [...new Set(values)].filter((value) => value !== null).sort((a, b) => a - b);
    const sixths = RAMP.map((_, at) => distinct[Math.floor((at * distinct.length) / RAMP.length)]);
    const starts = [...new Set(sixths)];
    const names = starts.map((start, at) => {
      const end = distinct.findLast((value) => value < (starts[at + 1] ?? Infinity));
      return end === start ? `${start}` : `${start} to ${end}`;
    });
    const codes = values.map((value) =>
      value === null ? null : starts.findLastIndex((start) => start <= value),
    );
    return { names, codes };
  }

  function looks(column) {
    if (!column) {
      const entries = DATA.types.map((type) => ({ ...type, mark: "circle" }));
      return { entries, codes: COLUMN.type.values };
    }
    if (column.labels) {
      const entries = column.labels.map((name, at) => ({
        runs: plain(name),
        colour: GROUP_COLOURS[at % GROUP_COLOURS.length],
        mark: GROUP_MARKS[Math.floor(at / GROUP_COLOURS.length)],
      }));
      return { entries, codes: column.values };
    }
    const { names, codes } = classes(column.values);
    const shade = (at) => RAMP[Math.round((at * (RAMP.length - 1)) / (names.length - 1 || 1))];
    return {
      entries: names.map((name, at) => ({ runs: plain(name), colour: shade(at), mark: "square" })),
      codes,
    };
  }

  /** The legend's entries for a column, or for the types, each with its `samples`. */
  return (column, samples) => {
    const { entries, codes } = looks(column);
    entries.push({
      ...UNKNOWN,
      runs: plain(column ? "no value" : "no call"),
      mark: column ? "square" : "circle",
    });
    for (const entry of entries) entry.samples = [];
    for (const sample of samples) entries.at(codes[sample] ?? -1).samples.push(sample);
    return entries.filter((entry) => entry.samples.length);
  };
})();
