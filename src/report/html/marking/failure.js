// Marks a common failure for the students who are ticked in its view.

const MAX_NAMED_STUDENTS = 5;

const members = () => all(".member", article);
const currentMember = () => all(".member[aria-current]", article)[0];
/** @type {(member: HTMLElement) => HTMLInputElement} */
const boxOf = (member) => typed("input", HTMLInputElement, member);
/** @type {(member: HTMLElement) => Change} */
const creditOf = (member) => slotIn(boxOf(member).dataset.slot);

/** @param {HTMLElement | undefined} chosen */
function markCurrentMember(chosen) {
  for (const member of members()) member.ariaCurrent = member === chosen ? "true" : null;
}

/** @param {number} step */
function moveToMember(step) {
  const member = members()[members().indexOf(currentMember()) + step];
  if (!member) return;
  markCurrentMember(member);
  member.scrollIntoView({ block: "nearest" });
}

function tickThoseWithoutCredit() {
  for (const member of members()) boxOf(member).checked = !member.querySelector(".given");
}

/**
 * Returns a sentence that names some students, or nothing if there are none.
 * @param {string} lead
 * @param {HTMLElement[]} those
 */
function naming(lead, those) {
  if (those.length === 0) return "";
  const names = those.slice(0, MAX_NAMED_STUDENTS).map((member) => one("label", member).textContent.trim());
  if (those.length > names.length) names.push(`${those.length - names.length} more`);
  return `${lead}: ${names.join("; ")}. `;
}

function markTicked() {
  const ticked = members().filter((member) => boxOf(member).checked);
  if (ticked.length === 0) return showStatus("Nobody is ticked", true);
  const slots = ticked.map(creditOf);
  const isSameForAll = new Set(slots.map((slot) => JSON.stringify(slot.value))).size === 1;
  const withCredit = ticked.filter((member) => creditOf(member).value);
  const unticked = members().filter((member) => !boxOf(member).checked);
  openForm({
    title: `Mark this failure for ${slots.length} ${slots.length === 1 ? "student" : "students"}`,
    hint: `${naming("This replaces the credit of", withCredit)}${naming("Left as they are", unticked)}If you give no points, each keeps what they have.`,
    ...CREDIT_FORM,
    value: isSameForAll ? slots[0].value : null,
    // A comment that the form did not show is kept, unless a new one is typed.
    changes: ({ number, text }) =>
      slots.map((slot) => ({
        ...slot,
        value: { points: number ?? slot.value?.points, text: text || isSameForAll ? text : slot.value?.text },
      })),
    removal: slots.map((slot) => ({ ...slot, value: null })),
  });
}
