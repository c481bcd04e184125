// The panel that opens over the desk, and the sheet that the flag brings.

import { ask, sleep } from "./connection.js";
import { say, showHeld } from "./screen.js";

const PROGRESS_MS = 400;
// A half-written note outlasts its panel, and a reload.
const DRAFT = `note ${location.pathname}`;

export class Panel {
  element = document.getElementById("panel");
  finish = document.getElementById("finish");
  #address = null;
  #requests = 0;
  #held = [];

  get isOpen() {
    return !this.element.hidden;
  }

  /** Whether digits are now the dice of a correction. */
  get takesDice() {
    return this.isOpen && this.#held.length > 0;
  }

  async open(address) {
    if (address === "finish") return this.#openFinish();
    if (address === "odds") await this.switchOdds("start");
    this.#address = address;
    if (!(await this.#load())) return;
    this.element.hidden = false;
    this.element.scrollTop = 0;
    (this.element.querySelector("[data-first]") ?? this.element).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  close() {
    if (this.isOpen && this.element.querySelector("[data-working]")) this.switchOdds("stop");
    this.element.hidden = true;
    this.#requests++;
    this.finish.close();
    document.activeElement.blur();
    this.#markCar();
  }

  /** After a refusal, with whatever had been typed into it. */
  reopen() {
    this.element.hidden = false;
  }

  forgetDraft() {
    sessionStorage.removeItem(DRAFT);
  }

  refresh() {
    if (this.isOpen) this.#load();
  }

  async switchOdds(position) {
    await ask(`${location.pathname}/odds/${position}`, new URLSearchParams());
    this.refresh();
  }

  typeDie(face) {
    if (this.#held.every(Boolean)) this.#held.fill(null);
    this.pickDie(this.#held.indexOf(null), face);
  }

  pickDie(slot, face) {
    this.#held[slot] = face;
    showHeld(this.element, this.#held);
    this.element.querySelector("[data-first]")?.remove();
    const { correcting } = this.element.querySelector("[data-correcting]").dataset;
    if (this.#held.every(Boolean)) this.open(`${correcting}&dice=${this.#held.join("")}`);
  }

  async #load() {
    const request = ++this.#requests;
    const { html, refusal } = await ask(`${location.pathname}/panels/${this.#address}`);
    if (request !== this.#requests) return false;
    if (refusal) {
      say(refusal);
      this.close();
      return false;
    }
    this.#fill(html);
    if (this.element.querySelector("[data-working]")) {
      sleep(PROGRESS_MS).then(() => request === this.#requests && this.refresh());
    }
    this.#markCar(this.#address.match(/^car\?car=(\d+)/)?.[1]);
    return true;
  }

  #fill(html) {
    const fresh = document.createRange().createContextualFragment(html);
    // While work goes on its buttons stay, or a click on one could fall between two of them.
    if (this.isOpen && [fresh, this.element].every((it) => it.querySelector("[data-working]"))) {
      const parts = [...fresh.querySelectorAll("[data-partial]")];
      this.element.querySelectorAll("[data-partial]").forEach((part, n) => part.replaceWith(parts[n]));
      return;
    }
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(fresh);
    for (const note of this.element.querySelectorAll("textarea")) {
      note.value = sessionStorage.getItem(DRAFT) ?? "";
      note.addEventListener("input", () => sessionStorage.setItem(DRAFT, note.value));
    }
    for (const figure of this.element.querySelectorAll("[inputmode=numeric]")) {
      figure.addEventListener("focus", () => figure.select());
    }
    if (hadFocus) this.element.focus({ preventScroll: true });
    const groups = [...this.element.querySelectorAll(".pad > *")];
    this.#held = groups.map((group) => group.querySelector("[aria-pressed=true]")?.value ?? null);
  }

  #markCar(car) {
    for (const token of document.querySelectorAll(".token")) {
      token.classList.toggle("selected", token.dataset.car === car);
    }
  }

  async #openFinish() {
    const { html, refusal } = await ask(`${location.pathname}/panels/finish`);
    if (refusal) return say(refusal);
    this.finish.innerHTML = html;
    if (!this.finish.open) this.finish.showModal();
  }
}
