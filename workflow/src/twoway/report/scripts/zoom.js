// Zooming into a plot.

/** Dragging the mouse over a box calls `zoom` with its limits. */
function zoomOnDrag(plot, x, y, zoom) {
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
