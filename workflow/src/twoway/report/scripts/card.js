// The card that describes the sample under the pointer or the finger.

const CARD = byId("card");

function describeSample(sample, extra) {
  const row = (name, value) => make("div", { className: "line" }, name, make("span", {}, value));
  const cell = (key) => valueOf(COLUMN[key], sample);
  const shares = sharesOf(sample);
  const interval = cell("low") === null ? "" : ` (${cell("low")}–${cell("high")}%)`;
  const taxon = COLUMN.taxon?.runs[COLUMN.taxon.values[sample]];
  const details = [
    ...new Set([COLUMN.reads, COLUMN.known, ...METADATA.filter((each) => each.role), extra]),
  ]
    .filter((column) => valueOf(column, sample) !== null)
    .map((column) => row(make("span", {}, column.name), cellText(column, sample)));
  if (taxon) {
    details.unshift(
      row(make("span", {}, "Main taxon: ", italicised(taxon)), `${cell("taxon_share")}%`),
    );
  }
  return [
    row(make("strong", {}, NAMES[sample]), cell("status")),
    ...(shares.length ? [shareBar(shares)] : []),
    ...shares.map(([type, share], at) => row(typeLabel(type), `${share}%${at ? "" : interval}`)),
    ...(cell("note") ? [make("p", { className: "caution" }, cell("note"))] : []),
    make("hr"),
    ...details,
  ];
}

/** Show the card of the sample nearest to the pointer. `distances` says how far each is. */
function showCards(plot, samples, distances, extraColumn) {
  const show = (event) => {
    const away = distances(pointerIn(plot, event));
    const [least] = extent(away);
    CARD.hidden = least > (event.pointerType === "mouse" ? 12 : 28);
    if (CARD.hidden) return;
    CARD.replaceChildren(...describeSample(samples[away.indexOf(least)], extraColumn));
    (plot.closest("dialog") ?? document.body).append(CARD);
    const { clientWidth, clientHeight } = document.documentElement;
    const fitsBelow = event.clientY + 20 + CARD.offsetHeight < clientHeight;
    const top = fitsBelow ? event.clientY + 20 : event.clientY - 20 - CARD.offsetHeight;
    const left = Math.min(event.clientX + 16, clientWidth - CARD.offsetWidth - 8);
    Object.assign(CARD.style, { left: `${Math.max(left, 8)}px`, top: `${Math.max(top, 8)}px` });
  };
  plot.onpointermove = (event) => event.pointerType === "mouse" && show(event);
  plot.onpointerup = show;
  plot.onpointerleave = (event) => event.pointerType === "mouse" && (CARD.hidden = true);
}

for (const type of ["pointerdown", "scroll", "keydown"]) {
  addEventListener(type, () => (CARD.hidden = true), { capture: true });
}
