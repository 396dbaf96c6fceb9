// One subject's samples over time: a bar of shares for each, and a list of them in order.

const showTimeline = (() => {
  const section = byId("subject");
  if (!section) return () => {};
  const NO_CALL = { runs: [["no call", false]], colour: "white", outline: INK };
  let series;

  const byType = ([a], [b]) => DATA.types.indexOf(a) - DATA.types.indexOf(b);

  /** The median gap between the distinct times. */
  function usualGap(distinct) {
    const gaps = range(distinct.length - 1).map((at) => distinct[at + 1] - distinct[at]);
    return gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 1;
  }

  /** A bar reaches at most halfway to its neighbours. Samples of one time share it. */
  function layOutBars(samples, times, x) {
    const distinct = [...new Set(times)];
    const widest = Math.min(x(usualGap(distinct)) - x(0), 60);
    return times.map((time, at) => {
      const reach = (step) => {
        const neighbour = distinct[distinct.indexOf(time) + step] ?? Infinity;
        return 0.45 * Math.min(widest, Math.abs(x(neighbour) - x(time)));
      };
      const width = (reach(-1) + reach(1)) / times.filter((other) => other === time).length;
      const left = x(time) - reach(-1) + width * (at - times.indexOf(time));
      return { left, right: left + width, shares: sharesOf(samples[at]).sort(byType) };
    });
  }

  function timeAxis(samples, times, x, y) {
    const title = timeOf(samples[0]) === null ? "Samples, in no order of time" : DATA.time_label;
    const room = (x.end - x.start) / 60;
    if (DATA.times_are_labels && timeOf(samples[0]) !== null) {
      const distinct = [...new Set(times)];
      const ticks = distinct.filter((_, at) => at % Math.ceil(distinct.length / room) === 0);
      return xAxis(x, y, title, ticks, (tick) => timeText(samples[times.indexOf(tick)]));
    }
    const ticks = x.ticks(room);
    return xAxis(
      x,
      y,
      title,
      times.every(Number.isInteger) ? ticks.filter(Number.isInteger) : ticks,
    );
  }

  function emptyBar({ left, right }, y) {
    const d = `M${left} ${y.start}H${right}V${y.end}H${left}z`;
    return shape("path", { d, fill: "white", stroke: INK, "stroke-dasharray": 2 });
  }

  function draw(width, height = 200) {
    const timed = series.samples.filter((sample) => timeOf(sample) !== null);
    const samples = timed.length ? timed : series.samples;
    const times = samples.map((sample, at) => timeOf(sample) ?? at + 1);
    const margin = usualGap([...new Set(times)]) / 2;
    const x = scale([times[0] - margin, times.at(-1) + margin], [52, width - 8]);
    const y = scale([0, 100], [height - 42, 8]);
    const bars = layOutBars(samples, times, x);
    const empty = bars.filter((bar) => !bar.shares.length).map((bar) => emptyBar(bar, y));
    const frame = [shareAxis(y, x.start), timeAxis(samples, times, x, y.start)];
    const plot = canvasOf(width, height, stackedBars(bars, y), ...empty, ...frame);
    const distances = (pointer) =>
      bars.map((bar) => Math.max(bar.left - pointer.x, pointer.x - bar.right));
    showCards(plot, samples, distances);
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
