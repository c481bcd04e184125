// Dropping a file, and correcting how it is read. Each correction loads the page anew.

const byId = (id) => document.getElementById(id);
const [drop, cells] = [byId("drop"), byId("cells")];

// Anywhere on the page, or the browser would leave the app to show the file.
addEventListener("dragover", (event) => {
  event.preventDefault();
  drop?.classList.add("awaited");
});
addEventListener("dragleave", () => drop?.classList.remove("awaited"));
addEventListener("drop", (event) => {
  event.preventDefault();
  drop?.classList.remove("awaited");
  if (!drop || !event.dataTransfer.files.length) return;
  drop.file.files = event.dataTransfer.files;
  drop.requestSubmit();
});
drop?.file.addEventListener("click", () => (drop.file.value = "")); // so that a mended file counts as a change
drop?.file.addEventListener("change", () => drop.requestSubmit());

// The arrow keys change a closed menu step by step, so from the keyboard it waits for Enter.
let isStepping = false;
addEventListener("keydown", ({ key, target }) => {
  isStepping = target.matches("select") && key !== "Enter";
  if (key === "Enter" && target.matches("select[data-stepped]")) target.form.requestSubmit();
});
addEventListener("pointerdown", () => (isStepping = false));
addEventListener("focusout", ({ target }) => target.matches("#options [data-stepped]") && target.form.requestSubmit());
addEventListener("change", ({ target }) => {
  if (target.matches("#cells input")) {
    const form = byId("line");
    [form.table.value, form.line.value] = [target.dataset.table, target.value];
    form.requestSubmit();
  } else if ("sends" in target.dataset) {
    if (isStepping) target.dataset.stepped = "";
    else target.form.requestSubmit();
  }
});

addEventListener("click", ({ target }) => {
  if ("close" in target.dataset) target.closest("dialog").close();
  if (!target.matches("button.label")) return;
  const dialog = byId(`fields-${target.dataset.table}`);
  const form = dialog.querySelector("form");
  form.column.value = target.dataset.column;
  dialog.querySelector("h2 span").textContent = target.nextSibling?.textContent ?? target.dataset.column;
  dialog.showModal();
  for (const button of form.querySelectorAll("[name=field]")) {
    if (button.classList.toggle("primary", button.value === target.value)) button.focus();
  }
});

// A correction comes back to the same place: the cells in view, and the control that made it.
const controls = () => [...document.querySelectorAll("#book :is(select, input, button.label), #options :is(select, input)")];
let lastUsed = -1;
addEventListener("focusin", ({ target }) => controls().includes(target) && (lastUsed = controls().indexOf(target)));
addEventListener("submit", ({ target }) => {
  if (cells && target.id !== "write") sessionStorage.importPlace = JSON.stringify([cells.scrollLeft, cells.scrollTop, lastUsed]);
});
if (cells && sessionStorage.importPlace) {
  const [left, top, used] = JSON.parse(sessionStorage.importPlace);
  controls()[used]?.focus({ preventScroll: true });
  cells.scrollTo(left, top);
} else if (cells && !location.hash) {
  const faulty = cells.querySelector(".wrong") ?? cells.querySelector(".doubted");
  faulty?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
delete sessionStorage.importPlace;
