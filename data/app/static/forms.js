// Sending a form in the background, so that what was typed outlives a refusal.
// `data-confirm` on its button asks that question first.

import { ask } from "./connection.js";

const TOAST_MS = 8000;
const byId = (id) => document.getElementById(id);

/** Any change to the league. The server refuses it if this page is out of date. */
export async function send(address, form) {
  if (!form.has("seen")) form.set("seen", document.body.dataset.seen);
  const reply = await ask(address, form);
  if ("version" in reply) document.body.dataset.seen = reply.version;
  if ("steps" in reply) showSteps(reply);
  if ("download" in reply) {
    Object.assign(document.createElement("a"), { href: reply.download, download: "" }).click();
    reply.notices.forEach(toast);
  }
  if ("go" in reply) {
    sessionStorage.notices = JSON.stringify(reply.notices);
    if (reply.go && reply.go !== location.pathname + location.search) location.assign(reply.go);
    else location.reload();
  }
  return reply;
}

let stepsVersion = document.body.dataset.seen;

export function showSteps({ steps, version }) {
  if (version !== stepsVersion) byId("steps").innerHTML = steps;
  stepsVersion = version;
  byId("overtaken").hidden = version === document.body.dataset.seen;
}

export function toast(words) {
  const line = byId("toasts").appendChild(document.createElement("p"));
  line.textContent = words;
  setTimeout(() => line.remove(), TOAST_MS + 60 * words.length);
  return line;
}

export function confirmed(question, yes) {
  const dialog = byId("confirm");
  byId("confirm-question").textContent = question;
  dialog.querySelector(".primary").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}

/** `refused` is the server's own HTML, and `refusal` the plain words of a request that failed. */
export function showRefusal(form, { refused, refusal, field, others = [] }) {
  const note = form.id === "steps" ? toast("") : document.createElement("div");
  note.className = "refusal";
  note.role = "alert";
  if (refused) note.innerHTML = refused;
  else note.textContent = refusal;
  if (form.id === "steps") return;
  const named = (name) => name && form.querySelector(`[name="${CSS.escape(name)}"]`);
  const [input, alsoWrong] = [named(field), others.map(named).filter(Boolean)];
  for (const it of alsoWrong) it.ariaInvalid = true;
  alsoWrong[0]?.focus({ preventScroll: true });
  if (input) {
    input.ariaInvalid = true;
    (input.closest("label") ?? input).after(note);
    input.focus();
  } else {
    form.append(note);
  }
  note.scrollIntoView({ block: "nearest" });
}

async function submit(form, button) {
  const question = button?.dataset.confirm;
  if (question && !(await confirmed(question, button.innerText))) return;
  for (const note of form.querySelectorAll(".refusal")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  form.ariaBusy = true;
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const reply = await send(address, new FormData(form, button));
  if ("go" in reply) return; // and stays busy, so that a double click sends nothing more
  form.ariaBusy = false;
  if (reply.refused || reply.refusal) showRefusal(form, reply);
  else form.dispatchEvent(new CustomEvent("replied", { detail: reply, bubbles: true }));
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy !== "true") submit(form, event.submitter);
});

JSON.parse(sessionStorage.notices ?? "[]").forEach(toast);
delete sessionStorage.notices;
