// The race screen: what each key, click and form leads to.

import { keepLooking, sleep } from "./connection.js";
import { gameKey } from "./keys.js";
import { Panel } from "./panel.js";
import { isDie, Player } from "./player.js";
import { paint, say } from "./screen.js";
import { Track } from "./track.js";

const LOOK_MS = 1500;
const FLAG_MS = 700;
const byId = (id) => document.getElementById(id);

const panel = new Panel();
const player = new Player(JSON.parse(byId("screen").textContent), show);
const track = new Track(byId("track"), {
  grab: interrupt,
  select: (car) => panel.open(`car?car=${car}`),
  move: (car, squares) => player.act({ act: "rule", action: "move", car, squares }),
});
let wasRacing = false;
let watching = null;

function show(screen, isOwn) {
  track.show(screen); // first, since it measures the page
  paint(screen);
  if (watching) byId("watch").disabled = false;
  if (isOwn || !document.activeElement.closest("#panel form")) panel.refresh();
  if (!screen.isFinished) {
    panel.finish.close();
  } else if (wasRacing) {
    panel.close();
    sleep(FLAG_MS).then(() => player.screen.isFinished && panel.open("finish"));
  }
  wasRacing = !screen.isFinished;
}

// Watching waits while the player has something to decide, and then goes on.
async function watch() {
  const run = Symbol();
  setWatching(run);
  while (watching === run && player.screen.can.play) {
    const [act, ms] = byId("pace").value.split(" ");
    if (player.screen.can.watch && !(await player.act({ act }, player.screen.version))) break;
    await sleep(Number(ms));
  }
  if (watching === run) setWatching(null);
}

function setWatching(run) {
  const button = byId("watch");
  watching = run;
  button.textContent = button.dataset.labels.split("|")[run ? 1 : 0];
  button.classList.toggle("on", Boolean(run));
  button.disabled = !run && !player.screen.can.watch;
}

function interrupt() {
  if (player.screen.can.watch) setWatching(null);
}

async function act(form, source) {
  const closes = source.closest("[data-closes]");
  if (closes) panel.close(); // at once, so that the next keys are the race's
  const isDone = await player.act(form, source.closest("[data-version]")?.dataset.version);
  if (closes && !isDone) panel.reopen();
  if (isDone && source.querySelector("textarea")) panel.forgetDraft();
  if (isDone && source.dataset.done) say(source.dataset.done);
}

function click(button, { detail }) {
  const { dataset } = button;
  // The second half of a double click would land on the next question.
  if (detail > 1 && !("repeats" in dataset)) return;
  if (detail && !button.closest("#panel")) button.blur(); // or Enter would press it again
  if (button.id === "watch") return watching ? setWatching(null) : watch();
  interrupt();
  if (dataset.act) act(dataset.act, button);
  else if (dataset.panel) panel.open(dataset.panel);
  else if (dataset.odds) panel.switchOdds(dataset.odds);
  else if (dataset.slot && button.closest("#panel")) panel.pickDie(dataset.slot, button.value);
  else if (dataset.slot) player.pick(dataset.slot, button.value, byId("question").dataset.version);
  else if ("close" in dataset) panel.close();
  else if ("erase" in dataset) player.eraseKeys();
  else if (dataset.tick) {
    for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = dataset.tick === "all";
  }
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) click(button, event);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  act(new FormData(event.target), event.target);
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) {
    setWatching(null);
    return panel.close();
  }
  const key = gameKey(event);
  const isForControl = key === "Enter" && event.target.matches("a, button");
  const isForSheet = key !== "-" && event.target.closest("dialog");
  if (!key || event.target.closest("form") || isForControl || isForSheet) return;
  event.preventDefault();
  if (event.repeat) return;
  if (panel.takesDice && isDie(key)) return panel.typeDie(key);
  if (panel.isOpen) {
    panel.close();
    if (key === "Enter") return;
  }
  interrupt();
  player.press(key);
});

byId("pace").addEventListener("change", ({ target }) => target.blur());
show(player.screen, true);
if ("unclaimed" in byId("race").dataset) panel.open("charge");
keepLooking(() => player.catchUp(), LOOK_MS);
