// The rules page: changes gather in a draft, which the server reviews, measures and applies.

import { ask } from "./connection.js";
import { Forecast } from "./forecast.js";
import { confirmed, send, toast } from "./forms.js";
import { draft, fill, inputs, keep, kept, mark, showFaults } from "./rule-draft.js";
import { goTo, startSearching } from "./rule-search.js";

const TYPING_MS = 500;
const byId = (id) => document.getElementById(id);
const [form, bar, summary, dialog, loader] = ["rules", "draft", "review", "balance", "load"].map(byId);
const address = form.getAttribute("action");
const forecast = new Forecast(dialog.querySelector(".forecast"));
const hasDraft = () => Object.keys(draft()).length > 0;
let reviews = 0;
let typing;

function show(reply) {
  showFaults(reply.faults ?? {});
  summary.classList.toggle("refusal", Boolean(reply.refused || reply.refusal));
  if (reply.refusal) summary.textContent = reply.refusal;
  else summary.innerHTML = reply.review ?? reply.refused ?? "";
}

function goToFault({ faults = {} }) {
  const [key] = Object.keys(faults);
  if (key) goTo(byId(key));
  return Boolean(key);
}

function note() {
  clearTimeout(typing);
  mark();
  keep(draft());
  bar.hidden = !hasDraft();
  return ++reviews;
}

async function review() {
  const mine = note();
  const reply = hasDraft() ? await ask(`${address}/review`, new URLSearchParams(draft())) : {};
  if (mine === reviews) show(reply);
  return reply;
}

async function replaceDraft(values) {
  if (hasDraft() && !(await confirmed(form.dataset.discard, form.dataset.yes))) return false;
  fill(values, true);
  review();
  return true;
}

async function apply() {
  if (form.ariaBusy === "true" || !hasDraft()) return;
  note();
  form.ariaBusy = true;
  const reply = await send(address, new URLSearchParams(draft()));
  if ("go" in reply) return keep({});
  form.ariaBusy = false;
  show(reply);
  goToFault(reply);
}

async function measure(what) {
  if (what === "draft" && goToFault(await review())) return;
  for (const part of dialog.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== what;
  dialog.returnValue = "";
  dialog.showModal();
  const changes = what === "draft" ? draft() : {};
  // No single race feels a rule of the off-season.
  const isWinters = what === "draft" && Object.keys(changes).every((key) => key.startsWith("offseason."));
  forecast.form.seasons.selectedIndex = Number(isWinters);
  forecast.begin(changes);
}

function reset(setting) {
  const own = [...setting.querySelectorAll("[data-default]")];
  fill(Object.fromEntries(own.map((input) => [input.name, input.dataset.default])));
  own[0].focus(); // the button is about to go
  review();
}

/** As in a spreadsheet, Enter moves down, and in the table keeps to its column. */
function moveOn(from, step) {
  const column = (input) => input.closest("td")?.cellIndex;
  const reachable = inputs.filter((it) => it.checkVisibility() && column(it) === column(from));
  const next = reachable[reachable.indexOf(from) + step];
  next?.focus();
  next?.select?.();
}

form.addEventListener("input", () => {
  note();
  typing = setTimeout(review, TYPING_MS);
});
form.addEventListener("change", review);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply();
});

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey) bar.querySelector("[data-balance]").focus();
  else if (inputs.includes(event.target)) moveOn(event.target, event.shiftKey ? -1 : 1);
  else return;
  event.preventDefault();
});

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const asked = button?.dataset ?? {};
  if ("reset" in asked) reset(button.closest(".setting"));
  else if (asked.go) goTo(byId(asked.go));
  else if (asked.balance) measure(asked.balance);
  else if (asked.preset) replaceDraft(JSON.parse(asked.preset));
  else if (asked.fill) {
    fill(JSON.parse(asked.fill));
    review();
  }
});

byId("discard").addEventListener("click", () => replaceDraft({}));
byId("choose-file").addEventListener("click", () => {
  loader.reset(); // or the same file, once mended, would not count as a change
  loader.elements.file.click();
});
loader.addEventListener("change", () => loader.requestSubmit());
loader.addEventListener("replied", async ({ detail }) => {
  if (await replaceDraft(detail.draft)) toast(detail.notice);
});

forecast.form.seasons.addEventListener("change", () => {
  forecast.lookAway();
  forecast.begin();
});
dialog.addEventListener("close", () => {
  forecast.lookAway();
  if (dialog.returnValue === "apply") apply();
});

fill(kept());
review();
startSearching();
