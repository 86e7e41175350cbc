// Runs the form in which a mark, a comment or a deduction is typed. It stays open until that is saved.

/**
 * What a form asks for. It has only the fields that are given here.
 * @typedef {object} Form
 * @property {string} title
 * @property {string} [hint]
 * @property {boolean} [asksName]
 * @property {string} [numberLabel]
 * @property {string} [textLabel]
 * @property {boolean} [offersComments]
 * @property {Value | null} value The value that the form starts from. If there is one, it can be removed.
 * @property {(typed: { name: string, number?: number, text: string }) => Change[]} changes It throws if what was typed will not do.
 * @property {Change[]} [removal]
 * @property {() => void} [afterwards]
 */

const MAX_OFFERED_COMMENTS = 6;
const formDialog = typed("#form", HTMLDialogElement);
const nameInput = typed("#form [name=name]", HTMLInputElement);
const numberInput = typed("#form [name=number]", HTMLInputElement);
const textInput = typed("#form [name=text]", HTMLTextAreaElement);
const reuse = one("#reuse");

/** @type {Form | undefined} */
let form;
/** @type {string[]} */
let earlierComments = [];

/** @param {Form} wanted */
function openForm(wanted) {
  form = wanted;
  one("#form-title").textContent = form.title;
  one("#form-hint").textContent = form.hint ?? "";
  one("#form-error").textContent = "";
  one("#name-field").hidden = !form.asksName;
  for (const [field, label] of [
    ["#number-field", form.numberLabel],
    ["#text-field", form.textLabel],
  ]) {
    one(`${field}`).hidden = !label;
    one(`${field} span`).textContent = label ?? "";
  }
  one("#form-remove").hidden = !form.value || !form.removal;
  nameInput.value = "";
  numberInput.value = String(form.value?.points ?? form.value?.days ?? "");
  textInput.value = form.value?.text ?? "";
  reuse.replaceChildren();
  formDialog.showModal();
  if (document.activeElement === numberInput) numberInput.select();
  if (!form.offersComments) return;
  work(async () => {
    earlierComments = JSON.parse(await ask("comments", null));
    offerComments();
  });
}

/** Lists the earlier comments that have every word typed so far. */
function offerComments() {
  if (!form?.offersComments) return;
  const words = wordsOf(textInput.value);
  const fitting = earlierComments.filter((text) =>
    words.every((word) => wordsOf(text).some((own) => own.startsWith(word))),
  );
  const buttons = fitting.slice(0, MAX_OFFERED_COMMENTS).map((textContent) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent, tabIndex: -1 });
    button.addEventListener("click", () => useComment(button));
    return button;
  });
  reuse.replaceChildren(...buttons);
}

/** @param {HTMLElement} chosen */
function useComment(chosen) {
  for (const button of all("button", reuse)) button.ariaCurrent = button === chosen ? "true" : null;
  textInput.value = chosen.textContent;
  textInput.focus();
}

/** Reads `7.5`, `7,5` and `+2`. It returns undefined for an empty field. */
function typedNumber() {
  const text = numberInput.value.trim().replace(",", ".").replace("−", "-");
  if (text === "") return undefined;
  if (!/^[+-]?(\d+\.?\d{0,2}|\.\d{1,2})$/.test(text))
    throw new Error("write a number such as 7.5, with at most two decimals");
  return Number(text);
}

/** @param {() => Change[]} changes */
function saveForm(changes) {
  const afterwards = form?.afterwards;
  return work(async () => {
    try {
      await send(changes());
    } catch (error) {
      waitingKeys.length = 0;
      one("#form-error").replaceChildren(...withCode(`Not saved: ${reasonOf(error)}.`));
      return;
    }
    formDialog.close();
    await refreshView();
    afterwards?.();
  });
}

function submitForm() {
  saveForm(
    () => form?.changes({ name: nameInput.value.trim(), number: typedNumber(), text: textInput.value.trim() }) ?? [],
  );
}

/**
 * Acts on a key that has a meaning in the form, and returns whether it was one.
 * @param {Key} key
 */
function pressFormKey({ key, shiftKey }) {
  const field = document.activeElement;
  const offered = all("button", reuse);
  const at = offered.findIndex((button) => button.ariaCurrent);
  if (key === "Enter" && !shiftKey && !(field instanceof HTMLButtonElement)) {
    // Enter leads on to the next field while that is still empty, and else saves.
    if (field === nameInput && numberInput.value === "") numberInput.focus();
    else if (field === numberInput && form?.textLabel && textInput.value === "") textInput.focus();
    else submitForm();
  } else if (field === textInput && key === "ArrowDown" && offered.length > 0) {
    useComment(offered[Math.min(at + 1, offered.length - 1)]);
  } else if (field === textInput && key === "ArrowUp" && at >= 0) {
    useComment(offered[Math.max(at - 1, 0)]);
  } else {
    return false;
  }
  return true;
}

/**
 * Types a key into the form, as the browser would have done if the page had not been busy.
 * @param {string} key
 */
function typeInForm(key) {
  const field = [nameInput, numberInput, textInput].find((input) => input === document.activeElement);
  if (key === "Escape") formDialog.close();
  if (!field) return;
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  if (key === "Backspace") field.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (key === "Tab" && field !== textInput) (field === nameInput ? numberInput : textInput).focus();
  else if ([...key].length === 1) field.setRangeText(key, start, end, "end");
  offerComments();
}

/** Whether closing the tab would lose something that was typed. */
const hasUnsavedText = () => formDialog.open && textInput.value !== (form?.value?.text ?? "");

textInput.addEventListener("input", offerComments);
one("#form-remove").addEventListener("click", () => saveForm(() => form?.removal ?? []));
formDialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (runningTasks === 0) submitForm();
});
