// A grid's keys, mouse and clipboard, as a spreadsheet has them.

import { toast } from "./forms.js";
import { readCells, writeCells } from "./grid-clipboard.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FAR = 1e6;
const COMPOSING = 229;

/** Such as "Ctrl+z" or "Alt+ArrowDown". Shift is left for the caller to look at. */
export function chord({ key, ctrlKey, metaKey, altKey }) {
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${key.length === 1 ? key.toLowerCase() : key}`;
}

function selectedTexts(grid) {
  return grid.selectedRows.map((row) => grid.selectedColumns.map(({ field }) => grid.rows.text(row, field)));
}

function selectRows(grid, first, last) {
  grid.select({ row: first, column: 0 }, { row: last, column: FAR });
}

function selectAll(grid) {
  selectRows(grid, 0, grid.rows.list.length - (grid.rows.canAdd ? 2 : 1));
}

/** How far a key moves, in rows and columns. */
function stride(grid, keys, from) {
  const page = Math.max(1, Math.floor(grid.panes.clientHeight / grid.cell.offsetHeight) - 2);
  const toLast = Math.max(0, grid.rows.list.length - (grid.rows.canAdd ? 2 : 1) - from.row);
  return {
    ...ARROWS,
    "Ctrl+ArrowUp": [-FAR, 0],
    "Ctrl+ArrowDown": [toLast || 1, 0],
    "Ctrl+ArrowLeft": [0, -FAR],
    "Ctrl+ArrowRight": [0, FAR],
    "Ctrl+Home": [-FAR, -FAR],
    "Ctrl+End": [toLast, FAR],
    Home: [0, -FAR],
    End: [0, FAR],
    PageUp: [-page, 0],
    PageDown: [page, 0],
  }[keys];
}

function listenToKeys(grid) {
  let tabbedFrom = null; // Enter goes back to the column where a run of Tabs began
  let mayLeave = false;

  function move(at, corner = at) {
    grid.select(at, corner);
    grid.reveal(grid.corner);
  }

  function tab(isBack) {
    const width = grid.rows.columns.length;
    const next = grid.at.row * width + grid.at.column + (isBack ? -1 : 1);
    if (next < 0 || next >= grid.rows.list.length * width) return false;
    tabbedFrom = next % width ? (tabbedFrom ?? grid.at.column) : null;
    move({ row: Math.floor(next / width), column: next % width });
    return true;
  }

  /** Each of these returns whether the key was for it. */
  function whileEditing(keys) {
    const { options } = grid;
    if (keys === "Escape") grid.stopEditing();
    else if (keys === "F2") grid.mode = grid.mode === "typing" ? "amending" : "typing";
    else if (keys === "Ctrl+Enter") grid.commit({ everywhere: true });
    else if (options.isOpen && (keys === "ArrowUp" || keys === "ArrowDown")) options.step(ARROWS[keys][0]);
    else return false;
    return true;
  }

  function atRest(keys, isShifted) {
    if (keys === "F2") grid.amend();
    else if (keys === "Backspace") grid.edit("typing", "");
    else if (keys === "Delete") grid.fill(() => "");
    else if (keys === "Escape") mayLeave = !grid.discard();
    else if (keys === "Ctrl+a") selectAll(grid);
    else if (keys === " " && isShifted) selectRows(grid, grid.at.row, grid.corner.row);
    else if (keys === "Ctrl+d") fillDown(grid);
    else return false;
    return true;
  }

  function moving(keys, isShifted) {
    const isArrow = keys in ARROWS && grid.mode === "typing";
    if (keys === "Tab" || keys === "Enter" || isArrow) grid.commit();
    if (grid.mode) return false;
    if (keys === "Tab") return tab(isShifted);
    const from = isShifted ? grid.corner : grid.at;
    const by = stride(grid, keys, from);
    if (keys === "Enter") {
      move({ row: grid.at.row + (isShifted ? -1 : 1), column: tabbedFrom ?? grid.at.column });
    } else if (by) {
      const to = { row: from.row + by[0], column: from.column + by[1] };
      move(isShifted ? grid.at : to, to);
    } else {
      return false;
    }
    tabbedFrom = null;
    return true;
  }

  grid.input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === COMPOSING || event.key === "Shift") return;
    const keys = chord(event);
    const isLeaving = mayLeave && keys === "Tab";
    mayLeave = false;
    if (isLeaving) return;
    const isDrop = keys === "Alt+ArrowDown" && !event.shiftKey;
    if (isDrop) grid.dropDown();
    const isTaken = isDrop || (grid.mode ? whileEditing : atRest)(keys, event.shiftKey);
    if (isTaken || moving(keys, event.shiftKey)) event.preventDefault();
  });
  grid.table.addEventListener("mousedown", () => (tabbedFrom = null));
}

/** One row is filled from the row above it. */
function fillDown(grid) {
  const top = Math.min(grid.at.row, grid.corner.row);
  const source = grid.rows.list[grid.at.row === grid.corner.row ? top - 1 : top];
  const texts = source && grid.selectedColumns.map(({ field }) => grid.rows.text(source, field));
  if (texts) grid.fill((_row, column) => texts[column]);
}

function listenToTyping(grid) {
  const begin = () => grid.mode || grid.edit("typing");
  grid.input.addEventListener("compositionstart", begin);
  grid.input.addEventListener("input", () => {
    begin();
    grid.options.showMatches(grid.column, grid.input.value);
    grid.place();
  });
  grid.input.addEventListener("focus", () => grid.select(grid.at, grid.corner));
  grid.input.addEventListener("blur", () => {
    if (!document.hasFocus()) return; // a look at another window does not end the edit
    grid.commit();
    document.getElementById("reason").hidden = true;
  });
}

function listenToMouse(grid) {
  let isDragging = false;

  function placeOf(target) {
    const cell = target.closest("td, th");
    return cell && { row: cell.parentElement.rowIndex - 1, column: cell.cellIndex - 1 };
  }

  function stretch(from, to) {
    if (to.column < 0) selectRows(grid, from.row, to.row);
    else grid.select(from, to);
  }

  grid.table.addEventListener("mousedown", (event) => {
    const place = placeOf(event.target);
    if (!place || event.button) return;
    event.preventDefault();
    const isAgain = event.detail === 2 && event.target.closest(".active");
    document.activeElement.blur(); // ends an edit, and an input method's unfinished word with it
    grid.focus();
    if (isAgain) return grid.column.options.length ? grid.dropDown() : grid.amend();
    if (place.row < 0) return place.column < 0 ? selectAll(grid) : grid.sortBy(grid.rows.columns[place.column].field);
    stretch(event.shiftKey ? grid.at : place, place);
    isDragging = true;
  });
  grid.table.addEventListener("mousemove", (event) => {
    const place = isDragging && event.buttons === 1 && placeOf(event.target);
    if (place && (place.row !== grid.corner.row || place.column !== grid.corner.column)) stretch(grid.at, place);
  });
  addEventListener("mouseup", () => (isDragging = false));
  grid.root.querySelector(".drop").addEventListener("mousedown", (event) => {
    event.preventDefault();
    grid.focus();
    if (grid.options.isOpen) grid.stopEditing();
    else grid.dropDown();
  });
}

function paste(grid, lines) {
  const top = Math.min(grid.at.row, grid.corner.row);
  const left = Math.min(grid.at.column, grid.corner.column);
  const columns = grid.rows.columns.slice(left);
  const isHeader = lines[0].slice(0, columns.length).every((text, place) => text === columns[place].label);
  if (lines.length > 1 && isHeader) lines.shift();
  const [height, width] = [lines.length, lines[0].length];
  if (grid.selectedRows.length % height === 0 && grid.selectedColumns.length % width === 0) {
    return grid.fill((row, column) => lines[row % height][column % width] ?? "");
  }
  const cells = lines.flatMap((line, row) => {
    const key = grid.rows.keyAt(top + row);
    return line.map((text, column) => ({ key, field: columns[column]?.field, text }));
  });
  const fits = ({ key, field }) => key && field;
  if (cells.some((cell) => cell.text && !fits(cell))) toast(document.getElementById("too-wide").textContent);
  grid.write(cells.filter(fits));
  grid.select({ row: top, column: left }, { row: top + height - 1, column: left + width - 1 });
}

function listenToClipboard(grid) {
  for (const name of ["copy", "cut"]) {
    grid.input.addEventListener(name, (event) => {
      if (grid.mode) return;
      event.preventDefault();
      writeCells(event.clipboardData, selectedTexts(grid), grid.selectedColumns);
      if (name === "cut") grid.fill(() => "");
    });
  }
  grid.input.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const lines = readCells(text);
    if (grid.mode && lines.flat().length === 1) return;
    event.preventDefault();
    grid.stopEditing();
    if (text) paste(grid, lines);
  });
}

export function listen(grid) {
  for (const each of [listenToKeys, listenToTyping, listenToMouse, listenToClipboard]) each(grid);
}
