// What the reviewer sees and does: the chosen word, the keys, the buttons and the recording.

const KEY = `casepunct:${document.body.dataset.key}`;
const LEAD = 1.5; // The recording starts this many seconds before the word.
const MARK_NAMES = {
  ",": "Comma", ".": "Full stop", "?": "Question mark", "!": "Exclamation mark",
  ";": "Semicolon", ":": "Colon", "…": "Ellipsis", "": "No mark",
};
const order = [...document.querySelectorAll("[data-word]")];
const doubts = order.filter((element) => element.matches("mark"));
const sections = [...document.querySelectorAll("section:has([data-word])")];
const restoredForms = new Map(); // These are the nodes that a corrected word had at first.
const audio = new Audio();
let chosen = order[0];
let hasMoved = false;

const chosenNumber = () => Number(chosen.dataset.word);

function say(message) {
  byId("status").textContent = message;
}

// Showing

function paint(number) {
  const element = elements[number];
  if (!restoredForms.has(number)) restoredForms.set(number, [...element.childNodes]);
  element.classList.toggle("corrected", corrections.has(number));
  const letters = [...texts[number]];
  correct(letters, number, wordAt(number).place);
  element.replaceChildren(...(corrections.has(number) ? [letters.join("")] : restoredForms.get(number)));
}

function showTools() {
  const word = wordAt(chosenNumber());
  const { opening, capitals, marks } = stateOf(chosenNumber());
  if (byId("marks").language !== word.language) {
    byId("marks").language = word.language;
    byId("marks").replaceChildren(...[...word.language.marks, ["", ""]].map(markButton));
  }
  for (const button of byId("marks").children) {
    button.setAttribute("aria-pressed", button.value.trim() === marks.trim());
  }
  byId("spelling").value = opening + formOf(word, capitals) + marks;
  byId("undo").setAttribute("aria-disabled", stepsDone === 0);
  byId("redo").setAttribute("aria-disabled", stepsDone === steps.length);
  byId("corrected").textContent = `${corrections.size.toLocaleString("en")} corrected`;
}

function markButton([written, plain]) {
  const button = document.createElement("button");
  button.value = written;
  button.textContent = written.trim() || "None";
  button.title = MARK_NAMES[plain] ?? plain;
  button.setAttribute("aria-label", button.title);
  button.addEventListener("click", () => mark(written));
  return button;
}

function describe(element) {
  const { time } = wordAt(element.dataset.word);
  const at = doubts.indexOf(element);
  if (at >= 0) return `Doubt ${at + 1} of ${doubts.length} · ${element.title}`;
  return time === null ? "" : new Date(time).toISOString().slice(11, 19).replace(/^00:/, "");
}

// Moving

function choose(element, takesFocus = true) {
  const previous = chosen;
  chosen = element;
  chosen.tabIndex = 0;
  if (takesFocus) chosen.focus({ preventScroll: true });
  if (previous !== chosen) previous.removeAttribute("tabindex");
  showTools();
}

/** Chooses a word and brings it into view. One who is using the buttons keeps the focus there. */
function goTo(element) {
  if (!element) return;
  hasMoved = true;
  choose(element, !document.activeElement.closest("footer button"));
  if (!isInView(element)) element.scrollIntoView({ block: "center" });
  say(describe(element));
}

function view() {
  const top = Math.max(0, document.querySelector("header").getBoundingClientRect().bottom);
  return { top, bottom: document.querySelector("footer").getBoundingClientRect().top };
}

function isInView(element) {
  const [box, { top, bottom }] = [element.getBoundingClientRect(), view()];
  return box.height > 0 && box.top >= top && box.bottom <= bottom;
}

/** Where the reader is: the chosen word or, if they have scrolled away, the first word in view. */
function readersPlace() {
  if (isInView(chosen)) return chosen;
  const { top } = view();
  const section = sections.find((one) => one.getBoundingClientRect().bottom > top);
  const words = [...(section?.querySelectorAll("[data-word]") ?? [])];
  return words.find((one) => one.getBoundingClientRect().top >= top) ?? words.at(-1) ?? chosen;
}

function stepToDoubt(by) {
  if (!doubts.length) return say("The model has no doubts.");
  const from = readersPlace();
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isNew = from !== chosen || !hasMoved;
  const ahead = doubts.filter((one) => (one === from ? isNew : from.compareDocumentPosition(one) & side));
  goTo((ahead.length ? ahead : doubts).at(by > 0 ? 0 : -1));
}

function stepToWord(rightwards) {
  const from = readersPlace();
  const by = from.parentNode.dir === "rtl" ? -rightwards : rightwards;
  goTo(from === chosen ? order[order.indexOf(from) + by] : from);
}

// Correcting

function take(step) {
  goTo(chosen);
  if (step.every(([number, change]) => isSame(stateOf(number), { ...stateOf(number), ...change }))) return;
  steps = [...steps.slice(0, stepsDone), step];
  moveInHistory(1, "Now");
}

function moveInHistory(by, what) {
  const step = steps[by > 0 ? stepsDone : stepsDone - 1];
  if (!step) return;
  stepsDone += by;
  replay().forEach(paint);
  store("steps", { steps, stepsDone });
  goTo(elements[step[0][0]]);
  say(`${what}: ${chosen.textContent}`);
}

const mark = (marks) => take(markingStep(chosenNumber(), marks));

function typeWord() {
  const step = typingStep(chosenNumber(), byId("spelling").value.trim());
  if (step) take(step);
  else say("Only the word's case and marks can be changed here.");
}

// Keeping

function store(name, value) {
  try {
    localStorage.setItem(`${KEY}:${name}`, JSON.stringify(value));
  } catch {
    byId("unsaved").hidden = false;
  }
}

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`${KEY}:${name}`));
  } catch {
    return null;
  }
}

function loadSteps() {
  ({ steps, stepsDone } = stored("steps") ?? { steps: [], stepsDone: 0 });
  replay().forEach(paint);
  showTools();
}

// Listening

function play() {
  if (!audio.src) return byId("recording").click();
  if (!audio.paused && audio.word === chosen) return audio.pause();
  audio.word = chosen;
  audio.currentTime = Math.max(0, wordAt(chosenNumber()).time / 1000 - LEAD);
  audio.play().catch(() => {}); // A file that cannot be played is reported by the `error` event.
}

function openRecording() {
  const [file] = byId("recording").files;
  if (!file) return;
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(file);
  byId("choose").textContent = "Change recording…";
  chosen.focus({ preventScroll: true });
  say(`Space plays ${file.name} from the chosen word.`);
}

// Wiring

const commands = {
  next: () => stepToDoubt(1),
  previous: () => stepToDoubt(-1),
  case: () => take(casingStep(chosenNumber())),
  undo: () => moveInHistory(-1, "Undone"),
  redo: () => moveInHistory(1, "Redone"),
  choose: () => byId("recording").click(),
  play,
};
const keys = {
  n: commands.next, j: commands.next, p: commands.previous, k: commands.previous,
  c: commands.case, u: commands.undo, r: commands.redo,
  ArrowRight: () => stepToWord(1), ArrowLeft: () => stepToWord(-1),
  Backspace: () => mark(""), Delete: () => mark(""),
};

function commandOf(event) {
  // On a keyboard with another alphabet, a letter's key is known by its position.
  const isLetter = /^\p{L}$/u.test(event.key);
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice(3)).toLowerCase();
  const key = isLetter ? letter : event.key;
  if (event.target === byId("spelling")) {
    return event.isComposing ? null : { Enter: typeWord, Escape: () => goTo(chosen) }[key];
  }
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    return { z: event.shiftKey ? commands.redo : commands.undo, y: commands.redo }[key];
  }
  if (key === "Enter" || key === " ") {
    if (event.target.closest("button, summary")) return null;
    return key === "Enter" ? () => byId("spelling").focus() : audio.src && play;
  }
  const { marks } = wordAt(chosenNumber()).language;
  const typed = marks.find(([one]) => one.trim() === key) ?? marks.find(([, one]) => one === key);
  return typed ? () => mark(typed[0]) : !event.altKey && keys[key];
}

function startEditing() {
  document.addEventListener("keydown", (event) => {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
  document.querySelector("main").addEventListener("click", (event) => {
    if (getSelection().isCollapsed) goTo(event.target.closest("[data-word]"));
  });
  // A click on a button leaves the focus on the word, so that the keys go on working.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("button")) event.preventDefault();
  });
  for (const [id, command] of Object.entries(commands)) byId(id)?.addEventListener("click", command);
  byId("recording")?.addEventListener("change", openRecording);
  audio.addEventListener("error", () => say("This browser cannot play that recording."));
  for (const name of ["play", "pause"]) {
    audio.addEventListener(name, () => (byId("play").textContent = audio.paused ? "Play" : "Pause"));
  }
  addEventListener("storage", loadSteps); // The page is open in another tab too.
  addEventListener("pagehide", () => store("place", readersPlace().dataset.word));

  loadSteps();
  history.scrollRestoration = "manual";
  const place = elements[stored("place")];
  if (place && place !== chosen) goTo(place);
  else choose(chosen);
}

for (const button of document.querySelectorAll("[data-download]")) {
  button.addEventListener("click", () => {
    try {
      say(download(button.dataset.download));
    } catch (error) {
      say(error.message);
    }
  });
}
if (chosen) startEditing();
else document.querySelector("footer").hidden = true;
