// What every page has: the language switch, its forms, and word of changes made elsewhere.

import { ask, keepLooking } from "./connection.js";
import { showSteps } from "./forms.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

document.querySelector("[data-language]").addEventListener("click", ({ currentTarget }) => {
  const { language } = currentTarget.dataset;
  document.cookie = `fnexx-language=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
  location.reload();
});

for (const link of document.querySelectorAll("nav [aria-current]")) {
  link.parentElement.scrollLeft = link.offsetLeft - 100;
}

// Back may bring a page out of the browser's memory, as it was before its own change.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function lookAtSteps() {
  if (!document.getElementById("steps")) return; // the race screen keeps its own watch
  const { seen } = document.body.dataset;
  const reply = await ask("/steps");
  const isOwnChange = seen !== document.body.dataset.seen || document.querySelector("[aria-busy=true]");
  if ("steps" in reply && !isOwnChange) showSteps(reply);
}

keepLooking(lookAtSteps, 3000);
