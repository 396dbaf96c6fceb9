// A pair's pop-up, with its figure, OTU table and tree.

(() => {
  const dialog = byId("pair");
  const MOST_ROWS = 200;

  /** Rows of a sample's name, its share of the first type, and its taxa. */
  function otuTable([heading, ...rows]) {
    const step = Math.max(1, (rows.length - 1) / (MOST_ROWS - 1));
    const shown = range(Math.min(rows.length, MOST_ROWS)).map((at) => rows[Math.round(at * step)]);
    const body = shown.map(([sample, share, ...amounts]) => {
      const total = amounts.reduce((sum, amount) => sum + amount);
      const cell = (amount, shade) =>
        make("td", { className: "number shaded", style: `--shade: ${shade}` }, count(amount));
      return make(
        "tr",
        {},
        make("td", {}, sample),
        cell(share, 0),
        ...amounts.map((amount) => cell(amount, amount / total)),
      );
    });
    const names = heading.map((name, at) => make("th", { className: at ? "number" : "" }, name));
    const table = make(
      "table",
      { className: "stacked" },
      make("thead", {}, make("tr", {}, ...names)),
      make("tbody", {}, ...body),
    );
    if (rows.length > MOST_ROWS) {
      table
        .createCaption()
        .append(
          `${MOST_ROWS} of ${plural(rows.length, "sample")}, evenly spread. The download has all.`,
        );
    }
    return labelCells(table);
  }

  async function open(name) {
    const content = dialog.querySelector(".content");
    content.replaceChildren(byId(name).content.cloneNode(true));
    await Promise.all([...content.querySelectorAll("figure")].map(showDrawing));
    const holder = content.querySelector("[data-otus]");
    if (holder) {
      const rows = JSON.parse(await unpack(holder.dataset.otus));
      holder.append(otuTable(rows));
      content.querySelector(".save-otus").onclick = () => saveCsv(`${name}-otus`, rows);
    }
    dialog.showModal();
    content.scrollTop = 0;
  }

  for (const opener of document.querySelectorAll("button[data-pair]")) {
    opener.onclick = () => open(opener.dataset.pair);
  }
})();
