// Shows source files. Each is stored as plain text, and gets an element for each line when it is opened.

const PASSAGE_COLOURS = 4;

/** @param {HTMLElement} source */
function numberLines(source) {
  /** @type {[first: number, last: number, passage: number | null][]} */
  const marks = JSON.parse(source.dataset.marks ?? "[]");
  for (const run of all("pre", source)) {
    const lines = run.textContent
      .split("\n")
      .slice(0, -1)
      .map((text, index) => {
        const number = Number(run.dataset.first) + index;
        const here = marks.filter(([first, last]) => first <= number && number <= last);
        const line = document.createElement(here.length > 0 ? "mark" : "span");
        line.textContent = `${text}\n`;
        line.dataset.number = String(number);
        const passages = here.flatMap(([, , passage]) => passage ?? []);
        if (passages.length > 0) {
          line.dataset.passages = passages.join(" ");
          line.className = `passage-${passages[0] % PASSAGE_COLOURS}`;
        }
        return line;
      });
    run.replaceChildren(...lines);
  }
  placeComments(source);
}

/**
 * Moves each comment to just below its lines. One whose lines are left out stays at the end of the file.
 * @param {HTMLElement} source
 */
function placeComments(source) {
  for (const comment of all(".given", source).reverse()) {
    const [first, last] = [comment.dataset.first, comment.dataset.last].map(Number);
    const lines = all("[data-number]", source).filter(
      ({ dataset }) => first <= Number(dataset.number) && Number(dataset.number) <= last,
    );
    for (const line of lines) line.classList.add("commented");
    lines.at(-1)?.after(comment);
  }
}

/**
 * Scrolls to a line or a file. Only its own pane moves, so that the failure beside it stays in sight.
 * @param {Element} target
 * @param {number} height How far down the pane the target is to be, from 0 to 1.
 */
function reveal(target, height = 1 / 3) {
  const pane = closest(target, ".pane");
  if (pane)
    pane.scrollTop +=
      target.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight * height;
}

/**
 * Scrolls to what a button points at: a file, a failure's line, or a matching passage in both submissions.
 * @param {HTMLElement} button
 * @param {HTMLElement} view
 */
function revealLinesOf(button, view) {
  const { file = "", line, passage } = button.dataset;
  let selector = `[data-file-key="${CSS.escape(file)}"]`;
  if (passage) selector = `[data-passages~="${passage}"]`;
  else if (line) selector += ` [data-number="${line}"]`;
  for (const pane of all(".code", view)) {
    const first = pane.querySelector(selector);
    if (first) reveal(first, first.matches(".source") ? 0 : undefined);
  }
}
