// The settings on the rules page that differ from those in force. They outlast a reload.

const KEPT = `rules ${location.pathname}`;

export const inputs = [...document.querySelectorAll("[data-in-force]")];

const isSwitch = (input) => input.type === "checkbox";
const valueOf = (input) => (isSwitch(input) ? String(input.checked) : input.value);

export function draft() {
  const changed = inputs.filter((input) => valueOf(input) !== input.dataset.inForce);
  return Object.fromEntries(changed.map((input) => [input.name, valueOf(input)]));
}

/** With `isWhole`, the other settings go back to those in force. */
export function fill(values, isWhole = false) {
  for (const input of inputs) {
    const value = values[input.name] ?? (isWhole ? input.dataset.inForce : valueOf(input));
    if (isSwitch(input)) input.checked = value === "true";
    else input.value = value;
  }
}

export function mark() {
  for (const input of inputs) {
    const { classList } = input.closest(".cell");
    classList.toggle("differs", valueOf(input) !== input.dataset.default);
    classList.toggle("pending", valueOf(input) !== input.dataset.inForce);
  }
}

/** Each reason goes under its setting, or under its row of the table. */
export function showFaults(faults) {
  for (const note of document.querySelectorAll(".fault")) note.remove();
  for (const input of inputs) {
    input.ariaInvalid = input.name in faults || null;
    if (!input.ariaInvalid) continue;
    const row = input.closest("tr");
    const note = document.createElement(row ? "tr" : "p");
    note.className = "fault refusal";
    (row ? Object.assign(note.insertCell(), { colSpan: row.cells.length }) : note).textContent = faults[input.name];
    if (row) row.after(note);
    else input.closest(".setting").append(note);
  }
}

export const keep = (values) => sessionStorage.setItem(KEPT, JSON.stringify(values));
export const kept = () => JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
