// Sending a roster page's changes one at a time, and drawing the league as it then is.

import { ask } from "./connection.js";
import { send, showSteps, toast } from "./forms.js";
import { isNew } from "./grid-rows.js";
import { Grid } from "./grid.js";

export const page = document.getElementById("roster");
export const grids = [...page.querySelectorAll(".grid")].map((root) => new Grid(root));
const notes = document.getElementById("notes");

let queue = Promise.resolve();
let waiting = 0;

/** Typing runs ahead of the server, so each job waits for those before it. */
export function inTurn(job) {
  waiting += 1;
  page.ariaBusy = true;
  queue = queue.then(job).catch(reportError);
  queue.then(() => (page.ariaBusy = --waiting > 0));
}

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

/** Why the server refused, as its own HTML, or "" if it did not. */
function refusalIn({ refused, refusal, cells }) {
  const plain = refusal && Object.assign(document.createElement("p"), { textContent: refusal }).outerHTML;
  return refused ?? cells?.[0].reason ?? plain ?? "";
}

export function showNotes(reply) {
  const refusal = refusalIn(reply);
  notes.innerHTML = refusal ? `<div class="refusal">${refusal}</div>` : (reply.notes ?? "");
}

/** `written` is the grid whose `block` has just been saved, giving its rows these `newKeys`. */
export function show(state, { written, block, newKeys } = {}) {
  for (const grid of grids) {
    const own = grid === written ? newKeys : undefined;
    grid.update((rows) => {
      rows.drop((cell) => cell.block === block);
      if (own) rows.rekey(own);
      rows.load(state.grids[grid.kind]);
    }, own);
  }
  for (const part of page.querySelectorAll("[data-part]")) {
    if (!part.contains(document.activeElement)) part.innerHTML = state.parts[part.dataset.part];
  }
  page.dataset.inForce = state.in_force ?? "";
  page.dispatchEvent(new Event("shown"));
}

export async function refresh(saved) {
  const state = await ask(`${location.pathname}/state${location.search}`);
  if (!state.grids) return location.assign("/"); // its team or its season has gone
  document.body.dataset.seen = state.version;
  showSteps(state);
  show(state, saved);
}

/** `lines` are pairs of a row's key and its cells' texts by field. */
export async function sendLines(grid, act, lines, more = {}) {
  const sent = JSON.stringify(lines.map(([key, texts]) => [isNew(key) ? null : key, texts]));
  const reply = await send(`${page.dataset.address}/${grid.kind}/${act}`, formOf({ lines: sent, ...more }));
  const newKeys = new Map(Object.entries(reply.keys ?? {}).map(([line, key]) => [lines[line][0], key]));
  return { reply, newKeys };
}

export async function save(grid, block, more) {
  const lines = grid.rows.gather(block);
  if (!lines.length) return;
  const texts = lines.map(([key, cells]) => [key, Object.fromEntries(cells.map((it) => [it.field, it.text]))]);
  const { reply, newKeys } = await sendLines(grid, "cells", texts, more);
  if (!refusalIn(reply)) {
    showNotes(reply);
    return refresh({ written: grid, block, newKeys });
  }
  showNotes({});
  if (reply.cells) return holdRefused(grid, block, lines, reply);
  // Out of date: what was typed ahead must not slip through before the player has been told.
  for (const cell of grid.rows.cells((it) => !it.block.isStuck)) cell.block = block;
  await refresh();
  grid.update(() => Object.assign(block, { isStuck: true, reason: refusalIn(reply), canResend: true }));
}

function holdRefused(grid, block, lines, reply) {
  const refused = reply.cells.map(({ line, field, reason }) => ({ key: lines[line][0], field, reason }));
  grid.update((rows) => {
    Object.assign(block, { isStuck: true, reason: refused[0].reason, canResend: false });
    block.hasNewNames = reply.has_new_names;
    for (const { key, field, reason } of refused) {
      if (!rows.held(key, field)) rows.hold([{ key, field, text: "" }], block);
      const cell = rows.held(key, field);
      if (cell.block === block) cell.reason = reason;
    }
  });
  if (!grid.mode && waiting === 1) grid.goTo(refused[0].key, refused[0].field);
}

/** Undo or redo without leaving the page. */
export async function step(act) {
  if (document.getElementById(act).disabled) return;
  const reply = await ask(`/${act}`, formOf({ seen: document.body.dataset.seen }));
  reply.notices?.forEach(toast);
  showNotes(reply);
  await refresh();
  return !refusalIn(reply);
}
