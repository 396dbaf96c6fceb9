// The controls are the only state. They are kept with the browser's history, so that after Back
// or a reload they, and all that is drawn from them, are as they were left.

const FORMS = [];

function saveControls() {
  const value = (control) => (control.type === "checkbox" ? control.checked : control.value);
  history.replaceState(
    Object.fromEntries(FORMS.map((form) => [form.id, [...form.elements].map(value)])),
    "",
  );
}

/** Call `update` now and at every change. `prepare` fills controls that depend on earlier ones. */
function watchControls(form, update, prepare = () => {}) {
  FORMS.push(form);
  for (const [at, value] of (history.state?.[form.id] ?? []).entries()) {
    const control = form.elements[at];
    if (!control) break;
    control[control.type === "checkbox" ? "checked" : "value"] = value;
    // The file may have been written anew since, with other choices.
    if (control.selectedIndex < 0) control.selectedIndex = 0;
    prepare(control);
  }
  form.oninput = (event) => {
    prepare(event.target);
    update(event.target);
  };
  form.onchange = saveControls;
  form.onsubmit = (event) => event.preventDefault();
  update();
}

/** Set a control as a user would. */
function choose(control, value) {
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

addEventListener("hashchange", saveControls);
