// Watching a forecast sharpen. The server works only while it is being asked.

import { ask, sleep } from "./connection.js";
import { showRefusal } from "./forms.js";

const FIRST_LOOKS_MS = 100;
const LOOKS_MS = 500;

export class Forecast {
  #watches = 0;
  #address;
  #more = {};

  constructor(element) {
    this.element = element;
    this.form = element.querySelector("form");
    this.findings = element.querySelector(".findings");
    this.hindrance = element.querySelector(".hindrance");
    this.button = element.querySelector("[data-switch]");
    this.button.addEventListener("click", () => {
      const position = element.dataset.state === "stopped" ? "resume" : "stop";
      if (this.#address) this.#watch(`${this.#address}/${position}`, new URLSearchParams());
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.begin();
    });
  }

  /** `more` is sent along with the form's own fields. */
  begin(more = this.#more) {
    this.#more = more;
    this.#address = null;
    this.element.dataset.state = "starting";
    this.hindrance.replaceChildren();
    this.form.querySelector(".refusal")?.remove();
    for (const input of this.form.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
    const fields = [...new FormData(this.form), ...Object.entries(more)];
    this.#watch(this.form.getAttribute("action"), new URLSearchParams(fields));
  }

  lookAway() {
    this.#watches++;
    this.findings.replaceChildren();
  }

  async #watch(address, form) {
    const watch = ++this.#watches;
    let reply = await ask(address, form);
    while (watch === this.#watches) {
      if (reply.isLost) return this.begin();
      if (!reply.state) return this.#refuse(reply);
      this.#show(reply);
      if (reply.state !== "running") return;
      do await sleep(reply.done ? LOOKS_MS : FIRST_LOOKS_MS);
      while (document.hidden);
      if (watch === this.#watches) reply = await ask(`${reply.address}?drawn=${reply.done}`);
    }
  }

  #show({ address, state, done, total, count, chart }) {
    this.#address = address;
    if (state === "finished" && document.activeElement === this.button) {
      this.form.querySelector("summary").focus();
    }
    this.element.dataset.state = state;
    Object.assign(this.form.querySelector("progress"), { max: total, value: done });
    this.form.querySelector(".count").textContent = count;
    if (chart || !done) this.findings.innerHTML = chart ?? "";
  }

  #refuse(reply) {
    this.element.dataset.state = "refused";
    this.findings.replaceChildren();
    if (reply.field && this.form.elements[reply.field]) showRefusal(this.form, reply);
    else if (reply.refused) this.hindrance.innerHTML = reply.refused;
    else this.hindrance.textContent = reply.refusal;
  }
}
