// The words, and the reviewer's corrections to them.
//
// A word's state is its `opening` mark, its `marks`, and its `capitals`, which has a 0 or a 1 for
// each letter. A step, which is what one undo takes back, is a list of [number, part of a state].
// So what the browser stores holds none of the transcript's words.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const elements = [];
for (const element of document.querySelectorAll("[data-word]")) {
  elements[element.dataset.word] = element;
}
const texts = elements.map((element) => element.textContent);

/** A word as the page came with it. Offsets count code points, as Python's do. */
function wordAt(number) {
  const [code, time, endsSentence, ...place] = data.words[number];
  const [at, openingEnd, formStart, formEnd, marksStart, marksEnd] = place;
  const part = (start, end) => [...texts[number]].slice(at + start, at + end).join("");
  const language = data.languages[code];
  const form = part(formStart, formEnd);
  const [lower, title, upper] = language.cases[form];
  const capitals = capitalsOf(form, lower);
  const state = { opening: part(0, openingEnd), capitals, marks: part(marksStart, marksEnd) };
  return { language, time, endsSentence, place, form, lower, title, upper, state };
}

function capitalsOf(form, lower) {
  const small = [...lower];
  return [...form].map((letter, at) => Number(letter !== small[at])).join("");
}

function formOf(word, capitals) {
  const cases = [[...word.lower], [...word.upper]];
  return [...capitals].map((isCapital, at) => cases[isCapital][at]).join("");
}

let steps = [];
let stepsDone = 0;
let corrections = new Map();

const stateOf = (number) => corrections.get(number) ?? wordAt(number).state;

/** Works the corrections out from the steps, and gives the numbers of the words that may differ. */
function replay() {
  const before = corrections;
  corrections = new Map();
  for (const [number, change] of steps.slice(0, stepsDone).flat()) {
    corrections.set(number, { ...stateOf(number), ...change });
  }
  for (const [number, state] of corrections) {
    if (isSame(state, wordAt(number).state)) corrections.delete(number);
  }
  const numbers = new Set([...before.keys(), ...corrections.keys()]);
  return [...numbers].filter((number) => !isSame(before.get(number), corrections.get(number)));
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function endsSentence(number, marks = stateOf(number).marks) {
  const word = wordAt(number);
  if (marks === word.state.marks) return word.endsSentence;
  return word.language.closing.includes(marks.at(-1));
}

const followsInParagraph = (number) =>
  elements[number]?.parentNode === elements[number - 1]?.parentNode;

/** The step that gives a word these marks, with the capital and the `¿` that go with them. */
function markingStep(number, marks) {
  const step = [[number, { marks }]];
  const closes = endsSentence(number, marks);
  if (closes !== endsSentence(number) && followsInParagraph(number + 1)) {
    const { lower, title, language } = wordAt(number + 1);
    const [small, capital] = [capitalsOf(lower, lower), capitalsOf(title, lower)];
    const { capitals } = stateOf(number + 1);
    // A word that the text never has in lower case may be a name, so it keeps its capital.
    const isCommon = Object.hasOwn(language.cases, lower);
    if (closes && capitals === small) step.push([number + 1, { capitals: capital }]);
    if (!closes && capitals === capital && isCommon) step.push([number + 1, { capitals: small }]);
  }
  const { openings } = wordAt(number).language;
  const [old, opening = ""] = [openings[stateOf(number).marks], openings[marks]];
  if (old || opening) {
    let first = number;
    while (!stateOf(first).opening && followsInParagraph(first) && !endsSentence(first - 1)) {
      first -= 1;
    }
    step.push([first, { opening }]);
  }
  return step;
}

/** The step that changes a word to its next case. */
function casingStep(number) {
  const { lower, title, upper, form } = wordAt(number);
  const cases = [...new Set([lower, title, upper, form].map((one) => capitalsOf(one, lower)))];
  const capitals = cases[(cases.indexOf(stateOf(number).capitals) + 1) % cases.length];
  return [[number, { capitals }]];
}

/** The step that makes a word what was typed, or null if that is more than its case and marks. */
function typingStep(number, typed) {
  const word = wordAt(number);
  const opening = Object.values(word.language.openings).find((one) => typed.startsWith(one)) ?? "";
  const letters = [...typed.slice(opening.length)];
  const form = letters.splice(0, word.state.capitals.length).join("");
  const capitals = capitalsOf(form, word.lower);
  const known = [word.state.marks, ...word.language.marks.map(([written]) => written)].join("");
  const isWord = capitals.length === word.state.capitals.length && formOf(word, capitals) === form;
  if (!isWord || !letters.every((mark) => known.includes(mark))) return null;
  const step = markingStep(number, letters.join(""));
  const isNew = opening !== stateOf(number).opening;
  return [...step, [number, isNew ? { capitals, opening } : { capitals }]];
}

/**
 * Corrects a word at one of its places among some letters. The list keeps its length, so that
 * other places stay right: a new mark joins the item of the letter beside it.
 */
function correct(letters, number, [at, openingEnd, formStart, formEnd, marksStart, marksEnd]) {
  const word = wordAt(number);
  const { opening, capitals, marks } = stateOf(number);
  const form = [...formOf(word, capitals)];
  const written = letters.slice(at + formStart, at + formEnd).join("");
  let start = at + formStart;
  // An entity stands for one letter, and stays an entity.
  written.match(/&#?\w+;|./gsu).forEach((letter, index) => {
    const { length } = [...letter];
    if (index < form.length && capitals[index] !== word.state.capitals[index]) {
      letters.fill("", start, start + length);
      letters[start] = length > 1 ? `&#${form[index].codePointAt(0)};` : form[index];
    }
    start += length;
  });
  if (opening !== word.state.opening) {
    letters.fill("", at, at + openingEnd);
    letters[at] = opening + letters[at];
  }
  if (marks !== word.state.marks) {
    letters.fill("", at + marksStart, at + marksEnd);
    letters[at + marksEnd - 1] += marks;
  }
}
