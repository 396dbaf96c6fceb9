// The table of samples. The screen and both downloads have the same columns and samples.

(() => {
  const PAGE = matchMedia("(max-width: 40rem)").matches ? 6 : 15;
  const table = byId("sample-table");
  const collator = new Intl.Collator("en", { numeric: true });
  const state = { columns: [], found: [], page: 0, order: null, sign: 1 };

  function content(column, sample) {
    const [code, value] = [column.values[sample], valueOf(column, sample)];
    if (value === null) return [];
    if (column === COLUMN.type || column === COLUMN.partner) return [typeLabel(DATA.types[code])];
    if (column === COLUMN.share) return [shareBar(sharesOf(sample)), value];
    return [column.runs ? italicised(column.runs[code]) : cellText(column, sample)];
  }

  const classOf = (column) => `${column.key ?? ""} ${column.labels ? "" : "number"}`;

  function showPage() {
    const { columns, found, page } = state;
    const samples = found.slice(page * PAGE, (page + 1) * PAGE);
    const cell = (sample) => (column) =>
      make("td", { className: classOf(column) }, ...content(column, sample));
    table.tBodies[0].replaceChildren(
      ...samples.map((sample) => make("tr", {}, ...columns.map(cell(sample)))),
    );
    labelCells(table);
    const last = page * PAGE + samples.length;
    byId("shown").textContent = last
      ? `${count(page * PAGE + 1)}–${count(last)} of ${count(found.length)}`
      : "No sample matches";
    byId("previous").setAttribute("aria-disabled", page === 0);
    byId("next").setAttribute("aria-disabled", last === found.length);
  }

  function find() {
    const { order, sign } = state;
    Object.assign(state, { found: filters.found(), page: 0 });
    if (order) {
      const keys = EVERY_SAMPLE.map((sample) => valueOf(order, sample));
      const compare = order.labels ? collator.compare : (a, b) => a - b;
      state.found.sort(
        (a, b) => (keys[a] === null) - (keys[b] === null) || sign * compare(keys[a], keys[b]),
      );
    }
    for (const [at, heading] of [...table.tHead.rows[0].cells].entries()) {
      const direction = sign > 0 ? "ascending" : "descending";
      heading.setAttribute("aria-sort", state.columns[at] === order ? direction : "none");
    }
    showPage();
  }

  function heading(column) {
    const sort = () => {
      Object.assign(state, { sign: state.order === column ? -state.sign : 1, order: column });
      find();
    };
    return make("th", { className: classOf(column) }, button(column.name, sort, ""));
  }

  function update() {
    state.columns = DATA.columns.filter(
      (column) => filters.form.elements[column.part]?.checked ?? true,
    );
    table.tHead.rows[0].replaceChildren(...state.columns.map(heading));
    find();
  }

  const rows = () => [
    state.columns.map((column) => column.name),
    ...state.found.map((sample) => state.columns.map((column) => valueOf(column, sample))),
  ];

  const turn = (pages) => () => {
    state.page = Math.max(
      0,
      Math.min(state.page + pages, Math.ceil(state.found.length / PAGE) - 1),
    );
    showPage();
  };
  byId("previous").onclick = turn(-1);
  byId("next").onclick = turn(1);
  byId("download-csv").onclick = () => saveCsv("samples", rows());
  byId("download-xlsx").onclick = () => saveWorkbook("samples", rows());
  watchControls(filters.form, update, filters.prepare);
})();
