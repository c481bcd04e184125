// Typing a result down a column, as in a spreadsheet.

const form = document.getElementById("typing");
const rows = [...form.querySelector("tbody").rows];

function below(box, steps) {
  const cell = box.closest("td");
  return rows[rows.indexOf(cell.parentElement) + steps]?.cells[cell.cellIndex].firstElementChild;
}

form.addEventListener("keydown", (event) => {
  const steps = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  if (!steps || event.isComposing || !event.target.matches("td > input:not([type])")) return;
  event.preventDefault();
  const next = below(event.target, steps);
  next?.select();
  (next ?? (steps > 0 ? form.querySelector(".primary") : event.target)).focus();
});

form.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").replace(/\r?\n$/, "").split(/\r?\n/);
  if (lines.length < 2 || !event.target.matches("td > input")) return;
  event.preventDefault();
  lines.forEach((line, steps) => {
    const box = below(event.target, steps);
    if (box) box.value = line;
  });
});

// What is typed outlives Reload and Back, until it is saved.
const boxes = [...form.querySelectorAll("input:not([type=hidden]), select")];
for (const [name, value] of JSON.parse(sessionStorage[location.pathname] ?? "[]")) {
  if (form.elements[name]) form.elements[name].value = value;
}
const drawn = (box) => (box.options ? ([...box.options].find((it) => it.defaultSelected)?.value ?? "") : box.defaultValue);
const isChanged = (box) => (box.type === "radio" ? box.checked && !box.defaultChecked : box.value !== drawn(box));
addEventListener("pagehide", () => {
  const unsaved = form.ariaBusy === "true" ? [] : boxes.filter(isChanged);
  sessionStorage[location.pathname] = JSON.stringify(unsaved.map((box) => [box.name, box.value]));
});
