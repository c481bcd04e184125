// The buttons over a grid, which act on its selection, and their dialogs.

import { confirmed } from "./forms.js";
import { chord } from "./grid-input.js";
import { isNew } from "./grid-rows.js";
import { inTurn, page, refresh, sendLines, showNotes, step } from "./roster-saving.js";

const MOST_NAMED = 6;
const SHORTCUTS = { "Ctrl+-": "remove", "Shift+Alt+ArrowUp": "earlier", "Shift+Alt+ArrowDown": "later" };
const byId = (id) => document.getElementById(id);
const saved = (rows) => rows.filter((row) => !isNew(row.key));
const adjustable = (grid) => grid.selectedColumns.filter((column) => column.adjustable);

function listed(names) {
  const shown = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), `… (${names.length})`] : names;
  return shown.join(document.documentElement.lang === "ja" ? "、" : ", ");
}

/** `choices` gives a drop-down its options, as pairs of words and a value. */
function open(name, { subject, choices = {}, values = {} } = {}) {
  const form = byId(name).querySelector("form");
  form.reset();
  for (const note of form.querySelectorAll(".refusal")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  if (subject) form.querySelector("[data-subject]").textContent = subject;
  for (const [field, pairs] of Object.entries(choices)) {
    (form.elements[field].list ?? form.elements[field]).replaceChildren(...pairs.map((pair) => new Option(...pair)));
  }
  for (const [field, value] of Object.entries(values)) form.elements[field].value = value;
  byId(name).showModal();
}

async function remove(grid) {
  const rows = saved(grid.selectedRows);
  const { textContent: question, dataset } = byId("removing");
  const names = listed(rows.map((row) => row.name));
  if (!(await confirmed(question.replace("{names}", () => names), dataset.yes))) return;
  const { reply } = await sendLines(grid, "remove", rows.map((row) => [row.key, {}]));
  showNotes(reply);
  if (reply.notes) grid.select({ row: Math.min(grid.at.row, grid.corner.row), column: grid.at.column });
  await refresh();
}

async function moveRound(grid, by) {
  grid.update((rows) => rows.sort(null));
  const neighbour = grid.rows.list[grid.at.row + by];
  if (!neighbour || isNew(neighbour.key)) return;
  grid.select(grid.at);
  const { reply, newKeys } = await sendLines(grid, "cells", [[grid.row.key, { round: neighbour.cells.round }]]);
  showNotes(reply);
  await refresh({ written: grid, newKeys });
  grid.reveal();
}

function adjust(grid) {
  const [rows, columns] = [saved(grid.selectedRows), adjustable(grid)];
  const cells = Object.fromEntries(columns.map(({ field }) => [field, ""]));
  open("adjust", {
    subject: `${listed(rows.map((row) => row.name))}: ${listed(columns.map((column) => column.label))}`,
    values: { lines: JSON.stringify(rows.map((row) => [row.key, cells])) },
  });
}

function transfer({ row, rows }) {
  const options = (field) => rows.columns.find((it) => it.field === field).options.map((it) => [it, it]);
  open("transfer", {
    subject: row.name,
    choices: { team: [["-", ""], ...options("team")], role: options("role") },
    values: { driver: row.key, team: row.cells.team, role: row.cells.role },
  });
}

function swap({ row, rows, corner }) {
  const drivers = saved(rows.list);
  const seats = drivers.map(({ key, name, cells }) => [`${name} (${cells.team || "-"})`, key]);
  const other = [...saved([rows.list[corner.row]]), ...drivers].find((it) => it !== row) ?? row;
  open("swap", { choices: { driver: seats, other: seats }, values: { driver: row.key, other: other.key } });
}

function merge({ row, rows, corner }) {
  const other = rows.list[corner.row];
  open("merge", {
    choices: { kept: saved(rows.list).map(({ name }) => [name, name]) },
    values: { gone: row.name, kept: other === row ? "" : other.name },
  });
}

const always = () => true;
const onRecord = (grid) => !isNew(grid.row.key);
const onRecords = (grid) => saved(grid.selectedRows).length > 0;

/** Each with what it needs of the selection. */
const TOOLS = {
  add: [(grid) => grid.goTo(grid.rows.list.at(-1).key, grid.rows.isNumbered && "circuit"), always],
  remove: [remove, onRecords],
  sort: [(grid) => grid.sortBy(grid.column.field), always],
  earlier: [(grid) => moveRound(grid, -1), onRecord],
  later: [(grid) => moveRound(grid, 1), onRecord],
  adjust: [adjust, (grid) => onRecords(grid) && adjustable(grid).length > 0],
  transfer: [transfer, onRecord],
  swap: [swap, onRecord],
  merge: [merge, onRecord],
  team: [(grid) => location.assign(`${page.dataset.address}/teams/${grid.row.team}`), (grid) => grid.row.team],
  keys: [() => open("keys"), always],
};

export function offerTools(grid) {
  const buttons = new Map([...page.querySelectorAll(".tools button")].map((it) => [it.dataset.tool, it]));
  let lastTyped;

  function use(name) {
    const [act, canAct] = TOOLS[name];
    grid.focus(); // so that a dialog gives it back there
    inTurn(() => canAct(grid) && act(grid));
  }

  /** From a warning: take back the change that it is about, and do what may have been meant. */
  function useInstead(name) {
    inTurn(async () => {
      if (!(await step("undo"))) return;
      if (lastTyped) grid.goTo(lastTyped.key, lastTyped.field);
      use(name);
    });
  }

  page.addEventListener("typed", ({ detail }) => ([lastTyped] = grid.rows.cells((it) => it.block === detail)));
  page.addEventListener("click", ({ target }) => {
    const asked = target.closest("[data-tool]")?.dataset;
    if (asked) ("instead" in asked ? useInstead : use)(asked.tool);
  });
  page.addEventListener("selected", () => {
    for (const [name, button] of buttons) button.disabled = !TOOLS[name][1](grid);
    byId("expected").textContent = grid.column.expected && `${grid.column.label}: ${grid.column.expected}`;
  });
  grid.input.addEventListener("keydown", (event) => {
    const name = SHORTCUTS[`${event.shiftKey ? "Shift+" : ""}${chord(event)}`];
    if (grid.mode || !buttons.has(name)) return;
    event.preventDefault();
    use(name);
  });
  for (const dialog of document.querySelectorAll("dialog.tool")) {
    dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("replied", ({ detail }) => {
      lastTyped = null;
      showNotes(detail);
      inTurn(refresh);
      dialog.close();
    });
    // A refusal may have been word that the league has changed.
    dialog.addEventListener("close", () => dialog.querySelector(".refusal") && inTurn(refresh));
  }
}
