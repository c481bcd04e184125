// Narrowing the rules page to the settings that are looked for. The search lives in the address.

const form = document.getElementById("search");
const { search, changed } = form.elements;
const folded = (text) => text.normalize("NFKC").toLowerCase();

function narrow() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  for (const setting of document.querySelectorAll(".setting")) {
    const text = folded(setting.dataset.words);
    const isChanged = setting.matches(".differs, .pending, :has(.differs, .pending)");
    setting.hidden = !words.every((word) => text.includes(word)) || (changed.checked && !isChanged);
  }
  const isNarrowed = words.length > 0 || changed.checked;
  for (const section of document.querySelectorAll("#rules section")) {
    section.hidden = isNarrowed && !section.querySelector(".setting:not([hidden])");
    document.querySelector(`aside [href="#${section.id}"]`).hidden = section.hidden;
  }
  document.getElementById("no-match").hidden = Boolean(document.querySelector("#rules section:not([hidden])"));
}

function searchAgain() {
  const asked = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", location.pathname + (asked.size ? `?${asked}` : ""));
  narrow();
}

/** Even if the search had hidden it. */
export function goTo(input) {
  if (!input.checkVisibility()) {
    search.value = "";
    changed.checked = false;
    searchAgain();
  }
  input.focus({ preventScroll: true });
  input.scrollIntoView({ block: "center" });
}

export function startSearching() {
  form.addEventListener("input", searchAgain);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.querySelector(".setting:not([hidden]) [name]")?.focus();
  });
  narrow();
}
