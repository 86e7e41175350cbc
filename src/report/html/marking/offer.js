// Offers a few choices in a dialog, each with a key. Any other key does nothing there.

/** @typedef {{ key?: string, label: string, act: () => unknown }} Choice */

const offerDialog = typed("#offer", HTMLDialogElement);

/**
 * @param {string} title
 * @param {Choice[]} choices
 * @param {Node[]} notes
 */
function offer(title, choices, notes = []) {
  const buttons = choices.map(({ key, label, act }) => {
    const button = Object.assign(document.createElement("button"), { className: "button", textContent: ` ${label}` });
    if (key) button.prepend(Object.assign(document.createElement("kbd"), { textContent: key }));
    button.addEventListener("click", () => {
      offerDialog.close();
      act();
    });
    return button;
  });
  one("#offer-title").textContent = title;
  one("#offer-notes").replaceChildren(...notes);
  one("#offer-choices").replaceChildren(...buttons);
  offerDialog.showModal();
}

/**
 * Takes the choice that has this key, and returns whether there is one.
 * @param {string} key
 */
function pressOfferKey(key) {
  const label = all("#offer-choices kbd").find((label) => label.textContent === key);
  label?.click();
  return Boolean(label);
}

/**
 * Lets the marker press one of the view's controls by its number. If there is only one, it is pressed at once.
 * @param {string} title
 * @param {HTMLElement[]} controls
 * @param {(control: HTMLElement) => string | undefined} labelOf
 */
function offerControls(title, controls, labelOf) {
  if (controls.length < 2) return controls[0]?.click();
  const choices = controls.map((control, at) => ({
    key: at < 9 ? String(at + 1) : undefined,
    label: labelOf(control) ?? "",
    act: () => control.click(),
  }));
  offer(title, choices);
}

/** @type {(control: HTMLElement) => string | undefined} Returns the words of the mark that a control is beside. */
const wordsBeside = (control) => control.closest("p")?.querySelector(".words")?.textContent;

function settleClash() {
  const clash = all(".unsettled:has(p + p)", article)[0];
  if (!clash) return;
  /** @type {(control: HTMLElement) => string} */
  const labelOf = (control) =>
    `${wordsBeside(control)}, by ${control.closest("p")?.querySelector(":scope > small")?.textContent}`;
  offerControls(one("p", clash).textContent, all("[data-save]", clash), labelOf);
}

function editGivenMark() {
  offerControls("Edit or remove", all(".given [data-edit]", article), wordsBeside);
}

/** @param {HTMLElement} item */
function changeCost(item) {
  const controls = all(".deduction [data-edit]", item);
  offerControls(
    "Change the cost of",
    controls,
    (control) => namedSubject(slotIn(control.dataset.edit)).deduction?.name,
  );
}

function giveOwnCredit() {
  const controls = all(".credit [data-edit]", article);
  offerControls("Give partial credit on", controls, (control) => namedSubject(slotIn(control.dataset.edit)).credit);
}

function openFile() {
  offerControls("Open", all(".source h3 a", article), (link) => link.parentElement?.firstChild?.textContent ?? "");
}

/** Stops at a student who would be left with no score. The keys that were meant for the next student are dropped. */
function askBeforeLeaving() {
  waitingKeys.length = 0;
  const notes = all(".results > .remark.warn", article);
  const named = notes.flatMap((note) => all("code", note)).map((code) => code.textContent);
  const labels = { x: "Choose a mark", l: "Give the days late", y: "Confirm all marks", s: "Set the whole score" };
  const choices = Object.entries(labels)
    .filter(([key]) => key === "s" || named.includes(key))
    .map(([key, label]) => ({ key, label, act: STUDENT_KEYS[key] }));
  offer(
    `${opened?.name} still has no score`,
    [...choices, { key: "n", label: "Leave this for later, and go on", act: openUnmarked }],
    notes.map((note) => note.cloneNode(true)),
  );
}
