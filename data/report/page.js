"use strict";

// Without a script the page is one long document. With it, one view shows at a time.
document.documentElement.classList.add("scripted");

// Picking out a driver or team: `data-pick` marks what can be pointed at, `data-who` what lights up.
const follow = document.getElementById("follow");
// The pages of one folder, such as a season's in the app, follow the same driver.
const CHOICE = `followed in ${location.pathname.replace(/[^/]*$/, "")}`;
let chosen = "";
let lit = "";

function mark(name, key) {
  for (const element of document.querySelectorAll(`.${name}`)) element.classList.remove(name);
  for (const element of document.querySelectorAll(`[data-who="${key}"]`)) {
    element.classList.add(name);
  }
}

function light(key) {
  if (key !== lit) mark("picked", key);
  lit = key;
}

function choose(key) {
  chosen = lit = key;
  if (follow) follow.value = key;
  if (follow?.selectedIndex < 0) follow.value = "";
  for (const button of document.querySelectorAll("button[data-pick]")) {
    button.ariaPressed = button.dataset.pick === key;
  }
  mark("picked", key);
  mark("followed", key);
  withStorage((storage) => storage.setItem(CHOICE, key));
}

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // a reader who blocks cookies has none
  }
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
addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose("");
  const side = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key];
  const label = event.target.closest?.(".labels li");
  if (!side || !label) return;
  event.preventDefault();
  label[side]?.firstElementChild.focus();
});

const views = [...document.querySelectorAll(".view")];

/** A round comes as the text of a <noscript>, which costs nothing until it is shown. */
function unfold(view) {
  const folded = view.querySelector(":scope > noscript");
  if (!folded) return;
  view.innerHTML = folded.textContent;
  view.dispatchEvent(new Event("unfolded", { bubbles: true }));
  choose(chosen);
}

function showView() {
  const shown = views.find((view) => `#${view.id}` === location.hash) ?? views[0];
  for (const view of views) view.classList.toggle("shown", view === shown);
  unfold(shown);
  for (const link of document.querySelectorAll("nav a[href^='#']")) {
    link.ariaCurrent = link.hash === `#${shown.id}` ? "page" : null;
    if (link.ariaCurrent) link.parentElement.scrollLeft = link.offsetLeft - 100;
  }
}

// Each step of the history keeps its own place, as the browser's idea of it may be another view's.
if (views.length > 1) {
  const keepPlace = () => history.replaceState({ top: scrollY }, "");
  addEventListener("scrollend", keepPlace);
  addEventListener("click", keepPlace);
  addEventListener("popstate", ({ state }) => {
    showView();
    requestAnimationFrame(() => scrollTo(0, state?.top ?? 0));
  });
}
if (follow) choose(withStorage((storage) => storage.getItem(CHOICE)) ?? "");
showView();
