// Uses the report as a person would, and prints what it saw.

const errors = [],
  saved = [],
  one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const until = async (test) => {
  while (!test()) await new Promise((done) => setTimeout(done, 20));
};
const finish = (seen) => dump(`\nSEEN ${JSON.stringify({ ...seen, errors })}\n`);
onerror = onunhandledrejection = (error) => finish(errors.push(String(error.reason ?? error)));
URL.createObjectURL = (blob) => (saved.push(blob), "#");
HTMLAnchorElement.prototype.click = () => {};
function set(name, value) {
  one(`[name=${name}]`).value = value;
  one(`[name=${name}]`).dispatchEvent(new Event("input", { bubbles: true }));
}
onload = async () => {
  const dots = all("#ordination [data-sample]").length;
  set("subject", 5);
  set("search", "II");
  const timeline = one("#timeline svg");
  timeline.scrollIntoView();
  const { x, y, width } = timeline.querySelector(".bars").getBoundingClientRect();
  timeline.dispatchEvent(new PointerEvent("pointerup", { clientX: x + width - 2, clientY: y + 9 }));
  const card = one("#card strong").textContent;
  one("button[data-pair]").click();
  await until(() => one("#pair[open]") && all("#pair img").every((image) => image.naturalWidth));
  for (const figure of ["#ordination", "#pair figure"]) {
    all(`${figure} .tool`)
      .slice(1, 4)
      .forEach((tool) => tool.click());
  }
  one("#download-xlsx").click();
  await until(() => saved.length === 7);
  const files = saved
    .filter((blob) => blob.size > 200)
    .map((blob) => blob.type.split(/[/.]/).pop());
  finish({ dots, card, shown: one("#shown").textContent, files: files.sort() });
};
