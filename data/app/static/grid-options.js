// The drop-down list of the cell that is being edited.

import { swatch } from "./grid-table.js";

const list = document.getElementById("options");
const GAP = 2;

/** Blind to case and width, and to hiragana for katakana, so that it matches before conversion. */
function folded(text) {
  const katakana = (letter) => String.fromCharCode(letter.charCodeAt(0) + 0x60);
  return text.normalize("NFKC").toLowerCase().trim().replace(/[ぁ-ゖ]/g, katakana);
}

/** Under the cell, or over it where there is no room. */
export function hang(popup, cell) {
  const box = cell.getBoundingClientRect();
  const fits = box.bottom + popup.offsetHeight < innerHeight || box.top < popup.offsetHeight;
  popup.style.top = `${fits ? box.bottom + GAP : box.top - popup.offsetHeight - GAP}px`;
  popup.style.left = `${Math.max(0, Math.min(box.left, innerWidth - popup.offsetWidth - 8))}px`;
}

export class Options {
  #input;

  constructor(input, pick) {
    this.#input = input;
    list.addEventListener("mousedown", (event) => {
      event.preventDefault(); // the input keeps the focus
      const option = event.target.closest("[role=option]");
      if (option && this.isOpen) pick(option.textContent);
    });
  }

  get isOpen() {
    return this.#input.ariaExpanded === "true";
  }

  get chosen() {
    return this.isOpen ? list.querySelector("[aria-selected=true]")?.textContent : undefined;
  }

  showAll(column, present) {
    this.#show(column, column.options, present);
  }

  /** As in Excel, the beginning of a word is enough once only one begins so. */
  showMatches(column, typed) {
    const wanted = folded(typed);
    const found = wanted ? column.options.filter((it) => folded(it).includes(wanted)) : [];
    const begun = found.filter((it) => folded(it).startsWith(wanted));
    this.#show(column, found, found.find((it) => folded(it) === wanted) ?? (begun.length === 1 && begun[0]));
  }

  step(by) {
    const options = [...list.children];
    const place = options.findIndex((it) => it.ariaSelected === "true");
    this.#choose(options[Math.max(0, Math.min(place + by, options.length - 1))]);
  }

  follow() {
    if (this.isOpen) hang(list, this.#input);
  }

  close() {
    if (this.isOpen) list.hidden = true;
    this.#input.ariaExpanded = false;
  }

  #show({ holds }, texts, chosen) {
    const options = texts.map((text, place) => {
      const option = document.createElement("div");
      Object.assign(option, { id: `option-${place}`, role: "option", textContent: text });
      if (holds === "colour") option.prepend(swatch(text));
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = !texts.length;
    list.style.minWidth = `${this.#input.offsetWidth}px`;
    this.#input.ariaExpanded = !list.hidden;
    this.follow();
    this.#choose(options[texts.indexOf(chosen)]);
  }

  #choose(option) {
    for (const it of list.children) it.ariaSelected = it === option;
    this.#input.setAttribute("aria-activedescendant", option?.id ?? "");
    option?.scrollIntoView({ block: "nearest" });
  }
}
