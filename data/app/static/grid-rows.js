// A grid's rows: those that are saved, in the order shown, and what is typed but not yet saved.
// Typed cells are held in blocks, each of which the server takes or refuses whole.

const NEW = "new-";
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

export const isNew = (key) => key.startsWith(NEW);

export class Rows {
  columns = [];
  list = [];
  sorting = null;
  #saved = [];
  #held = new Map();
  #newKeys = [];
  #count = 0;

  constructor(canAdd) {
    this.canAdd = canAdd;
  }

  /** As in a spreadsheet, a sorted row stays where it is when its value changes. */
  load({ columns, rows }) {
    const before = new Map(this.list.map((row, place) => [row.key, { place, name: row.name }]));
    const now = new Map(rows.map((row) => [row.key, row]));
    const place = (row) => before.get(row.key)?.place ?? before.size;
    this.columns = columns;
    this.#saved = rows;
    this.list = this.sorting ? rows.toSorted((a, b) => place(a) - place(b)) : rows;
    // A round's key is its number, which another round may have taken meanwhile.
    const hasMoved = ({ key, block }) => this.isNumbered && block.isStuck && now.get(key).name !== before.get(key)?.name;
    this.drop((cell) => !isNew(cell.key) && (!now.has(cell.key) || hasMoved(cell)));
  }

  get isNumbered() {
    return this.columns[0].field === "round";
  }

  /** Without a field, back to the league's own order. Empty cells come last either way. */
  sort(field, descending) {
    const column = this.columns.find((it) => it.field === field);
    const compare = column?.holds === "number" ? (a, b) => a - b : collator.compare;
    const texts = (...rows) => rows.map((row) => row.cells[field] || row.implied[field] || "");
    const order = (a, b) => (a && b ? compare(a, b) * (descending ? -1 : 1) : !a - !b);
    this.sorting = column ? { field, descending } : null;
    this.list = column ? this.#saved.toSorted((a, b) => order(...texts(a, b))) : this.#saved;
    this.#appendNew();
  }

  held(key, field) {
    return this.#held.get(`${field} ${key}`);
  }

  text(row, field) {
    return this.held(row.key, field)?.text ?? row.cells[field] ?? "";
  }

  /** The key of the row at this place, which may lie beyond the last. */
  keyAt(place) {
    if (place < this.list.length || !this.canAdd) return this.list[place]?.key;
    const first = this.list.length - this.#newKeys.length;
    while (this.#newKeys.length <= place - first) this.#newKeys.push(NEW + this.#count++);
    return this.#newKeys[place - first];
  }

  hold(cells, block = { isStuck: false, overwritten: new Set() }) {
    for (const { key, field, text } of cells) {
      block.overwritten.add(this.held(key, field)?.block);
      this.#held.set(`${field} ${key}`, { key, field, text, block });
    }
    this.#appendNew();
    return block;
  }

  cells(test = () => true) {
    return [...this.#held.values()].filter(test);
  }

  /** A block's cells, with those of any refused block that it mends or whose new row it goes on with. */
  gather(block) {
    const ownKeys = new Set(this.cells((cell) => cell.block === block).map((cell) => cell.key));
    const sameRow = this.cells(({ key }) => isNew(key) && ownKeys.has(key)).map((cell) => cell.block);
    const joined = new Set([...block.overwritten, ...sameRow].filter((it) => it?.isStuck));
    const cells = this.cells((cell) => cell.block === block || joined.has(cell.block));
    for (const cell of cells) Object.assign(cell, { block, reason: "" });
    block.isStuck = false;
    const lines = Map.groupBy(cells, (cell) => cell.key);
    return this.list.filter((row) => lines.has(row.key)).map((row) => [row.key, lines.get(row.key)]);
  }

  rekey(newKeys) {
    const cells = this.cells();
    this.#held.clear();
    for (const cell of cells) {
      cell.key = newKeys.get(cell.key) ?? cell.key;
      this.#held.set(`${cell.field} ${cell.key}`, cell);
    }
    this.list = this.list.map((row) => ({ ...row, key: newKeys.get(row.key) ?? row.key }));
    this.#newKeys = this.#newKeys.filter((key) => !newKeys.has(key));
  }

  drop(test) {
    for (const [address, cell] of this.#held) if (test(cell)) this.#held.delete(address);
    this.#appendNew();
  }

  /** The rows that are begun, and then one blank row. */
  #appendNew() {
    if (!this.canAdd) return;
    const begun = new Set(this.cells().map((cell) => cell.key));
    const after = this.#newKeys.findLastIndex((key) => begun.has(key)) + 1;
    const blank = this.#newKeys[after] ?? NEW + this.#count++;
    this.#newKeys = [...this.#newKeys.filter((key) => begun.has(key)), blank];
    const added = this.#newKeys.map((key) => ({ key, name: "", cells: {}, implied: {}, missing: [] }));
    this.list = [...this.list.filter((row) => !isNew(row.key)), ...added];
  }
}
