// The corrected files. `places.py` describes each: a text, and the places of the words in it.

/** The content of one download. */
function correctedFile(file) {
  const given = [...file.text];
  const letters = [...given];
  for (const [number, ...place] of file.places) {
    if (corrections.has(number)) correct(letters, number, place);
  }
  if (!file.spans) return letters.join("");

  // In the input's own format the text is made of spans, and those that changed are written back.
  const whole = [...file.file];
  for (const [at, length, start, end, escapes] of file.spans) {
    const text = letters.slice(at, at + length).join("");
    if (text !== given.slice(at, at + length).join("")) {
      whole.fill("", start, end);
      whole[start] = escaped(text, file.escapes[escapes]);
    }
  }
  return encoded(whole.join(""), file);
}

/** A span as its format writes it. One letter, such as a comma in CSV, may call for quotes. */
function escaped(text, escapes) {
  const letters = [...text];
  const [before, , after] = letters.map((one) => escapes[one]).find(Boolean) ?? escapes[""];
  return before + letters.map((one) => escapes[one]?.[1] ?? one).join("") + after;
}

function encoded(text, { bytes, encoding }) {
  const result = [...bytes[""]];
  for (const letter of text) {
    if (!bytes[letter]) {
      throw new RangeError(`${encoding} cannot hold “${letter}”. Undo it, or download text.`);
    }
    result.push(...bytes[letter]);
  }
  return new Uint8Array(result);
}

/** Saves one kind of file, and gives the message for the reviewer. */
function download(kind) {
  const file = JSON.parse(byId("files").textContent)[kind];
  const content = correctedFile(file);
  const link = document.createElement("a");
  link.download = file.name;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const placed = new Set(file.places.map(([number]) => number));
  const lost = [...corrections.keys()].filter((number) => !placed.has(number));
  const words = lost.map((number) => `“${elements[number].textContent}”`).join(", ");
  return `Downloaded ${file.name}${words && `, in which you must correct ${words} by hand`}`;
}
