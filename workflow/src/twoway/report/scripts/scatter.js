// Drawing the ordination. `view` says what to show: the `axes`, the legend's `entries`, the
// `column` that colours, the followed `series`, whether to draw `paths`, and the `zoom`.

const drawOrdination = (() => {
  /** Scales with the same unit both ways, so that distances look right. */
  function scales(limits, width, height) {
    const pixels = [
      [52, width - 6],
      [height - 42, 6],
    ];
    const lengths = pixels.map(([start, end]) => Math.abs(end - start));
    const unit = Math.max(
      ...limits.map(([low, high], at) => (1.12 * (high - low)) / lengths[at]),
      1e-9,
    );
    return limits.map(([low, high], at) => {
      const [middle, half] = [(low + high) / 2, (unit * lengths[at]) / 2];
      return scale([middle - half, middle + half], pixels[at]);
    });
  }

  const polyline = (points, attributes) =>
    shape("polyline", {
      points: points.map((point) => point.map(tenth)).join(" "),
      fill: "none",
      ...attributes,
    });

  /** The view with its scales, and where in pixels its samples and centres are. */
  function layOut(view, width, height) {
    const axes = view.axes.map((axis) => DATA.axes[axis]);
    const whole = (axis) => extent([...axis.values, ...axis.centres].filter((at) => at !== null));
    const [x, y] = scales(view.zoom ?? axes.map(whole), width, height);
    const project = ([across, up], at) => [x(across[at]), y(up[at])];
    const place = (sample) => project([axes[0].values, axes[1].values], sample);
    const centres = axes[0].centres.map((_, at) => project([axes[0].centres, axes[1].centres], at));
    const visible = ([left, top]) =>
      left >= x.start && left <= x.end && top >= y.end && top <= y.start;
    // Small groups are drawn last, and so on top.
    const entries = view.entries.filter((entry) => !entry.hidden);
    entries.sort((a, b) => b.samples.length - a.samples.length);
    return { ...view, entries, x, y, project, place, centres, visible };
  }

  function dots({ entries, place, visible }, keep, radius, look) {
    return entries.map((entry) => {
      const group = shape("g", { fill: entry.colour, stroke: entry.outline ?? "none", ...look });
      for (const sample of entry.samples.filter((each) => keep(each) && visible(place(each)))) {
        group.append(mark(entry.mark, ...place(sample), radius, { "data-sample": sample }));
      }
      return group;
    });
  }

  function pairLines({ axes, paths, project }) {
    return (paths ? DATA.paths : []).map((path) => {
      const values = axes.map((axis) => path.values[axis]);
      const points = values[0].map((_, at) => project(values, at));
      const width = tenth(0.5 + 4 * path.weight);
      const look = { stroke: INK, "stroke-opacity": 0.45, "stroke-width": width };
      return polyline(points, { ...look, "data-pair": path.pair });
    });
  }

  function diamonds({ centres, column, series }) {
    return centres.map((point, at) => {
      const fill = column ? "white" : DATA.types[at].colour;
      const look = { fill, stroke: INK, "stroke-width": 1.3, class: "centre" };
      return mark("diamond", ...point, series ? 6 : 8, look);
    });
  }

  /** The layers within the axes, cut off at them. */
  function clipped({ x, y }, ...layers) {
    const box = { x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end };
    return shape("svg", { ...box, viewBox: Object.values(box).join(" ") }, ...layers.flat());
  }

  return (view, width, height = Math.min(540, 60 + 0.85 * width)) => {
    const scene = layOut(view, width, height);
    const { x, y, place } = scene;
    const followed = new Set(view.series?.samples.filter(isPlaced));
    const route = [...followed].filter((sample) => timeOf(sample) !== null);
    const radius = tenth(Math.max(1.4, Math.min(6, (8 + width / 140) / NAMES.length ** 0.2)));
    const faded = view.series
      ? { "fill-opacity": 0.12, "stroke-opacity": 0.2 }
      : { "fill-opacity": 0.7 };
    const marks = clipped(
      scene,
      dots(scene, (sample) => !followed.has(sample), radius, faded),
      pairLines(scene),
      diamonds(scene),
      polyline(route.map(place), { stroke: INK, class: "route" }),
      dots(scene, (sample) => followed.has(sample), 5, { stroke: INK }),
    );
    const ends = route.length > 1 ? { first: route[0], last: route.at(-1) } : {};
    const texts = [
      ...Object.entries(ends).map(([word, sample]) => [
        place(sample),
        `${word}: ${timeText(sample)}`,
      ]),
      ...scene.centres.map((point, at) => [point, DATA.types[at].id]),
    ].filter(([point]) => scene.visible(point));
    const [across, up] = view.axes.map((axis) => DATA.axes[axis].title);
    const frame = [xAxis(x, y.start, across), yAxis(y, x.start, up)];
    const plot = canvasOf(width, height, marks, ...pointLabels(texts, x, y), ...frame);

    // While a subject is followed, only its samples answer.
    const shown = scene.entries.flatMap((entry) => entry.samples);
    const answering = view.series ? shown.filter((sample) => followed.has(sample)) : shown;
    const points = answering.map(place);
    const distances = (pointer) =>
      points.map(([left, top]) => Math.hypot(left - pointer.x, top - pointer.y));
    showCards(plot, answering, distances, view.column);
    if (view.onZoom) zoomOnDrag(plot, x, y, view.onZoom);
    return plot;
  };
})();
