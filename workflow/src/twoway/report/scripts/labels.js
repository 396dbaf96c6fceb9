// Labels for points of a plot, given as [point, text].

/** Each text at the first free spot on a spiral around its point, as points may coincide. */
function pointLabels(items, x, y) {
  // Boxes are 16 pixels high, and known by their middle and half of their width.
  const taken = items.map(([[left, top]]) => ({ left, top, half: 7 }));
  const inside = ({ left, top, half }) =>
    left > x.start + half && left < x.end - half && top > y.end + 8 && top < y.start - 8;
  const apart = (a, b) =>
    Math.abs(a.left - b.left) > a.half + b.half || Math.abs(a.top - b.top) > 16;
  return items.flatMap(([point, text]) => {
    const half = textWidth(text) / 2 + 3;
    const spiral = range(120).map((step) => ({
      left: point[0] + (22 + step) * Math.sin(step),
      top: point[1] - (22 + step) * Math.cos(step),
      half,
    }));
    const spot = spiral.find((box) => inside(box) && taken.every((other) => apart(box, other)));
    if (!spot) return [];
    taken.push(spot);
    const box = { x: spot.left - half, y: spot.top - 8, width: 2 * half, height: 16, rx: 3 };
    return [
      line(...point, spot.left, spot.top, "#59636f"),
      shape("rect", { ...box, fill: "white", stroke: RULE }),
      label(spot.left, spot.top + 4, "middle", text),
    ];
  });
}
