// Turns keys and clicks into actions. A key that is pressed while the page waits for the server is
// played afterwards, so that a quick marker's keys are neither lost nor given to the wrong student.

/** @typedef {{ key: string, shiftKey: boolean }} Key */

/** @type {Key[]} */
const waitingKeys = [];
/** Whether the page has placed the focus, as on the link of the student just left. Enter then does not follow it. */
let isFocusAutomatic = false;
/** These keys may be held down. Holding any other would mark or skip students unseen. */
const REPEATING_KEYS = ["j", "k", "J", "K"];

/** @type {Record<string, () => unknown>} */
const PAGE_KEYS = {
  Enter: moveOn,
  h: switchNames,
  F: finish,
  "?": () => typed("#keys", HTMLDialogElement).showModal(),
};

/** @type {Record<string, () => unknown>} */
const FAILURE_KEYS = {
  g: markTicked,
  j: () => moveToMember(1),
  k: () => moveToMember(-1),
  t: () => boxOf(currentMember()).click(),
  T: tickThoseWithoutCredit,
};

/** @type {Record<string, () => unknown>} */
const STUDENT_KEYS = {
  j: () => moveChoice(1, false),
  k: () => moveChoice(-1, false),
  J: () => moveChoice(1, true),
  K: () => moveChoice(-1, true),
  "]": () => turnToFile(1),
  "[": () => turnToFile(-1),
  c: () => editByKey("c", chosenLines()),
  o: () => editByKey("c"),
  a: () => editByKey("a"),
  e: () => editByKey("e"),
  l: () => editByKey("l"),
  s: () => editByKey("s"),
  y: confirmAll,
  x: settleClash,
  g: () => offerControls("Mark for all the failure in", all(".credit a", article), (link) => link.dataset.part),
  G: giveOwnCredit,
  E: editGivenMark,
  O: openFile,
};

/** @type {Record<string, (item: HTMLElement) => unknown>} */
const ITEM_KEYS = {
  f: giveFullMarks,
  m: (item) => edit(slotIn(item.dataset.slot)),
  d: addDeduction,
  D: changeCost,
  i: (item) => chooseItem(items()[(items().indexOf(item) + 1) % items().length]),
};

/**
 * Opens the form of the button that has this key, if the view has that button.
 * @param {string} key
 * @param {Lines} [lines]
 */
function editByKey(key, lines) {
  const [button] = all(`#rubric .others [data-key=${key}]`, article);
  if (button) edit(slotIn(button.dataset.slot), lines);
}

/**
 * Acts on one of the marking keys, and returns whether it was one.
 * @param {string} key
 */
function pressMarkingKey(key) {
  const item = currentItem();
  if (key in PAGE_KEYS) PAGE_KEYS[key]();
  else if (key in FAILURE_KEYS && currentMember()) FAILURE_KEYS[key]();
  else if (key in STUDENT_KEYS && article.querySelector("#rubric")) STUDENT_KEYS[key]();
  else if (key in ITEM_KEYS && item) ITEM_KEYS[key](item);
  else if (/^[1-9]$/.test(key) && item) toggleDeduction(item, all("[data-tick]", item)[Number(key) - 1]);
  else if (key === "Escape" && chosenRange) chooseNoLines();
  else return false;
  return true;
}

function playWaitingKeys() {
  while (runningTasks === 0) {
    const key = waitingKeys.shift();
    if (!key) return;
    if (formDialog.open) {
      if (!pressFormKey(key)) typeInForm(key.key);
    } else if (offerDialog.open) {
      pressOfferKey(key.key);
    } else if (!document.querySelector("dialog[open]") && !pressMarkingKey(key.key)) {
      pressReportKey(key.key);
    }
  }
}

/**
 * Acts on a key, or keeps it for later. It returns false if the key is left to the browser or the report.
 * @param {KeyboardEvent} event
 */
function takeKey(event) {
  const { key, shiftKey, target } = event;
  if (key === "Tab") isFocusAutomatic = false;
  // AltGr arrives as Ctrl with Alt on Windows, and types characters such as `{`.
  const isShortcut = hasModifier(event) && !event.getModifierState("AltGraph");
  if (isShortcut || event.isComposing || /^F\d+$/.test(key) || closest(target, "#search, #filter")) return false;
  if (runningTasks > 0) {
    if (!event.repeat) waitingKeys.push({ key, shiftKey });
    return true;
  }
  if (formDialog.open) return pressFormKey(event);
  if (offerDialog.open) return pressOfferKey(key);
  const isOnControl = closest(target, isFocusAutomatic ? "button, summary" : "a, button, summary");
  if (closest(target, "dialog") || (key === "Enter" && isOnControl)) return false;
  if (event.repeat && !REPEATING_KEYS.includes(key)) return key === "Enter";
  return pressMarkingKey(key);
}

/**
 * Acts on a click on a control or on a line's number.
 * @param {MouseEvent} event
 */
function takeClick(event) {
  const item = closest(event.target, ".item");
  const button = closest(event.target, "button");
  const line = closest(event.target, "#rubric ~ .panes [data-number]");
  if (item) chooseItem(item);
  if (line && event.offsetX < Number.parseFloat(getComputedStyle(line, "::before").width)) {
    chooseLine(line, event.shiftKey);
    getSelection()?.removeAllRanges();
  }
  if (!button) return;
  const { key, tick, save: toSave, edit: toEdit, remove, close } = button.dataset;
  if (close !== undefined) button.closest("dialog")?.close();
  if (!(key || tick || toSave || toEdit || remove)) return;
  // The focus leaves the button, or else Enter would press it again.
  button.blur();
  focusPane();
  if (key === "Enter") openUnmarked();
  else if (key) pressMarkingKey(key);
  else if (tick && item) toggleDeduction(item, button);
  else if (toSave) save([slotIn(toSave)]);
  else if (toEdit) edit(slotIn(toEdit));
  else save([{ ...slotIn(remove), value: null }]);
}

// This listener runs before the report's, and hides from it the keys that it takes.
addEventListener(
  "keydown",
  (event) => {
    if (!takeKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// While the page waits, its controls carry changes that are about to be out of date.
document.addEventListener("click", (event) => runningTasks === 0 && takeClick(event));

addEventListener("beforeunload", (event) => {
  if (hasUnsavedText() || hasUnsavedMark()) event.preventDefault();
});

views.onShown = () => {
  [chosenRange, lastCommented, isFocusAutomatic] = [undefined, undefined, true];
  markCurrentMember(members()[0]);
  chooseItem(items()[Number(here().item)] ?? items().find((item) => item.matches(".unmarked")) ?? items()[0]);
  for (const line of all(".member .code", article).flatMap((pane) => all("mark", pane).slice(0, 1))) reveal(line);
  showProgress();
};
