// Labels for points of a plot, given as [point, text].

/** Each text at the first free spot on a spiral around its point, as points may coincide. */
function pointLabels(items, x, y) {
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
