"use strict";

// Without a script the page is one long document. With it, one view shows at a time.
document.documentElement.classList.add("scripted");

const views = [...document.querySelectorAll(".view")];

function showView() {
  const shown = views.find((view) => `#${view.id}` === location.hash) ?? views[0];
  for (const view of views) view.classList.toggle("shown", view === shown);
  for (const link of document.querySelectorAll("nav a[href^='#']")) {
    link.ariaCurrent = link.hash === `#${shown.id}` ? "page" : null;
    if (link.ariaCurrent) link.parentElement.scrollLeft = link.offsetLeft - 100;
  }
}

addEventListener("hashchange", () => {
  showView();
  scrollTo(0, 0);
});
showView();

// Picking out a driver or team: `data-pick` marks what can be pointed at, `data-who` what lights up.
const follow = document.getElementById("follow");
let chosen = "";
let lit = "";

function light(key) {
  if (key === lit) return;
  lit = key;
  for (const element of document.querySelectorAll(".picked")) element.classList.remove("picked");
  for (const element of document.querySelectorAll(`[data-who="${key}"]`)) {
    element.classList.add("picked");
  }
}

function choose(key) {
  chosen = key;
  if (follow) follow.value = key;
  if (follow?.selectedIndex < 0) follow.value = "";
  for (const button of document.querySelectorAll("button[data-pick]")) {
    button.ariaPressed = button.dataset.pick === key;
  }
  light(key);
}

const pointedAt = (event) => event.target.closest?.("[data-pick]")?.dataset.pick;

addEventListener("pointerover", (event) => {
  if (event.pointerType !== "touch") light(pointedAt(event) ?? chosen);
});
addEventListener("focusin", (event) => {
  if (event.target.matches?.(":focus-visible")) light(pointedAt(event) ?? chosen);
});
addEventListener("click", (event) => {
  const key = pointedAt(event);
  if (key) choose(key === chosen ? "" : key);
});
follow?.addEventListener("change", () => choose(follow.value));

// A chart's labels are one stop for Tab, and the arrow keys move along them.
for (const labels of document.querySelectorAll(".labels")) {
  const buttons = [...labels.querySelectorAll("button")];
  for (const button of buttons.slice(1)) button.tabIndex = -1;
  labels.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  });
}
addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose("");
});
