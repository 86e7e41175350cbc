// Talks with the server. The page never guesses what a change will do: it saves, and then shows the
// view that the server makes from what is on the disk.

/**
 * The value of a mark, and a change to one. `src/score/by_hand.rs` explains the fields.
 * @typedef {{ file: string, first: number, last: number, code: string }} Lines
 * @typedef {{ points?: number, days?: number, deductions?: string[], text?: string, lines?: Lines }} Value
 * @typedef {{ rubric?: string, credit?: string, comment?: string, deduction?: { item: string, name: string } }} NamedSubject
 * @typedef {"adjust" | "score" | "extension" | "days_late" | NamedSubject} Subject
 * @typedef {{ student: string | null, on: Subject, value: Value | null, basis: { out_of?: number }, replaces: string[] }} Change
 */

/** A browser finishes a request of up to 64 KiB even if its tab is closed. */
const MAX_KEPT_ALIVE_BYTES = 60_000;
const SAVE_TOPIC = "save ";
const failures = one("#failures");

/** Whether the class view may be out of date, because a view has been opened since it was loaded. */
let isClassOld = false;
let runningTasks = 0;

/**
 * Returns the server's reply, or throws an error that says why there is none.
 * @param {string} route
 * @param {unknown} [question] This is sent as JSON. Without it, the request is a GET.
 */
async function ask(route, question) {
  const body = question === undefined ? null : new Blob([JSON.stringify(question)]);
  const keepalive = route === "save" && body !== null && body.size < MAX_KEPT_ALIVE_BYTES;
  let reply;
  let text;
  try {
    // Under the page's own policy of no referrer, a browser may withhold the Origin that the server checks.
    reply = await fetch(`./${route}`, {
      method: body ? "POST" : "GET",
      body,
      keepalive,
      referrerPolicy: "strict-origin",
    });
    text = await reply.text();
  } catch {
    throw new Error("`harness mark` is not running; start it again, and open its new address");
  }
  if (!reply.ok) throw new Error(text);
  return text;
}

/** @param {string} html */
function fragmentOf(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/**
 * Returns a message as nodes, with whatever is between backticks as code.
 * @param {string} words
 */
function withCode(words) {
  const pieces = words.split(/`([^`]*)`/);
  return pieces.map((textContent, at) =>
    Object.assign(document.createElement(at % 2 ? "code" : "span"), { textContent }),
  );
}

/** @type {(error: unknown) => string} */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Runs a task that waits for the server. Keys that are pressed meanwhile are played once it ends.
 * @param {() => Promise<void>} task
 */
async function work(task) {
  document.body.ariaBusy = "true";
  runningTasks += 1;
  try {
    await task();
    clearFailure("view");
  } catch (error) {
    showFailure("view", `The page could not be brought up to date: ${reasonOf(error)}.`, render);
  } finally {
    runningTasks -= 1;
    document.body.ariaBusy = String(runningTasks > 0);
    playWaitingKeys();
  }
}

/**
 * Shows a failure until it is dismissed, or until another attempt at the same `topic` succeeds.
 * @param {string} topic
 * @param {string} words
 * @param {() => unknown} retry
 */
function showFailure(topic, words, retry) {
  // The keys that are waiting were pressed in the belief that all was well.
  waitingKeys.length = 0;
  clearFailure(topic);
  const item = document.createElement("li");
  item.dataset.topic = topic;
  /** @type {(textContent: string, onclick: () => unknown) => HTMLElement} */
  const button = (textContent, onclick) =>
    Object.assign(document.createElement("button"), { className: "button", textContent, onclick });
  item.append(
    ...withCode(words),
    button("Try again", retry),
    button("Dismiss", () => item.remove()),
  );
  failures.append(item);
}

/** Whether a mark has been given that is not on the disk: its save is waiting, is under way, or failed. */
const hasUnsavedMark = () =>
  waitingKeys.length > 0 ||
  one("#saved").textContent === "Saving…" ||
  all("li", failures).some((item) => item.dataset.topic?.startsWith(SAVE_TOPIC));

/** @param {string} topic */
function clearFailure(topic) {
  for (const item of all("li", failures)) if (item.dataset.topic === topic) item.remove();
}

/**
 * @param {string} words
 * @param {boolean} hasFailed
 */
function showStatus(words, hasFailed = false) {
  Object.assign(one("#saved"), { textContent: words, className: hasFailed ? "failed" : "" });
}

/**
 * Sends changes. It returns once they are on the disk, and throws if they are not.
 * @param {Change[]} changes
 */
async function send(changes) {
  showStatus("Saving…");
  try {
    await ask("save", changes);
  } catch (error) {
    showStatus("Not saved", true);
    throw error;
  }
  showStatus("Saved");
}

/**
 * Saves changes and shows the result. If that fails, the page says so until it is tried again.
 * @param {Change[]} changes
 * @param {() => void} [then] This runs once the result is shown.
 * @param {string} who
 * @returns {Promise<void>}
 */
function save(changes, then, who = opened?.name ?? "these students") {
  const topic = SAVE_TOPIC + JSON.stringify(changes.map(({ student, on }) => [student, on]));
  return work(async () => {
    try {
      await send(changes);
    } catch (error) {
      return showFailure(topic, `Not saved, for ${who}: ${reasonOf(error)}.`, () => save(changes, undefined, who));
    }
    clearFailure(topic);
    await refreshView();
    then?.();
  });
}

/**
 * Fetches a student's row, and puts it in place of the old one. It returns their view.
 * @param {Student} student
 */
async function fetchStudent(student) {
  const row = one("tr", fragmentOf(await ask("student", parse(student.address).student)));
  const template = typed("template", HTMLTemplateElement, row);
  template.remove();
  student.row.replaceWith(row);
  Object.assign(student, studentIn(row), { words: undefined });
  return document.importNode(template.content, true);
}

/** Shows the open view again as it now is, at the same place and with the same lines and item chosen. */
async function refreshView() {
  const [place, count] = [here(), renderCount];
  if (view.hidden) {
    isClassOld = true;
    return render();
  }
  const content = await views.load(place, opened);
  if (!content || count !== renderCount) return;
  const scrolled = () => all(".pane, #rubric", article);
  const boxes = () => [...article.querySelectorAll("input")];
  const [tops, ticks] = [scrolled().map((pane) => pane.scrollTop), boxes().map((box) => box.checked)];
  const item = items().indexOf(currentItem());
  const member = members().indexOf(currentMember());
  fillView(content);
  markCurrentMember(members()[member]);
  for (const [at, pane] of scrolled().entries()) pane.scrollTop = tops[at] ?? 0;
  for (const [at, box] of boxes().entries()) box.checked = ticks[at] ?? false;
  chooseItem(items()[item]);
  showChosenLines();
  showProgress();
  focusPane();
}

const loadTemplate = views.load;
views.run = work;

views.load = async (place, entry) => {
  const student = students.find((student) => student === entry);
  if (!student && !place.failure) return loadTemplate(place, entry);
  isClassOld = true;
  if (student) return fetchStudent(student);
  return fragmentOf(await ask("failure", [place.failure, Number.parseInt(place.from ?? "", 10) || 0]));
};

views.updateClass = async () => {
  if (!isClassOld) return;
  const page = new DOMParser().parseFromString(await ask(""), "text/html");
  isClassOld = false;
  one("#summary").replaceWith(one("#summary", page));
  filter.replaceChildren(...one("#filter", page).children);
  for (const old of all("[data-pair]")) old.remove();
  document.body.append(...all("[data-pair]", page));
  students = all("tbody tr", page).map(studentIn);
  indexEntries();
};
