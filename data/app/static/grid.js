// A grid's cursor, selection and editing. It announces each block of typed cells as "typed".

import { hang, Options } from "./grid-options.js";
import { isNew, Rows } from "./grid-rows.js";
import { drawTable } from "./grid-table.js";

const reason = document.getElementById("reason");
const within = (number, count) => Math.max(0, Math.min(number, count - 1));
const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);

export class Grid {
  /** The active cell, and the opposite corner of the selection. */
  at = { row: 0, column: 0 };
  corner = this.at;
  /** "typing", in which an arrow leaves the cell, "amending", in which it moves the caret, or "". */
  mode = "";

  constructor(root) {
    this.root = root;
    this.kind = root.dataset.kind;
    this.rows = new Rows("newRow" in root.dataset);
    this.panes = root.querySelector(".panes");
    this.table = root.querySelector("table");
    this.cursor = root.querySelector(".cursor");
    this.input = root.querySelector("input");
    this.options = new Options(this.input, (text) => this.commit({ text }));
    addEventListener("scroll", () => this.place(), true);
    new ResizeObserver(() => this.place()).observe(this.table);
    // A note under the table takes room from it, and must not push the active cell out of view.
    new ResizeObserver(() => this.hasFocus && this.reveal()).observe(this.panes);
  }

  get row() {
    return this.rows.list[this.at.row];
  }

  get column() {
    return this.rows.columns[this.at.column];
  }

  get cell() {
    return this.cellAt(this.at);
  }

  get selectedRows() {
    return span(this.at.row, this.corner.row).map((place) => this.rows.list[place]);
  }

  get selectedColumns() {
    return span(this.at.column, this.corner.column).map((place) => this.rows.columns[place]);
  }

  get hasFocus() {
    return document.activeElement === this.input;
  }

  cellAt({ row, column }) {
    return this.table.tBodies[0]?.rows[row]?.cells[column + 1];
  }

  announce(name, detail) {
    this.root.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  focus() {
    this.input.focus({ preventScroll: true });
  }

  /** Change the rows and draw them again. The selection stays on its records. */
  update(change, newKeys = new Map()) {
    const corners = [this.at, this.corner];
    const keys = corners.map(({ row }) => this.rows.list[row]?.key);
    change(this.rows);
    [this.at, this.corner] = corners.map(({ row, column }, index) => {
      const key = newKeys.get(keys[index]) ?? keys[index];
      const found = this.rows.list.findIndex((it) => it.key === key);
      return { row: found < 0 ? within(row, this.rows.list.length) : found, column };
    });
    this.root.hidden = !this.rows.list.length;
    drawTable(this.table, this.rows, this.root.dataset);
    this.#paint();
  }

  select(at, corner = at) {
    const { list, columns } = this.rows;
    const fitted = ({ row, column }) => ({ row: within(row, list.length), column: within(column, columns.length) });
    [this.at, this.corner] = [fitted(at), fitted(corner)];
    this.#paint();
  }

  goTo(key, field) {
    const row = this.rows.list.findIndex((it) => it.key === key);
    this.select({ row, column: this.rows.columns.findIndex((it) => it.field === field) });
    this.reveal();
  }

  reveal(place = this.at) {
    const frozen = this.cellAt({ row: 0, column: 0 });
    if (!frozen) return;
    this.panes.style.scrollPaddingLeft = `${frozen.offsetWidth + frozen.previousSibling.offsetWidth}px`;
    this.cellAt(place).scrollIntoView({ block: "nearest", inline: "nearest" });
    this.place();
  }

  /** Up, down, and then as the league has them. */
  sortBy(field) {
    const { sorting } = this.rows;
    const isAgain = sorting?.field === field;
    this.corner = this.at;
    this.update((rows) => rows.sort(isAgain && sorting.descending ? null : field, isAgain));
  }

  /** Without `text` the input is left alone, since an input method may be writing in it. */
  edit(mode, text) {
    this.mode = mode;
    if (text !== undefined) this.input.value = text;
    this.cursor.classList.add("editing");
    this.reveal();
  }

  amend() {
    this.edit("amending", this.rows.text(this.row, this.column.field));
  }

  dropDown() {
    if (!this.column.options.length) return;
    if (!this.mode) this.amend();
    this.input.select();
    this.options.showAll(this.column, this.input.value);
    this.place();
  }

  stopEditing() {
    this.mode = this.input.value = "";
    this.cursor.classList.remove("editing");
    this.options.close();
    this.#paint();
  }

  commit({ text = this.options.chosen ?? this.input.value, everywhere = false } = {}) {
    if (!this.mode) return;
    this.stopEditing();
    if (everywhere) this.fill(() => text);
    else this.write([{ key: this.row.key, field: this.column.field, text }]);
  }

  /** `textOf` is given a row's and a column's place within the selection. */
  fill(textOf) {
    const cells = this.selectedRows.flatMap(({ key }, row) =>
      this.selectedColumns.map(({ field }, column) => ({ key, field, text: textOf(row, column) })),
    );
    this.write(cells);
  }

  write(cells) {
    const saved = new Map(this.rows.list.map((row) => [row.key, row.cells]));
    const isNews = ({ key, field, text }) => this.rows.held(key, field) || text !== (saved.get(key)?.[field] ?? "");
    const written = cells.filter((cell) => !isNew(cell.key) || isNews(cell));
    if (!written.some(isNews)) return;
    let block;
    this.update((rows) => (block = rows.hold(written)));
    this.announce("typed", block);
  }

  /** Returns whether anything had been refused. */
  discard() {
    const isStuck = (cell) => cell.block.isStuck;
    const hadAny = this.rows.cells(isStuck).length > 0;
    if (hadAny) this.update((rows) => rows.drop(isStuck));
    return hadAny;
  }

  /** Lay the input over the active cell, where an input method then shows its candidates. */
  place() {
    if (!this.cell) return;
    const [box, frame] = [this.cell, this.panes].map((it) => it.getBoundingClientRect());
    Object.assign(this.cursor.style, {
      top: `${box.top - frame.top + this.panes.scrollTop - this.panes.clientTop}px`,
      left: `${box.left - frame.left + this.panes.scrollLeft - this.panes.clientLeft}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    this.options.follow();
    if (!this.hasFocus) return;
    const why = this.rows.held(this.row.key, this.column.field)?.reason;
    const isInView = box.bottom > frame.top && box.top < frame.bottom;
    reason.innerHTML = why ?? "";
    reason.hidden = !why || this.options.isOpen || !isInView;
    this.input.ariaInvalid = Boolean(why);
    if (why) hang(reason, this.cell);
  }

  #paint() {
    if (!this.cell) return;
    for (const cell of this.table.querySelectorAll("[aria-selected]")) cell.ariaSelected = null;
    for (const cell of this.table.querySelectorAll(".lit")) cell.classList.remove("lit");
    const columns = span(this.at.column, this.corner.column);
    for (const row of span(this.at.row, this.corner.row)) {
      this.cellAt({ row, column: -1 }).classList.add("lit");
      for (const column of columns) this.cellAt({ row, column }).ariaSelected = true;
    }
    for (const column of columns) this.table.rows[0].cells[column + 1].classList.add("lit");
    this.table.querySelector(".active")?.classList.remove("active");
    this.cell.classList.add("active");
    this.cursor.classList.toggle("frozen", this.at.column === 0);
    this.cursor.classList.toggle("listed", this.column.options.length > 0);
    this.input.ariaLabel = `${this.row.name} ${this.column.label}`;
    if (!this.options.isOpen) this.input.setAttribute("aria-activedescendant", this.cell.id);
    this.place();
    this.announce("selected");
  }
}
