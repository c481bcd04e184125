// The off-season's screen: keys and clicks are sent one at a time, and each reply replaces it.

import { ask } from "./connection.js";
import { send } from "./forms.js";
import { gameKey } from "./keys.js";

const main = document.getElementById("winter");
const desk = () => main.querySelector(".desk").dataset;
let typed = [];
let queue = Promise.resolve();
let waiting = 0;

/** Keys typed ahead are read against the screen that they reach. */
function inTurn(task) {
  waiting += 1;
  main.ariaBusy = "true";
  queue = queue.then(task).finally(() => (main.ariaBusy = String(--waiting > 0)));
}

async function show(path, query, form) {
  const { address, screen } = desk();
  const wanted = new URLSearchParams(query);
  if (!wanted.has("screen")) wanted.set("screen", screen);
  const { html } = await (form ? send : ask)(`${address}/${path}?${wanted}`, form);
  if (!html) return location.assign(address);
  const heading = main.querySelector("h1").textContent;
  main.innerHTML = html;
  typed = [];
  history.replaceState(null, "", address + (desk().screen && `?screen=${desk().screen}`));
  if (main.querySelector("h1").textContent !== heading) scrollTo(0, 0);
  settle();
}

function settle() {
  main.querySelector("#asking").focus({ preventScroll: true });
  // On a narrow page the desk is above the cards, and must stay in view.
  if (getComputedStyle(main.querySelector(".desk")).position === "sticky") {
    main.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
  }
  const dialog = main.querySelector("dialog");
  dialog?.addEventListener("close", () => dialog.remove());
  dialog?.showModal();
}

function act(fields, query = "") {
  const form = new URLSearchParams(fields);
  form.set("version", desk().version);
  return show("acts", query, form);
}

function setDie(slot, face) {
  typed[slot] = face;
  const slots = [...main.querySelectorAll(".slot")];
  if (face) slots[slot].dataset.face = face;
  else delete slots[slot].dataset.face;
  for (const button of main.querySelectorAll(`[data-slot="${slot}"]`)) {
    button.ariaPressed = String(button.value === face);
  }
  if (slots.every((_slot, index) => typed[index])) return act({ act: "roll", dice: typed.join("") });
}

function use({ dataset, value }) {
  if (dataset.act) return act(dataset.act);
  return dataset.slot ? setDie(Number(dataset.slot), value) : show("screen", dataset.show);
}

function press(key) {
  if (/[1-6]/.test(key)) {
    const free = [...Array(Number(desk().dice)).keys()].find((slot) => !typed[slot]);
    return free === undefined ? undefined : setDie(free, key);
  }
  const last = typed.findLastIndex(Boolean);
  if (last >= 0 && (key === "." || key === "-")) return setDie(last, undefined);
  const button = main.querySelector(`[data-key="${key}"]:enabled`);
  return button && use(button);
}

addEventListener("keydown", (event) => {
  const key = gameKey(event);
  if (!key || event.target.closest("input, dialog")) return;
  if (key === "Enter" && event.target.closest("a, button, summary")) return;
  event.preventDefault();
  if (!event.repeat) inTurn(() => press(key));
});

main.addEventListener("click", ({ target, detail }) => {
  target.closest("[data-close]")?.closest("dialog").close();
  const button = target.closest("[data-act], [data-show], [data-slot]");
  // The second half of a double click would sign whoever had moved under the pointer.
  if (!button || (detail > 1 && button.closest(".options"))) return;
  inTurn(() => button.isConnected && use(button));
});

main.addEventListener("submit", (event) => {
  const dialog = event.target.closest("dialog");
  if (!dialog) return;
  event.preventDefault();
  inTurn(() => dialog.isConnected && act(new FormData(event.target), dialog.dataset.query));
});

inTurn(settle);
