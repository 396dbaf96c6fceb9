// The ordination's controls and legend.

(() => {
  const form = byId("ordination-controls");
  const placed = EVERY_SAMPLE.filter(isPlaced);
  const view = {};
  const centres = DATA.types.slice(0, DATA.axes[0].centres.length);
  const centreEntry = ({ runs }) => ({ runs, mark: "diamond", colour: "white", outline: INK });
  const sign = (entry) => shape("svg", { width: 14, height: 14 }, entryMark(entry, 7, 7));
  const legendLine = (entry) => make("div", {}, sign(entry), italicised(entry.runs));

  function zoom(limits) {
    view.zoom = limits;
    byId("unzoom").hidden = !limits;
    redraw();
  }

  function legend() {
    const note = (text, kind, colour, outline) => ({
      runs: [[text, false]],
      mark: kind,
      colour,
      outline,
    });
    const named = (entry) => ({
      ...entry,
      runs: [[`${view.column.name}: `, false], ...entry.runs],
    });
    const shown = view.entries.filter((entry) => !entry.hidden);
    return [
      ...(view.column ? shown.map(named) : shown),
      ...(view.column
        ? centres.map(centreEntry)
        : [note("a type's centre", "diamond", "white", INK)]),
      ...(view.paths ? [note("a pair's mixtures; wider for more", "dash", "#999da2")] : []),
      ...(view.series ? [note(`outlined: the samples of ${view.series.name}`, "dash", INK)] : []),
    ];
  }

  function numbers() {
    const columns = [
      COLUMN.sample,
      ...view.axes.map((axis) => DATA.axes[axis]),
      view.column ?? COLUMN.type,
    ];
    const rows = placed.map((sample) => columns.map((column) => valueOf(column, sample)));
    return [columns.map((column) => column.name), ...rows];
  }

  /** The button stays in place when pressed, and so keeps the keyboard's focus. */
  function legendButton(entry) {
    const toggle = button(sign(entry), null, "");
    toggle.append(italicised(entry.runs), make("small", {}, count(entry.samples.length)));
    toggle.setAttribute("aria-pressed", true);
    toggle.onclick = () => {
      entry.hidden = !entry.hidden;
      toggle.setAttribute("aria-pressed", !entry.hidden);
      redraw();
    };
    return toggle;
  }

  function update(changed) {
    const { colour, across, up, subject, paths } = form.elements;
    if (!changed || changed === colour) {
      view.column = DATA.columns[colour.value];
      view.entries = colourings(view.column, placed);
      const named = view.column ? centres.map(centreEntry) : [];
      byId("legend").replaceChildren(...view.entries.map(legendButton), ...named.map(legendLine));
    }
    view.axes = [Number(across.value), Number(up.value)];
    view.series = DATA.series[subject?.value];
    view.paths = paths.checked && !view.series && DATA.paths.length > 0;
    paths.disabled = Boolean(view.series);
    byId("about-paths").hidden = !view.paths;
    byId("about-route").hidden = !view.series;
    byId("explorer").classList.toggle("following", Boolean(view.series));
    showTimeline(view.series);
    zoom([across, up].includes(changed) ? null : view.zoom);
  }

  // Only the plot in the page, which is given no height, can be zoomed.
  const draw = (width, height) =>
    drawOrdination({ ...view, onZoom: height ? null : zoom }, width, height);
  const redraw = showPlot(byId("ordination"), { draw, legend, numbers });
  byId("unzoom").onclick = () => zoom(null);
  watchControls(form, update);
})();
