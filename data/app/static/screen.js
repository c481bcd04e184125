// Showing what the server has sent, and the dice and remarks that it does not know of.

const SLIDE = { duration: 450, easing: "ease-in-out" };
const NOTICE_MS = 9000;
const byId = (id) => document.getElementById(id);
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

let noticeTimer;

export function paint(screen) {
  const rows = () => [...byId("tower").querySelectorAll("tr[data-car]")];
  const before = new Map(rows().map((row) => [row.dataset.car, row.getBoundingClientRect()]));
  for (const [id, html] of Object.entries(screen.parts)) byId(id).innerHTML = html;
  byId("question").dataset.version = screen.version;
  for (const button of document.querySelectorAll("[data-needs]")) {
    button.disabled = !screen.can[button.dataset.needs];
  }
  byId("spoken").textContent = byId("headline").textContent;
  if (isCalm.matches) return;
  for (const [row, now] of rows().map((it) => [it, it.getBoundingClientRect()])) {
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
