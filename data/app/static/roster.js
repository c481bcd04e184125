// A roster page: its grids, their undo, and keeping the place through Reload and Back.

import { chord, listen } from "./grid-input.js";
import { grids, inTurn, page, refresh, save, show, step } from "./roster-saving.js";
import { offerTools } from "./roster-tools.js";

const state = JSON.parse(document.getElementById("state").textContent);
const conditions = document.getElementById("conditions");
const stuckBlocks = (grid) => [...new Set(grid.rows.cells((it) => it.block.isStuck).map((it) => it.block))];

function showUnsaved(grid) {
  const bar = grid.root.querySelector(".unsaved");
  const blocks = stuckBlocks(grid).filter((block) => block.reason);
  const alert = bar.querySelector("[role=alert]");
  const reason = blocks.at(-1)?.reason ?? "";
  bar.hidden = !reason;
  if (alert.dataset.reason !== reason) alert.innerHTML = alert.dataset.reason = reason;
  bar.querySelector("[data-unsaved=add-named]").hidden = !blocks.some((block) => block.hasNewNames);
  bar.querySelector("[data-unsaved=again]").hidden = !blocks.some((block) => block.canResend);
}

function answerUnsaved(grid, answer) {
  grid.focus();
  if (answer === "discard") return grid.discard();
  const more = answer === "add-named" ? { add_named: "yes" } : {};
  for (const block of stuckBlocks(grid)) inTurn(() => save(grid, block, more));
}

function keepPlace() {
  const grid = grids.find((it) => it.hasFocus) ?? (grids.length === 1 && grids[0]);
  if (!grid?.row) return;
  const place = { kind: grid.kind, key: grid.row.key, field: grid.column.field, sorting: grid.rows.sorting };
  history.replaceState(place, "");
}

function findPlace({ kind, key, field, sorting, begun }) {
  const grid = grids.find((it) => it.kind === kind) ?? grids[0];
  if (sorting) grid.update((rows) => rows.sort(sorting.field, sorting.descending));
  if (begun) {
    key = grid.rows.list.at(-1).key;
    const cells = Object.entries(begun).map(([field, text]) => ({ key, field, text }));
    grid.update((rows) => (rows.hold(cells).isStuck = true));
  }
  grid.focus();
  grid.goTo(key, field);
}

for (const grid of grids) {
  listen(grid);
  grid.root.addEventListener("typed", ({ detail }) => inTurn(() => save(grid, detail)));
  grid.root.addEventListener("selected", () => showUnsaved(grid));
  for (const button of grid.root.querySelectorAll("[data-unsaved]")) {
    button.addEventListener("click", () => answerUnsaved(grid, button.dataset.unsaved));
  }
}
if (page.querySelector(".tools")) offerTools(grids[0]);

addEventListener("keydown", (event) => {
  const keys = chord(event);
  const act = keys === "Ctrl+y" || (keys === "Ctrl+z" && event.shiftKey) ? "redo" : keys === "Ctrl+z" && "undo";
  if (!act || event.target.closest("dialog") || grids.some((grid) => grid.mode)) return;
  event.preventDefault();
  // What was refused is the last thing typed, and so the first to be taken back.
  inTurn(() => (act === "undo" && grids.some((grid) => grid.discard())) || step(act));
});

conditions?.addEventListener("change", () => {
  history.replaceState(history.state, "", `?${new URLSearchParams(new FormData(conditions))}`);
  inTurn(refresh);
});
page.addEventListener("shown", () => {
  for (const link of page.querySelectorAll("[data-keeps-conditions]")) link.search = location.search;
  const team = page.querySelector(".teams [aria-current]");
  if (team) team.parentElement.scrollLeft = team.offsetLeft - 100;
});

addEventListener("beforeunload", (event) => {
  keepPlace();
  if (grids.flatMap(stuckBlocks).some((block) => block.reason)) event.preventDefault();
});

show(state);
findPlace(history.state ?? state.start ?? {});
page.ariaBusy = false;
