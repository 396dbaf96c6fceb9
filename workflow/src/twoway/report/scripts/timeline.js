// One subject's samples over time: a bar of shares for each, and a list of them in order.

const showTimeline = (() => {
  const section = byId("subject");
  if (!section) return () => {};
  const NO_CALL = { runs: [["no call", false]], colour: "white", outline: INK };
  let series;

  const timeOf = (sample) => DATA.times?.[sample] ?? null;
  const timeText = (sample) =>
    valueOf(
      METADATA.find((column) => column.role === "time"),
      sample,
    );
  const byType = ([a], [b]) => DATA.types.indexOf(a) - DATA.types.indexOf(b);
  const isTimed = () => series.samples.some((sample) => timeOf(sample) !== null);

  function draw(width, height = 200) {
    const timed = isTimed();
    const samples = series.samples.filter((sample) => !timed || timeOf(sample) !== null);
    const times = samples.map((sample, at) => (timed ? timeOf(sample) : at + 1));
    const distinct = [...new Set(times)];
    const [first, last] = extent(times);
    const gaps = distinct
      .slice(1)
      .map((time, at) => time - distinct[at])
      .sort((a, b) => a - b);
    const usual = gaps[Math.floor(gaps.length / 2)] ?? 1;
    const x = scale([first - usual / 2, last + usual / 2], [52, width - 8]);
    const y = scale([0, 100], [height - 42, 8]);
    // A bar reaches at most halfway to its neighbours. Samples of one time share it.
    const bars = samples.map((sample, at) => {
      const [time, place] = [times[at], distinct.indexOf(times[at])];
      const reach = (neighbour = Infinity) =>
        Math.min(usual, Math.abs(neighbour - time), 60 * (x.invert(1) - x.invert(0))) * 0.45;
      const [start, end] = [
        x(time - reach(distinct[place - 1])),
        x(time + reach(distinct[place + 1])),
      ];
      const step = (end - start) / times.filter((other) => other === time).length;
      const left = start + step * (at - times.indexOf(time));
      return { sample, left, right: left + step, shares: sharesOf(sample).sort(byType) };
    });
    const uncalled = bars
      .filter((bar) => !bar.shares.length)
      .map((bar) =>
        shape("path", {
          d: `M${bar.left} ${y.start}H${bar.right}V${y.end}H${bar.left}z`,
          fill: "white",
          stroke: INK,
          "stroke-dasharray": 2,
        }),
      );
    const named = timed && DATA.times_are_labels;
    const ticks = named
      ? distinct.filter((_, at) => at % Math.ceil((90 * distinct.length) / width) === 0)
      : x
          .ticks(width / 60)
          .filter((tick) => !times.every(Number.isInteger) || Number.isInteger(tick));
    const text = named ? (tick) => timeText(samples[times.indexOf(tick)]) : tickText;
    const axis = xAxis(
      x,
      y.start,
      timed ? DATA.time_label : "Samples, in no order of time",
      ticks,
      text,
    );
    const plot = canvasOf(
      width,
      height,
      stackedBars(bars, y),
      ...uncalled,
      shareAxis(y, x.start),
      axis,
    );
    showCards(plot, (point, reach) => {
      const away = bars.map((bar) => Math.max(bar.left - point.x, point.x - bar.right));
      return extent(away)[0] <= reach ? samples[away.indexOf(extent(away)[0])] : undefined;
    });
    return plot;
  }

  function legend() {
    const held = new Set(
      series.samples.flatMap((sample) => sharesOf(sample).map(([type]) => type)),
    );
    const uncalled = series.samples.some((sample) => !sharesOf(sample).length);
    return [...DATA.types.filter((type) => held.has(type)), ...(uncalled ? [NO_CALL] : [])];
  }

  function numbers() {
    const times = [DATA.time_label ?? "Time", ...series.samples.map(timeText)];
    return shareRows(series.samples).map(([name, ...shares], at) => [name, times[at], ...shares]);
  }

  function visit(sample) {
    const shares = sharesOf(sample).map(([type, share]) =>
      make("div", { className: "line" }, typeLabel(type), make("span", {}, `${share}%`)),
    );
    const note = valueOf(COLUMN.note, sample);
    const cell = (...content) => make("td", {}, ...content);
    return make(
      "tr",
      {},
      cell(timeText(sample) ?? ""),
      cell(NAMES[sample]),
      cell(...shares, make("small", {}, note ?? "")),
    );
  }

  function sentence() {
    const { samples } = series;
    const lacking = (what, has) => {
      const number = samples.filter((sample) => !has(sample)).length;
      if (number === samples.length) return `None has a ${what}.`;
      return number ? `${count(number)} ${number === 1 ? "has" : "have"} no ${what}.` : "";
    };
    return [
      `${plural(samples.length, "sample")}.`,
      lacking("call", (sample) => sharesOf(sample).length),
      lacking("place in the ordination", isPlaced),
      lacking("time", (sample) => timeOf(sample) !== null),
    ].join(" ");
  }

  const redraw = showPlot(byId("timeline"), { draw, legend, numbers });
  return (chosen) => {
    section.hidden = !chosen;
    if (!chosen) return;
    series = chosen;
    byId("subject-name").textContent = series.name;
    byId("subject-summary").textContent = sentence();
    byId("visits").replaceChildren(...series.samples.map(visit));
    redraw();
  };
})();
