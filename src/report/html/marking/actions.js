// Does what the keys and buttons ask for: marks, comments, and moving on.

/** @type {(encoded: string | undefined) => Change} Reads the change that a control carries. */
const slotIn = (encoded) => JSON.parse(decodeURIComponent(encoded ?? ""));
/** @type {(slot: Change) => NamedSubject} */
const namedSubject = ({ on }) => (typeof on === "string" ? {} : on);

const items = () => all(".item", article);
const currentItem = () => all(".item[aria-current]", article)[0];

/** @param {HTMLElement | undefined} chosen */
function chooseItem(chosen) {
  for (const item of items()) item.ariaCurrent = item === chosen ? "true" : null;
  chosen?.scrollIntoView({ block: "nearest" });
}

/** Goes to the student's next unmarked item, or else to the next student. */
function moveOn() {
  // An item that was passed over is not returned to, so that Enter can always leave a student.
  const next = items()
    .slice(items().indexOf(currentItem()) + 1)
    .find((item) => item.matches(".unmarked"));
  if (next) chooseItem(next);
  else if (article.querySelector("[data-has-question]")) askBeforeLeaving();
  else openUnmarked();
}

/** @param {HTMLElement} item */
function giveFullMarks(item) {
  const slot = slotIn(item.dataset.slot);
  save([{ ...slot, value: { points: slot.basis.out_of } }]);
}

/** @type {(button: HTMLElement) => string} */
const deductionName = (button) => namedSubject(slotIn(button.dataset.tick)).deduction?.name ?? "";

/**
 * Returns the change that ticks or unticks a deduction. Unticking the last one gives full marks.
 * @param {HTMLElement} item
 * @param {string} name
 * @param {boolean} isTicked
 * @returns {Change}
 */
function ticking(item, name, isTicked) {
  const deductions = all("[data-tick][aria-pressed=true]", item)
    .map(deductionName)
    .filter((own) => own !== name);
  if (isTicked) deductions.push(name);
  const slot = slotIn(item.dataset.slot);
  return { ...slot, value: deductions.length > 0 ? { deductions } : { points: slot.basis.out_of } };
}

/**
 * @param {HTMLElement} item
 * @param {HTMLElement | undefined} button
 */
function toggleDeduction(item, button) {
  if (button) save([ticking(item, deductionName(button), button.ariaPressed !== "true")]);
}

/** @param {HTMLElement} item */
function addDeduction(item) {
  const itemName = namedSubject(slotIn(item.dataset.slot)).rubric ?? "";
  openForm({
    title: `A new deduction from ${itemName}`,
    hint: "It is ticked for this student, and every marker can use it.",
    asksName: true,
    numberLabel: "Points to take off",
    value: null,
    changes: ({ name, number }) => {
      if (all("[data-tick]", item).map(deductionName).includes(name))
        throw new Error("there is already a deduction of this name");
      const value = { points: number === undefined ? undefined : Math.abs(number) };
      return [
        { student: null, on: { deduction: { item: itemName, name } }, value, basis: {}, replaces: [] },
        ticking(item, name, true),
      ];
    },
  });
}

const CREDIT_FORM = {
  numberLabel: "Points to give back, up to what the part’s cases lost",
  textLabel: "Comment, which students see. Do not give away a hidden case",
};

/**
 * Returns the words of the form for a subject.
 * @param {Change} slot
 * @param {Lines} [lines]
 * @returns {Omit<Form, "value" | "changes">}
 */
function formWords(slot, lines) {
  const { rubric, credit, deduction } = namedSubject(slot);
  const textLabel = "Reason, which the student sees";
  if (rubric)
    return {
      title: `Mark ${rubric}`,
      hint: "This takes the place of any deductions.",
      numberLabel: `Points, out of ${slot.basis.out_of}`,
    };
  if (credit)
    return { title: `Partial credit on ${credit}`, hint: "With no points, this is only a comment.", ...CREDIT_FORM };
  if (deduction)
    return {
      title: deduction.name,
      hint: "This changes the mark of everyone who has it.",
      numberLabel: "Points to take off",
    };
  if (slot.on === "adjust")
    return { title: "Adjust the score", numberLabel: "Points to add, or to take with a minus sign", textLabel };
  if (slot.on === "score")
    return {
      title: "Set the whole score",
      hint: "This replaces the cases, the rubric and any late penalty.",
      numberLabel: `Score, out of ${slot.basis.out_of}`,
      textLabel,
    };
  if (slot.on === "extension") return { title: "Give an extension", numberLabel: "Days by which the deadline moves" };
  if (slot.on === "days_late")
    return {
      title: "Say how late the work is",
      hint: "Any extension is then subtracted.",
      numberLabel: "Days late, or 0",
    };
  let place = "the whole";
  if (lines) place = lines.first === lines.last ? `line ${lines.first}` : `lines ${lines.first} to ${lines.last}`;
  return {
    title: `Comment on ${place}`,
    hint: lines?.file,
    textLabel: "The student sees this. Shift+Enter starts a new line",
    offersComments: true,
  };
}

/**
 * Opens the form for one mark.
 * @param {Change} slot
 * @param {Lines} [lines]
 */
function edit(slot, lines = slot.value?.lines) {
  const unit = slot.on === "extension" || slot.on === "days_late" ? "days" : "points";
  openForm({
    ...formWords(slot, lines),
    value: slot.value,
    changes: ({ number, text }) => [{ ...slot, value: { [unit]: number, text, lines } }],
    removal: [{ ...slot, value: null }],
    afterwards: lines && leaveCommentedLines,
  });
}

function confirmAll() {
  const slots = all("[data-outdated]", article).map((button) => slotIn(button.dataset.save));
  if (slots.length > 0) save(slots);
}

/** Loads the page with the names hidden, or shown again, at the same student and item. */
function switchNames() {
  const student = students.find((student) => student === opened)?.row.dataset.otherSlug;
  const { show, failure } = here();
  const folder = "hidesNames" in one("#bar").dataset ? "../" : "anonymous/";
  const item = currentItem() && String(items().indexOf(currentItem()));
  location.replace(folder + spell({ show, student, failure, item }));
}

function finish() {
  return work(async () => {
    showStatus("Writing the files…");
    try {
      const dialog = typed("#finished", HTMLDialogElement);
      dialog.replaceChildren(fragmentOf(await ask("finish", null)));
      dialog.showModal();
      clearFailure("finish");
    } catch (error) {
      showFailure("finish", `The files were not all written: ${reasonOf(error)}.`, finish);
    }
    showStatus("");
    showProgress();
  });
}
