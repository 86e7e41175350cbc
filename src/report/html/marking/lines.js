// Chooses the lines that a comment is about, by key or by mouse.

/** @type {{ start: number, end: number } | undefined} The positions, among all the view's lines, at which the choice starts and ends. */
let chosenRange;

/** @type {number | undefined} The position of the line that was last commented on, from which the next choice starts. */
let lastCommented;

const allLines = () => all(".code [data-number]", article);

function chosenElements() {
  if (!chosenRange) return [];
  const { start, end } = chosenRange;
  return allLines().slice(Math.min(start, end), Math.max(start, end) + 1);
}

function showChosenLines() {
  for (const line of all(".chosen", article)) line.classList.remove("chosen");
  for (const line of chosenElements()) line.classList.add("chosen");
}

function chooseNoLines() {
  chosenRange = undefined;
  showChosenLines();
}

/** Ends the choice once its comment is saved, and scrolls to that comment. */
function leaveCommentedLines() {
  lastCommented = chosenRange?.end;
  chosenElements().at(-1)?.nextElementSibling?.scrollIntoView({ block: "nearest" });
  chooseNoLines();
}

/**
 * @param {HTMLElement} line
 * @param {boolean} extend Whether to keep the start of the choice. A choice stays within one file.
 */
function chooseLine(line, extend) {
  const lines = allLines();
  const end = lines.indexOf(line);
  if (!extend || !chosenRange) chosenRange = { start: end, end };
  else if (lines[chosenRange.start].closest(".source") === line.closest(".source")) chosenRange.end = end;
  showChosenLines();
}

/**
 * Moves the choice by one line. If no chosen line is in sight, it chooses the failure's line, or else the first in sight.
 * @param {number} step
 * @param {boolean} extend
 */
function moveChoice(step, extend) {
  const lines = allLines();
  if (lines.length === 0) return;
  const pane = one(".code", article).getBoundingClientRect();
  // The file's name covers the top of the pane.
  const top = pane.top + one(".code h3", article).offsetHeight;
  /** @type {(line: HTMLElement) => boolean} */
  const isInSight = (line) =>
    line.getBoundingClientRect().bottom > top + 4 && line.getBoundingClientRect().top < pane.bottom;
  const last = lines[chosenRange?.end ?? lastCommented ?? -1];
  const failed = lines.find((line) => line.matches("mark") && isInSight(line));
  const line = last && isInSight(last) ? lines[lines.indexOf(last) + step] : (failed ?? lines.find(isInSight));
  if (!line) return;
  chooseLine(line, extend);
  line.scrollIntoView({ block: "nearest" });
}

/** @returns {Lines | undefined} */
function chosenLines() {
  const lines = chosenElements();
  if (lines.length === 0) return undefined;
  // The first line is what finds the comment's place after a resubmission, so it should not be blank.
  while (lines.length > 1 && lines[0].textContent.trim() === "") lines.shift();
  return {
    file: decodeURIComponent(closest(lines[0], ".source")?.dataset.name ?? ""),
    first: Number(lines[0].dataset.number),
    last: Number(lines[lines.length - 1].dataset.number),
    code: lines[0].textContent.trim(),
  };
}

/**
 * Scrolls to the start of the next file, or of the previous one.
 * @param {number} step
 */
function turnToFile(step) {
  const files = all(".source", article);
  if (files.length === 0) return;
  const top = one(".code", article).getBoundingClientRect().top;
  const at = files.findLastIndex((file) => file.getBoundingClientRect().top < top + 4);
  reveal(files[Math.max(0, Math.min(at + step, files.length - 1))], 0);
}
