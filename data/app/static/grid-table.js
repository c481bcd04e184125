// Drawing a grid's table. Everything goes in as text, never as markup.

import { isNew } from "./grid-rows.js";

function element(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

export function swatch(colour) {
  const mark = document.createElement("i");
  mark.className = "swatch";
  mark.style.backgroundColor = colour;
  return mark;
}

function drawHead(table, { columns, sorting }) {
  const line = table.createTHead().insertRow();
  line.insertCell();
  for (const { field, label, holds } of columns) {
    const header = element(line, "th", label);
    Object.assign(header, { scope: "col", className: holds });
    header.dataset.field = field;
    if (sorting?.field === field) header.ariaSort = sorting.descending ? "descending" : "ascending";
  }
}

function drawCell(cell, rows, row, { field, holds }, words) {
  const held = rows.held(row.key, field);
  const text = rows.text(row, field);
  cell.className = holds;
  cell.dataset.field = field;
  cell.textContent = text || (row.implied[field] ?? "");
  if (!text && row.implied[field]) cell.classList.add("implied");
  if (text.length > 12) cell.title = text;
  if (holds === "colour" && row.paint && !held) cell.prepend(swatch(row.paint));
  if (held?.block.isStuck) cell.classList.add(held.reason ? "refused" : "waiting");
  if (!text && row.missing.includes(field)) {
    cell.classList.add("missing");
    cell.title = words.needed;
  }
}

export function drawTable(table, rows, words) {
  table.replaceChildren();
  drawHead(table, rows);
  const body = table.createTBody();
  rows.list.forEach((row, place) => {
    const line = body.insertRow();
    const number = rows.isNumbered ? (row.has_begun ? "✓" : "") : place + 1;
    const margin = element(line, "td", isNew(row.key) ? "+" : number);
    if (row.has_begun) margin.title = words.begun;
    if (row.paint) margin.style.setProperty("--paint", row.paint);
    for (const column of rows.columns) {
      const cell = line.insertCell();
      cell.id = `${table.id}-${place}-${column.field}`;
      drawCell(cell, rows, row, column, words);
    }
  });
  if (rows.canAdd) body.lastChild.cells[rows.isNumbered ? 2 : 1].dataset.prompt = words.newRow;
}
