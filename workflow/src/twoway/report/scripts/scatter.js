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

  /** Each text at the first free spot on a spiral around its point, as points may coincide. */
  function labels(items, x, y) {
    const taken = items.map(([point]) => point);
    const inside = ([left, top]) =>
      left > x.start + 16 && left < x.end - 16 && top > y.end + 9 && top < y.start - 9;
    const free = (spot) =>
      inside(spot) &&
      taken.every(([left, top]) => Math.hypot((left - spot[0]) / 1.4, top - spot[1]) > 16);
    return items.flatMap(([[left, top], text]) => {
      const spiral = range(120).map((step) => [
        left + (22 + step) * Math.sin(step),
        top - (22 + step) * Math.cos(step),
      ]);
      const spot = spiral.find(free);
      if (!spot) return [];
      taken.push(spot);
      const half = textWidth(text) / 2 + 3;
      const box = {
        x: spot[0] - half,
        y: spot[1] - 8,
        width: 2 * half,
        height: 16,
        rx: 3,
        fill: "white",
        stroke: RULE,
      };
      return [
        line(left, top, ...spot, "#59636f"),
        shape("rect", box),
        label(spot[0], spot[1] + 4, "middle", text),
      ];
    });
  }

  /** Dragging the mouse over a box calls `zoom` with its limits. */
  function brush(plot, x, y, zoom) {
    plot.onmousedown = (down) => {
      if (down.button) return;
      down.preventDefault();
      const from = pointerIn(plot, down);
      const box = plot.appendChild(shape("path", { fill: "#16588e22", stroke: "#16588e" }));
      const drag = (move) => {
        const to = pointerIn(plot, move);
        box.setAttribute("d", `M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`);
      };
      const drop = (up) => {
        const to = pointerIn(plot, up);
        removeEventListener("mousemove", drag);
        box.remove();
        if (Math.hypot(to.x - from.x, to.y - from.y) < 12) return;
        zoom([extent([from.x, to.x].map(x.invert)), extent([from.y, to.y].map(y.invert))]);
      };
      addEventListener("mousemove", drag);
      addEventListener("mouseup", drop, { once: true });
    };
  }

  return (view, width, height = Math.min(540, 60 + 0.85 * width)) => {
    const axes = view.axes.map((axis) => DATA.axes[axis]);
    const limits =
      view.zoom ??
      axes.map((axis) =>
        extent([...axis.values, ...axis.centres].filter((value) => value !== null)),
      );
    const [x, y] = scales(limits, width, height);
    const project = (values, at) => [x(values[0][at]), y(values[1][at])];
    const place = (sample) => project([axes[0].values, axes[1].values], sample);
    const visible = ([left, top]) =>
      left >= x.start && left <= x.end && top >= y.end && top <= y.start;

    const entries = view.entries
      .filter((entry) => !entry.hidden)
      .sort((a, b) => b.samples.length - a.samples.length);
    const route = view.series?.samples.filter(isPlaced);
    const radius = tenth(Math.max(1.4, Math.min(6, (8 + width / 140) / NAMES.length ** 0.2)));
    const dots = (keep, size, attributes) =>
      entries.map((entry) => {
        const group = shape("g", {
          fill: entry.colour,
          stroke: entry.outline ?? "none",
          ...attributes,
        });
        for (const sample of entry.samples.filter((each) => keep(each) && visible(place(each)))) {
          group.append(mark(entry.mark, ...place(sample), size, { "data-sample": sample }));
        }
        return group;
      });
    const followed = new Set(route);
    const layers = dots((sample) => !followed.has(sample), radius, {
      "fill-opacity": route ? 0.12 : 0.7,
      "stroke-opacity": route ? 0.2 : 1,
    });

    for (const path of view.paths ? DATA.paths : []) {
      const values = view.axes.map((axis) => path.values[axis]);
      const look = {
        stroke: INK,
        "stroke-opacity": 0.45,
        "stroke-width": tenth(0.5 + 4 * path.weight),
        "data-pair": path.pair,
      };
      layers.push(
        polyline(
          values[0].map((_, at) => project(values, at)),
          look,
        ),
      );
    }
    const centres = axes[0].centres
      .map((_, at) => [project([axes[0].centres, axes[1].centres], at), DATA.types[at]])
      .filter(([point]) => visible(point));
    for (const [point, type] of centres) {
      const fill = view.column ? "white" : type.colour;
      layers.push(
        mark("diamond", ...point, route ? 6 : 8, {
          fill,
          stroke: INK,
          "stroke-width": 1.3,
          class: "centre",
        }),
      );
    }
    const texts = centres.map(([point, type]) => [point, type.id]);
    if (route) {
      const timed = route.filter((sample) => DATA.times?.[sample] != null);
      layers.push(polyline(timed.map(place), { stroke: INK, class: "route" }));
      layers.push(...dots((sample) => followed.has(sample), 5, { stroke: INK }));
      if (timed.length > 1)
        texts.unshift([place(timed[0]), "first"], [place(timed.at(-1)), "last"]);
    }

    const window = { x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end };
    const clipped = shape(
      "svg",
      { ...window, viewBox: Object.values(window).join(" ") },
      ...layers,
    );
    const frame = [xAxis(x, y.start, axes[0].title), yAxis(y, x.start, axes[1].title)];
    const plot = canvasOf(
      width,
      height,
      clipped,
      ...labels(
        texts.filter(([point]) => visible(point)),
        x,
        y,
      ),
      ...frame,
    );

    // While a subject is followed, only its samples answer.
    const answering = entries
      .flatMap((entry) => entry.samples)
      .filter((sample) => !route || followed.has(sample));
    const nearest = (point, reach) => {
      const distances = answering
        .map(place)
        .map(([left, top]) => Math.hypot(left - point.x, top - point.y));
      const least = extent(distances)[0];
      return least <= reach ? answering[distances.indexOf(least)] : undefined;
    };
    showCards(plot, nearest, view.column);
    if (view.onZoom) brush(plot, x, y, view.onZoom);
    return plot;
  };
})();
