// What every page has: the language switch, and word of a server that has gone.

import { ask, keepLooking } from "./connection.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

document.querySelector("[data-language]").addEventListener("click", ({ currentTarget }) => {
  const { language } = currentTarget.dataset;
  document.cookie = `fnexx-language=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
  location.assign(location.pathname);
});

// A double click must not send a form twice.
for (const form of document.querySelectorAll("form[method=post]")) {
  form.addEventListener("submit", ({ submitter }) => (submitter.disabled = true));
  addEventListener("pageshow", () => (form.querySelector("button").disabled = false));
}

if (!document.getElementById("race")) keepLooking(() => ask("/alive"), 3000);
