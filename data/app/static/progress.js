// Long work, which the server does a part at a time for as long as the page asks for more.

import { send, showRefusal } from "./forms.js";

async function work(form, box) {
  const [bar, stop, lines] = ["progress", "button", "ol"].map((tag) => box.querySelector(tag));
  let isStopped = false;
  stop.onclick = () => (isStopped = true);
  form.querySelector(".refusal")?.remove();
  lines.replaceChildren();
  bar.value = 0;
  box.hidden = bar.parentElement.hidden = false;
  form.ariaBusy = true;
  stop.focus();
  let reply = { fields: {} };
  while (reply.fields && !isStopped) {
    const sent = new FormData(form);
    for (const [name, value] of Object.entries(reply.fields)) sent.set(name, value);
    reply = await send(form.getAttribute("action"), sent);
    bar.value = reply.progress ?? 1;
    for (const line of reply.lines ?? []) lines.appendChild(document.createElement("li")).textContent = line;
    lines.scrollTop = lines.scrollHeight;
  }
  if ("go" in reply) return;
  if (isStopped && "reloads" in box.dataset) return location.reload();
  form.ariaBusy = false;
  bar.parentElement.hidden = true;
  form.querySelector("[data-run]").focus();
  if (reply.refused || reply.refusal) showRefusal(form, reply);
}

for (const box of document.querySelectorAll(".progress")) {
  const form = box.closest("form");
  form.addEventListener("submit", (event) => {
    if (!event.submitter.matches("[data-run]")) return;
    event.preventDefault();
    if (form.ariaBusy !== "true") work(form, box);
  });
}
