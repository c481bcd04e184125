const TURN_MS = 1400;
const SQUARE_PX = 52;
const NARROW_SQUARE_PX = 27;
// A longer margin is drawn at this length, with its real size written in it.
const LONGEST_MARGIN = 12;

/** Each running car with its margin, and its place on a board whose first square is the leader's. */
function spaced(frame) {
  const running = frame.cars.filter(({ square }) => square !== null);
  let cell = -1;
  return running.map(({ car, square }, place) => {
    const margin = place ? running[place - 1].square - square - 1 : 0;
    cell += Math.min(margin, LONGEST_MARGIN) + 1;
    return { car, margin, cell };
  });
}

function byCar(elements) {
  return new Map([...elements].map((element) => [Number(element.dataset.car), element]));
}

function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

/** The line of squares, wound back and forth to fit the page. */
class Board {
  constructor(element, length) {
    this.element = element;
    this.length = length;
    this.cars = byCar(element.querySelectorAll(".car"));
  }

  layOut() {
    const width = this.element.clientWidth;
    const wanted = width < 500 ? NARROW_SQUARE_PX : SQUARE_PX;
    this.columns = Math.max(2, Math.floor(width / wanted) - 1);
    this.size = width / (this.columns + 1);
    this.pitch = this.size * 1.2;
    const rows = Math.ceil(this.length / this.columns);
    this.element.style.height = `${rows * this.pitch}px`;
    this.element.style.setProperty("--square", `${this.size}px`);

    let road = `M${this.size * 0.8},${this.pitch / 2}`;
    for (let row = 0; row < rows; row++) {
      road += `H${this.centre((row + 1) * this.columns - 1).x}`;
      const bend = this.pitch / 2;
      if (row < rows - 1) road += `a${bend * 0.6},${bend} 0 0 ${1 - (row % 2)} 0,${this.pitch}`;
    }
    for (const path of this.element.querySelectorAll("path")) path.setAttribute("d", road);
    this.squares = Array.from({ length: rows * this.columns }, (_, cell) => this.centre(cell));
  }

  /** Cars slide from turn to turn, but should be in place at once on a board just laid out. */
  settle() {
    for (const slide of this.element.getAnimations({ subtree: true })) slide.finish();
  }

  centre(cell) {
    const row = Math.floor(cell / this.columns);
    const backwards = row % 2 === 1;
    const column = backwards ? this.columns - 1 - (cell % this.columns) : cell % this.columns;
    return { x: (column + 1) * this.size, y: (row + 0.5) * this.pitch, backwards };
  }

  outline({ x, y }) {
    const [width, height] = [this.size * 0.86, this.size * 0.62];
    return svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 3 });
  }

  show(field) {
    const marks = this.squares.map((centre) => this.outline(centre));
    for (const token of this.cars.values()) token.classList.add("gone");
    for (const { car, margin, cell } of field) {
      const token = this.cars.get(car);
      const { x, y, backwards } = this.centre(cell);
      token.classList.remove("gone");
      token.classList.toggle("backwards", backwards);
      token.style.transform = `translate(${x}px, ${y}px)`;
      if (margin > LONGEST_MARGIN) {
        const middle = cell - LONGEST_MARGIN / 2;
        const { x, y } = this.centre(middle);
        marks[middle] = svg("text", { x, y }, `…${margin}…`);
      }
    }
    this.element.querySelector(".squares").replaceChildren(...marks);
  }
}

/** The running order as a list. */
class Tower {
  constructor(element) {
    this.element = element;
    this.rows = byCar(element.children);
  }

  show(frame, field, earlier) {
    frame.cars.forEach(({ car, square, tyre, stopped, note }, place) => {
      const row = this.rows.get(car);
      const running = square !== null;
      const gained = running ? earlier.cars.findIndex((was) => was.car === car) - place : 0;
      const margin = running && place ? field[place].margin : "";
      const write = (part, text, kind = "") => {
        const element = row.querySelector(`.${part}`);
        element.textContent = text;
        element.className = `${part} ${kind}`;
      };
      row.classList.toggle("retired", !running);
      write("place", running ? place + 1 : "");
      write("change", Math.abs(gained) || "", gained > 0 ? "up" : gained < 0 ? "down" : "");
      write("gap", stopped ? this.element.dataset.stop : note || margin, stopped ? "stopped" : "");
      const [style, letters] = tyre.split(" ");
      write("tyre", letters ?? style.slice(0, 1).toUpperCase(), style);
      this.element.append(row);
    });
  }
}

class Replay {
  constructor(section) {
    this.find = (selector) => section.querySelector(selector);
    this.frames = JSON.parse(this.find("script").textContent).map((frame) => ({
      ...frame,
      cars: frame.cars.map(([car, square, tyre, stopped, note]) => {
        return { car, square, tyre, stopped, note };
      }),
    }));
    this.fields = this.frames.map(spaced);
    const length = Math.max(...this.fields.map((field) => (field.at(-1)?.cell ?? 0) + 1));
    this.board = new Board(this.find(".board"), length);
    this.tower = new Tower(this.find(".tower"));
    this.slider = this.find("input");
    this.turn = 0;
    this.timer = null;
    this.listen(section);
  }

  listen(section) {
    this.find(".play").addEventListener("click", () => (this.timer ? this.pause() : this.play()));
    this.find(".back").addEventListener("click", () => this.goTo(this.turn - 1));
    this.find(".forward").addEventListener("click", () => this.goTo(this.turn + 1));
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
    this.slider.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      this.find(".play").click();
    });
    addEventListener("hashchange", () => this.pause());
    for (const button of section.closest(".view").querySelectorAll("[data-turn]")) {
      button.addEventListener("click", () => {
        this.goTo(Number(button.dataset.turn));
        this.slider.focus({ preventScroll: true });
        section.scrollIntoView();
      });
    }
    // Also fires whenever the round's view is shown.
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      this.board.layOut();
      this.show(this.turn);
      this.board.settle();
    }).observe(this.find(".controls"));
  }

  get last() {
    return this.frames.length - 1;
  }

  goTo(turn) {
    this.pause();
    this.show(Math.min(Math.max(turn, 0), this.last));
  }

  play() {
    this.label("pause");
    this.show(this.turn < this.last ? this.turn + 1 : 0);
    if (this.turn === this.last) this.pause();
    else this.timer = setTimeout(() => this.play(), TURN_MS / this.find(".speed").value);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.label("play");
  }

  label(action) {
    const button = this.find(".play");
    button.textContent = button.dataset[action];
  }

  show(turn) {
    const frame = this.frames[turn];
    this.turn = turn;
    this.slider.value = turn;
    this.slider.ariaValueText = frame.title;
    this.find(".title").textContent = frame.title;
    this.find(".weather").textContent = frame.weather;
    this.find(".flag").hidden = !frame.safetyCar;
    this.find(".deck").classList.toggle("neutralised", frame.safetyCar);
    this.find(".commentary").textContent = frame.story;
    this.board.show(this.fields[turn]);
    this.tower.show(frame, this.fields[turn], this.frames[turn - 1] ?? frame);
  }
}

function setUpReplays(within) {
  for (const section of within.querySelectorAll(".replay")) new Replay(section);
}

setUpReplays(document);
addEventListener("unfolded", ({ target }) => setUpReplays(target));
