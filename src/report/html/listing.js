// Shows source files. Each is stored as plain text, and gets an element for each line when it is opened.

const PASSAGE_COLOURS = 4;

function numberLines(source) {
  const marks = JSON.parse(source.dataset.marks);
  for (const run of source.querySelectorAll("pre")) {
    const lines = run.textContent.split("\n").slice(0, -1).map((text, index) => {
      const number = Number(run.dataset.first) + index;
      const here = marks.filter(([first, last]) => first <= number && number <= last);
      const line = document.createElement(here.length > 0 ? "mark" : "span");
      line.textContent = `${text}\n`;
      line.dataset.number = number;
      const passages = here.map(([, , passage]) => passage).filter(Boolean);
      if (passages.length > 0) {
        line.dataset.passages = passages.join(" ");
        line.className = `passage-${passages[0] % PASSAGE_COLOURS}`;
      }
      return line;
    });
    run.replaceChildren(...lines);
  }
}

/** Scrolls to a line. Only its own pane moves, so that the failure beside it stays in sight. */
function reveal(line) {
  const pane = line.closest(".pane");
  pane.scrollTop += line.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
}

/** Scrolls to what a button points at: a failure's line, or a matching passage in both submissions. */
function revealLinesOf(button, view) {
  const { file, line, passage } = button.dataset;
  const selector = passage
    ? `[data-passages~="${passage}"]`
    : `[data-key="${CSS.escape(file)}"] [data-number="${line}"]`;
  for (const pane of view.querySelectorAll(".code")) {
    const first = pane.querySelector(selector);
    if (first) reveal(first);
  }
}

