// The first picture: every sample as a bar of its shares, ordered by type.

(() => {
  const { type, partner, share } = COLUMN;
  const samples = EVERY_SAMPLE.filter((sample) => DATA.shares[sample].length);
  // Within a type, those of that type alone come first, and then each partner's.
  const keys = [
    type.values,
    EVERY_SAMPLE.map((sample) => partner?.values[sample] ?? -1),
    share.values.map((u) => -u),
  ];
  samples.sort((a, b) => keys.reduce((order, key) => order || key[a] - key[b], 0));
  const groups = DATA.types
    .map((each, code) => ({
      type: each,
      size: samples.filter((s) => type.values[s] === code).length,
    }))
    .filter((group) => group.size);

  const otherOnTop = ([a], [b]) => (a.id === "other") - (b.id === "other");

  /** A rule under a type's samples, and as much of its name as fits there. */
  function groupLabel(group, left, right, y) {
    const fits = (text) => textWidth(text) < right - left - 4;
    const runs = fits(group.type.label) ? group.type.runs : [[group.type.id, false]];
    const spans = runs.map(([text, latin]) =>
      shape("tspan", latin ? { "font-style": "italic" } : {}, text),
    );
    const rule = line(left, y + 5, Math.max(right - 1, left + 0.5), y + 5, group.type.colour);
    rule.setAttribute("stroke-width", 3);
    const fitting = textWidth(group.type.id) < right - left + 1;
    return fitting ? [rule, label((left + right) / 2, y + 21, "middle", ...spans)] : [rule];
  }

  function draw(width, height = Math.min(280, 130 + width / 4)) {
    const x = scale([0, samples.length], [52, width - 4]);
    const y = scale([0, 100], [height - 44, 8]);
    const gap = samples.length < width / 8 ? 0.5 : 0;
    // Without gaps, equal neighbours are one bar, which leaves no seams between them.
    const isNew = (at) =>
      gap || `${DATA.shares[samples[at]]}` !== `${DATA.shares[samples[at - 1]]}`;
    const starts = range(samples.length).filter(isNew);
    const bars = starts.map((start, at) => ({
      left: x(start) + gap,
      right: x(starts[at + 1] ?? samples.length) - gap,
      shares: sharesOf(samples[start]).sort(otherOnTop),
    }));
    let before = 0;
    const labels = groups.flatMap((group) =>
      groupLabel(group, x(before), x((before += group.size)), y.start),
    );
    const title = `${plural(samples.length, "sample")}, by largest share`;
    const plot = canvasOf(
      width,
      height,
      stackedBars(bars, y),
      shareAxis(y, x.start - 2),
      ...labels,
    );
    plot.append(label((x.start + x.end) / 2, height - 5, "middle", title));
    const distances = (pointer) =>
      samples.map((_, at) => Math.max(x(at) - pointer.x, pointer.x - x(at + 1)));
    showCards(plot, samples, distances);
    return plot;
  }

  const legend = () => DATA.types;
  showPlot(byId("overview"), { draw, legend, numbers: () => shareRows(samples) })();
})();
