// What the rest of the page needs: figures' tools, tables for phones, links, pop-ups and print.

document.querySelectorAll("figure[data-numbers]").forEach(showDrawing);
document.querySelectorAll("table.stacked").forEach(labelCells);

addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-filter]");
  if (link) filters.only(link.dataset.filter, link.dataset.value);
  if (link || target.matches("dialog")) target.closest("dialog")?.close();
});

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open]):not(.screen-only)");
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), {
    once: true,
  });
});

document.body.dataset.ready = "";
