// Showing what the server has sent, and the dice and remarks that it does not know of.

const SLIDE = { duration: 450, easing: "ease-in-out" };
const NOTICE_MS = 9000;
const byId = (id) => document.getElementById(id);
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

let noticeTimer;
let painted = {};

export function paint({ parts, version, can, lit }) {
  // Most answers move no car, and laying out the tower is most of the work.
  if (parts.tower !== painted.tower) reorder(parts.tower);
  if (parts.status !== painted.status) byId("status").innerHTML = parts.status;
  byId("desk").innerHTML = parts.desk;
  painted = parts;
  for (const row of rows()) row.classList.toggle("lit", lit.includes(Number(row.dataset.car)));
  for (const button of document.querySelectorAll("[data-needs]")) {
    button.disabled = !can[button.dataset.needs];
  }
  byId("question").dataset.version = version;
  byId("spoken").textContent = byId("headline").textContent;
}

function rows() {
  return [...byId("tower").querySelectorAll("tr[data-car]")];
}

function reorder(html) {
  const places = () => rows().map((row) => [row, row.getBoundingClientRect()]);
  const before = new Map(places().map(([row, place]) => [row.dataset.car, place]));
  byId("tower").innerHTML = html;
  for (const [row, now] of isCalm.matches ? [] : places()) {
    const { x, y } = before.get(row.dataset.car) ?? now;
    if (Math.hypot(x - now.x, y - now.y) > 2) {
      row.animate({ translate: [`${x - now.x}px ${y - now.y}px`, "0 0"] }, SLIDE);
    }
  }
}

/** `held` has a face, or null, for each die of the roll in hand. */
export function showHeld(within, held) {
  within.querySelectorAll(".slot").forEach((slot, n) => (slot.dataset.face = held[n] ?? ""));
  for (const button of within.querySelectorAll("[data-slot]")) {
    button.ariaPressed = held[button.dataset.slot] === button.value;
  }
}

export function showAhead(keys) {
  byId("ahead").hidden = !keys.length;
  byId("ahead").querySelector("span").textContent = keys.join(" ");
}

export function say(words) {
  byId("notice").textContent = words;
  clearTimeout(noticeTimer);
  if (words) noticeTimer = setTimeout(() => say(""), NOTICE_MS);
}

/** The page's own sentences, in its language. */
export const words = byId("notice").dataset;
