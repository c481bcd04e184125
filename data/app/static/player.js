// Everything that the player does, sent one at a time and in order, each for the screen it meets.

import { ask } from "./connection.js";
import { say, showAhead, showHeld, words } from "./screen.js";

export const isDie = (key) => /^[1-6]$/.test(key);

const race = document.getElementById("race");
const question = () => document.getElementById("question");

export class Player {
  #waiting = [];
  #held = [];
  #isWorking = false;
  // The first key in line is a die that nothing asks for yet.
  #isStalled = false;

  /** `onScreen(screen, isOwn)` shows each new screen. */
  constructor(screen, onScreen) {
    this.onScreen = onScreen;
    this.screen = screen;
    this.#held = Array(screen.dice).fill(null);
  }

  press(key) {
    if (key === ".") this.#erase();
    else if (key === "-" && this.#isStalled) this.eraseKeys();
    else this.#line({ key }, !isDie(key));
    this.#work();
  }

  eraseKeys() {
    this.#waiting = this.#waiting.filter(({ key }) => !key);
    showAhead([]);
    this.#work();
  }

  /** A die that was clicked, for the question that was then in view. */
  pick(slot, face, version) {
    this.#job(() => version === this.screen.version && this.#hold(slot, face));
  }

  /** Resolves to whether it was done. With `version`, it is for that screen or for none. */
  act(form, version) {
    return this.#job(() => (version ?? this.screen.version) === this.screen.version && this.#send(form));
  }

  /** For what another tab or a terminal has done. */
  catchUp() {
    return this.#job(async () => {
      const { screen } = await ask(`${location.pathname}/screen?version=${this.screen.version}`);
      if (screen) this.#overtaken(screen, "");
    });
  }

  #job(run) {
    return new Promise((done) => {
      this.#line({ run: async () => done(await run()), drop: () => done(false) }, true);
      this.#work();
    });
  }

  #line(input, canAnswerAChoice) {
    const firstKey = this.#waiting.findIndex(({ key }) => isDie(key));
    const place = this.#isStalled && canAnswerAChoice && firstKey >= 0 ? firstKey : this.#waiting.length;
    this.#waiting.splice(place, 0, input);
  }

  #keys() {
    return this.#waiting.flatMap(({ key }) => key ?? []);
  }

  #erase() {
    const last = this.#waiting.findLastIndex(({ key }) => key);
    if (last >= 0) this.#waiting.splice(last, 1);
    else this.#held[this.#held.findLastIndex(Boolean)] = null;
    showHeld(question(), this.#held);
  }

  async #work() {
    // Keys that only wait for a quick reply would flicker.
    const lateNews = setTimeout(() => showAhead(this.#keys()), 250);
    if (this.#isWorking) return;
    this.#isWorking = race.ariaBusy = true;
    while (this.#waiting.length) {
      const { key, run } = this.#waiting[0];
      if (isDie(key) && !this.screen.dice && this.screen.can.play && !this.screen.diceAreAutomatic) {
        this.#isStalled = !this.screen.diceGoOn;
        if (this.#isStalled) break;
        await this.#send("act=go");
      } else {
        if (isDie(key)) this.#isStalled = false;
        this.#waiting.shift();
        await (run ? run() : this.#use(key));
      }
    }
    this.#isStalled &&= this.#waiting.length > 0;
    this.#isWorking = race.ariaBusy = false;
    clearTimeout(lateNews);
    showAhead(this.#keys());
  }

  #use(key) {
    const isHalfRolled = this.#held.some(Boolean);
    if (isDie(key) && this.screen.dice) return this.#hold(this.#held.indexOf(null), key);
    if (isDie(key) && this.screen.diceAreAutomatic) return say(words.automatic);
    if (isHalfRolled && key === "-") return showHeld(question(), this.#held.fill(null));
    if (isHalfRolled) return say(words.half);
    const choices = [...question().querySelectorAll(".choices .button")];
    const preferred = choices.find((button) => button.matches(".default"));
    if (key === "+") {
      preferred?.classList.remove("default");
      return choices[(choices.indexOf(preferred) + 1) % choices.length].classList.add("default");
    }
    const button = key === "Enter" ? preferred : document.querySelector(`[data-key="${key}"]:enabled`);
    if (!button) return say(words.idle);
    if (!button.dataset.act) return button.click();
    // Enter on what the server proposed is logged as taking its advice, as in the terminal.
    return this.#send(key === "Enter" && "advised" in button.dataset ? "act=go" : button.dataset.act);
  }

  #hold(slot, face) {
    this.#held[slot] = face;
    showHeld(question(), this.#held);
    return this.#held.every(Boolean) && this.#send({ act: "roll", dice: this.#held.join("") });
  }

  async #send(fields) {
    const form = new URLSearchParams(fields);
    form.set("version", this.screen.version);
    const { screen, refusal, isStale } = await ask(`${location.pathname}/acts`, form);
    if (isStale) {
      this.#overtaken(screen, words.stale);
    } else if (screen) {
      say("");
      this.#show(screen, true);
    } else {
      showHeld(question(), this.#held.fill(null));
      this.#giveUp(refusal);
    }
    return Boolean(screen) && !isStale;
  }

  #overtaken(screen, why) {
    this.#giveUp(why);
    this.#show(screen, false);
  }

  /** What is in line was meant for questions that will not come, so it is handed back. */
  #giveUp(why) {
    const keys = [...this.#held.filter(Boolean), ...this.#keys()];
    for (const { drop } of this.#waiting.splice(0)) drop?.();
    say(keys.length ? `${why} ${words.unused} ${keys.join(" ")}` : why);
  }

  #show(screen, isOwn) {
    this.screen = screen;
    this.#held = Array(screen.dice).fill(null);
    this.onScreen(screen, isOwn);
  }
}
