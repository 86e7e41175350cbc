// Searches, filters, sorts and pages the list of students.

/**
 * A student or a pair, either of which has a view.
 * @typedef {{ name: string, address: string, link: HTMLElement, template: HTMLTemplateElement | null }} Entry
 * @typedef {Entry & { row: HTMLElement, filters: string[], words?: { identity: string, results: string } }} Student
 */

/**
 * The fields of the page's address, such as `show`, `q`, `sort`, `page` and `student`.
 * @typedef {Record<string, string | undefined>} Place
 */

const search = typed("#search", HTMLInputElement);
const filter = typed("#filter", HTMLSelectElement);
const headings = all("thead th");
// More rows than this are slow to lay out, so the screen shows a page of them at a time.
const PAGE_ROWS = 200;

/**
 * Unicode does not split these into a plain letter and an accent, so a search needs this table.
 * @type {Record<string, string>}
 */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

let students = all("tbody tr").map(studentIn);

/**
 * @param {HTMLElement} row
 * @returns {Student}
 */
function studentIn(row) {
  const link = one("a", row);
  return {
    row,
    link,
    name: link.textContent,
    address: link.getAttribute("href") ?? "",
    template: row.querySelector("template"),
    filters: (row.dataset.filters ?? "").split(" "),
  };
}

/**
 * Returns the words of a text, without letter case, accents or punctuation.
 * @param {string} text
 * @returns {string[]}
 */
function wordsOf(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Returns a student's searchable words. They are made at the first search, so that the page opens sooner.
 * @param {Student} student
 */
function wordsIn(student) {
  if (!student.words) {
    const [name, id, , ...results] = all("th, td", student.row).map((cell) => cell.textContent);
    const [identity, rest] = [`${name} ${id}`, results.join(" ")].map((text) => ` ${wordsOf(text).join(" ")}`);
    student.words = { identity, results: rest };
  }
  return student.words;
}

/**
 * Returns the students whose name or id contains the query. If there are none, it searches their results.
 * @param {Student[]} everyone
 * @param {string} query
 */
function found(everyone, query) {
  const words = wordsOf(query);
  const named = everyone.filter((student) => words.every((word) => wordsIn(student).identity.includes(word)));
  if (named.length > 0) return named;
  return everyone.filter((student) => words.every((word) => wordsIn(student).results.includes(` ${word}`)));
}

/**
 * Sorts the class by the column that `sort` names. A leading minus sign reverses the order.
 * @param {string} sort
 */
function sorted(sort) {
  const sign = sort.startsWith("-") ? -1 : 1;
  const column = headings.findIndex((heading) => heading.dataset.sort === sort.replace(/^-/, ""));
  for (const other of headings) other.ariaSort = null;
  if (column < 0) return students;
  headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
  const collator = new Intl.Collator(undefined, { numeric: true });
  /** @type {(a: string, b: string) => number} */
  const compare = headings[column].dataset.sort === "score" ? (a, b) => Number(a) - Number(b) : collator.compare;
  const keyed = students.map((student) => {
    const cell = all("th, td", student.row)[column];
    return { student, key: cell.dataset.value ?? cell.textContent };
  });
  return keyed.sort((a, b) => sign * compare(a.key, b.key)).map(({ student }) => student);
}

/** @param {Student[]} chosen */
function fill(chosen) {
  const body = document.createElement("tbody");
  for (const { row } of chosen) body.append(row);
  one("tbody").replaceWith(body);
}

/**
 * @param {Student[]} chosen
 * @param {number} wanted The number of a page, counting from 1.
 */
function turnTo(chosen, wanted) {
  const count = Math.ceil(chosen.length / PAGE_ROWS);
  const page = Math.max(1, Math.min(wanted, count));
  fill(chosen.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS));
  const links = Array.from({ length: count }, (_, index) => {
    const link = Object.assign(document.createElement("a"), { textContent: index + 1 });
    if (index + 1 !== page) link.href = `#page=${index + 1}`;
    return link;
  });
  const pages = one("#pages");
  pages.replaceChildren("Page", ...links);
  pages.hidden = count < 2;
}

/**
 * Makes the controls and the table agree with the address.
 * @param {Place} place
 * @returns The whole class in the list's order, and those of them that are listed.
 */
function list({ show = "", q = "", sort = "", page = "" }) {
  filter.value = show;
  // The address may name a filter that only an earlier report had.
  if (filter.selectedIndex < 0) filter.value = "";
  if (search.value !== q) search.value = q;
  const wanted = filter.value;
  const everyone = sorted(sort);
  const chosen = found(everyone, q).filter(({ filters }) => wanted === "" || filters.includes(wanted));

  turnTo(chosen, Number.parseInt(page, 10) || 1);
  const terms = [wanted && filter.selectedOptions[0].text, q && `“${q}”`].filter(Boolean).join(", ");
  one("#count").textContent = `${chosen.length} of ${students.length}${terms && `: ${terms}`}`;
  return { everyone, chosen };
}
