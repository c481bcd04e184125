// The line of squares, wound back and forth to fit, with a token for each car.

// The widest of these that lets the whole field fit.
const SQUARE_REMS = [6.1, 4.9, 3.85];
const ROW_REM = 3.4;
const FEWEST_ROWS = 3;
// Free squares before the leader and behind the last car, to drag a car to.
const ROOM = 2;
const DRAG_PX = 6;

/** The square that each cell stands for. Long margins are shortened, all alike, until it fits. */
function cellsFor(squares, count) {
  const margins = squares.slice(1).map((square, place) => squares[place] - square - 1);
  const spare = count - squares.length - 2 * ROOM;
  let longest = Math.min(spare, Math.max(0, ...margins));
  while (longest > 1 && margins.reduce((sum, it) => sum + Math.min(it, longest), 0) > spare) longest--;

  const cells = Array.from({ length: ROOM + 1 }, (_, n) => ({ square: (squares[0] ?? 0) + ROOM - n }));
  margins.forEach((margin, place) => {
    const drawn = Math.min(margin, longest);
    const middle = Math.floor(drawn / 2);
    for (let n = 0; n < drawn; n++) {
      const square = n < middle ? squares[place] - 1 - n : squares[place + 1] + drawn - n;
      const label = drawn < margin ? `…${margin}…` : margin > 2 ? margin : "";
      cells.push({ square, label: n === middle ? label : "" });
    }
    cells.push({ square: squares[place + 1] });
  });
  while (cells.length < count) cells.push({ square: cells.at(-1).square - 1 });
  return cells;
}

export class Track {
  /** `on.select(car)`, `on.grab()` and `on.move(car, squares)` hear of the pointer. */
  constructor(element, on) {
    this.element = element;
    this.on = on;
    this.tokens = [...element.querySelectorAll(".token")];
    this.readout = element.querySelector("output");
    for (const token of this.tokens) token.addEventListener("pointerdown", (e) => this.grab(e));
    new ResizeObserver(() => this.screen && this.draw()).observe(element);
  }

  show(screen) {
    this.screen = screen;
    this.element.dataset.weather = screen.weather;
    this.element.classList.toggle("neutralised", screen.isNeutralised);
    this.draw();
  }

  draw() {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const width = this.element.clientWidth;
    const isResized = width !== this.width || rem !== this.rem;
    [this.width, this.rem] = [width, rem];
    const widths = SQUARE_REMS.map((square) => Math.max(3, Math.floor(width / (square * rem)) - 1));
    const { track } = this.screen;
    const length = (track[0]?.square ?? 0) - (track.at(-1)?.square ?? 0) + 1 + 2 * ROOM;
    const drawn = Math.min(length, 2 * this.tokens.length + 2 * ROOM);
    const rows = Math.max(FEWEST_ROWS, Math.ceil(drawn / widths.at(-1)));
    // Squares grow again only with room to spare, so that the track does not keep changing.
    const fits = (columns) => columns * rows * (columns < this.columns ? 0.75 : 1) >= length;
    const columns = widths.find(fits) ?? widths.at(-1);
    if (isResized || columns !== this.columns || rows !== this.rows) this.layOut(columns, rows);
    this.place();
    if (isResized) for (const slide of this.element.getAnimations({ subtree: true })) slide.finish();
  }

  layOut(columns, rows) {
    const { width, rem } = this;
    [this.columns, this.rows] = [columns, rows];
    const [size, pitch] = [width / (columns + 1), ROW_REM * rem];
    this.points = Array.from({ length: rows * columns }, (_, cell) => {
      const row = Math.floor(cell / columns);
      const column = row % 2 ? columns - (cell % columns) : 1 + (cell % columns);
      return { x: column * size, y: (row + 0.4) * pitch, isBackwards: row % 2 === 1 };
    });
    let road = `M${size * 0.6},${this.points[0].y}`;
    for (let row = 0; row < rows; row++) {
      road += `H${row % 2 ? size * 0.6 : width - size * 0.6}`;
      if (row < rows - 1) road += `a${size * 0.3},${pitch / 2} 0 0 ${1 - (row % 2)} 0,${pitch}`;
    }
    for (const path of this.element.querySelectorAll("path")) path.setAttribute("d", road);
    this.size = size;
    this.element.style.setProperty("--square", `${size}px`);
    this.element.style.height = `${rows * pitch + 0.3 * rem}px`;
    for (const name of this.element.querySelectorAll(".token i")) {
      name.style.scale = `${Math.min(1, (size - 3) / name.offsetWidth)} 1`;
    }
  }

  place() {
    const { track, lit } = this.screen;
    this.cells = cellsFor(track.map(({ square }) => square), this.points.length);
    const [width, height] = [this.size * 0.86, 1.45 * this.rem];
    const marks = this.points
      .map(({ x, y }, cell) => {
        const outline = `<rect x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" rx="3"/>`;
        return this.cells[cell].label ? `${outline}<text x="${x}" y="${y}">${this.cells[cell].label}</text>` : outline;
      })
      .join("");
    if (marks !== this.marks) this.element.querySelector("g").innerHTML = this.marks = marks;
    this.tokens.forEach((token, car) => {
      const running = track.find((it) => it.car === car);
      token.classList.toggle("gone", !running);
      token.classList.toggle("lit", lit.includes(car));
      const cell = running ? this.cells.findIndex(({ square }) => square === running.square) : -1;
      if (!running && token.style.transform) return;
      const { x, y, isBackwards } = this.points.at(cell);
      token.classList.toggle("backwards", isBackwards);
      token.style.transform = `translate(${x}px, ${y}px)`;
    });
  }

  grab(down) {
    if (down.button) return;
    const token = down.currentTarget;
    const car = Number(token.dataset.car);
    const from = this.screen.track.find((it) => it.car === car).square;
    const listening = new AbortController();
    const listen = (type, listener) => addEventListener(type, listener, { signal: listening.signal });
    let squares = null;

    const release = () => {
      listening.abort();
      token.classList.remove("dragged");
      this.readout.hidden = true;
    };
    const putBack = () => {
      release();
      this.place();
    };
    this.on.grab();
    listen("pointermove", ({ clientX, clientY }) => {
      const isDrag = Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_PX;
      if (!this.screen.can.drag || (squares === null && !isDrag)) return;
      const { left, top, bottom } = this.element.getBoundingClientRect();
      const distances = this.points.map(({ x, y }) => Math.hypot(clientX - left - x, clientY - top - y));
      const isOff = clientY < top - this.rem || clientY > bottom + this.rem; // which calls it off
      const home = this.cells.findIndex(({ square }) => square === from);
      const cell = isOff ? home : distances.indexOf(Math.min(...distances));
      const { x, y } = this.points[cell];
      squares = this.cells[cell].square - from;
      token.classList.add("dragged");
      token.style.transform = this.readout.style.transform = `translate(${x}px, ${y}px)`;
      this.readout.textContent = squares > 0 ? `+${squares}` : squares;
      this.readout.hidden = false;
    });
    listen("pointerup", async () => {
      release();
      if (squares === null) this.on.select(car);
      else if (squares) await this.on.move(car, squares);
      this.place();
    });
    listen("pointercancel", putBack);
    listen("keydown", ({ key }) => key === "Escape" && putBack());
  }
}
