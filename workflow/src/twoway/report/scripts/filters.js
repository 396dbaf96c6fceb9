// Which samples the search and the filters leave.

const filters = (() => {
  const form = byId("sample-filters");
  const { search, type, pair, status, column, group, least, most } = form.elements;
  const plain = (text) => text.toLowerCase().replaceAll("_", " ");
  const TEXTS = DATA.columns
    .filter((each) => each.labels)
    .map((each) => ({ values: each.values, labels: each.labels.map(plain) }));

  /** A test for the samples that have a text that passes `matches`, or null if none has. */
  function having(matches) {
    const hits = TEXTS.map(({ values, labels }) => [values, labels.map(matches)]).filter(
      ([, found]) => found.includes(true),
    );
    if (!hits.length) return null;
    return (sample) => hits.some(([values, found]) => found[values[sample]]);
  }

  /** A whole name or group wins over a whole word, and that over a part: II does not find III. */
  function tests(query) {
    const whole = (term) => having((text) => text === term);
    const word = (term) => having((text) => text.split(/[\s,:;()]+/).includes(term));
    const part = (term) => having((text) => text.includes(term)) ?? (() => false);
    const exact = whole(plain(query));
    if (exact) return [exact];
    return query
      .split(/\s+/)
      .map(plain)
      .map((term) => whole(term) ?? word(term) ?? part(term));
  }

  function found() {
    const is = (values, control) =>
      control.value && ((sample) => values[sample] === Number(control.value));
    const by = DATA.columns[column.value];
    const bounded = (control, passes) =>
      control.value &&
      ((sample) => by.values[sample] !== null && passes(by.values[sample], Number(control.value)));
    const all = [
      is(COLUMN.type.values, type),
      is(DATA.pair, pair),
      is(COLUMN.status.values, status),
      by?.labels && is(by.values, group),
      ...(by && !by.labels
        ? [bounded(least, (a, b) => a >= b), bounded(most, (a, b) => a <= b)]
        : []),
      ...(search.value.trim() ? tests(search.value.trim()) : []),
    ].filter(Boolean);
    return EVERY_SAMPLE.filter((sample) => all.every((test) => test(sample)));
  }

  /** Offer the chosen column's groups, or its bounds. */
  function prepare(changed) {
    if (changed !== column) return;
    const by = DATA.columns[column.value];
    group.replaceChildren(
      new Option("any", ""),
      ...(by?.labels ?? []).map((name, at) => new Option(name, at)),
    );
    group.parentElement.hidden = !by?.labels;
    for (const bound of [least, most]) {
      bound.value = "";
      bound.parentElement.hidden = !by || Boolean(by.labels);
    }
  }

  /** Clear the filters, but for the one given. */
  function only(name = "search", value = "") {
    for (const control of [search, type, pair, status, column]) control.value = "";
    prepare(column);
    choose(form.elements[name], value);
  }

  byId("clear-filters").onclick = () => only();
  return { form, found, prepare, only };
})();
