// Searches, filters, sorts and pages the list of students.

const table = document.querySelector("table");
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const headings = [...table.tHead.rows[0].cells];
// More rows than this are slow to lay out, so the screen shows a page of them at a time.
const PAGE_ROWS = 500;

// Unicode does not split these into a plain letter and an accent, so a search needs this table.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Returns the words of a text, without letter case, accents or punctuation. */
function wordsOf(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter).match(/[\p{L}\p{N}]+/gu) ?? [];
}

const students = [...table.tBodies[0].rows].map((row) => {
  const link = row.querySelector("a");
  const [name, id, , ...results] = [...row.cells].map((cell) => cell.textContent);
  return {
    row,
    link,
    name,
    address: link.getAttribute("href"),
    template: row.querySelector("template"),
    filters: row.dataset.filters.split(" "),
    text: { identity: `${name} ${id}`, results: results.join(" ") },
  };
});

/** Returns a student's searchable words. They are made at the first search, so that the page opens sooner. */
function wordsIn(student, field) {
  student.words ??= {};
  return (student.words[field] ??= ` ${wordsOf(student.text[field]).join(" ")}`);
}

/** Returns the students whose name or id contains the query. If there are none, it searches their results. */
function found(everyone, query) {
  const words = wordsOf(query);
  const named = everyone.filter((student) => words.every((word) => wordsIn(student, "identity").includes(word)));
  if (named.length > 0) return named;
  return everyone.filter((student) => words.every((word) => wordsIn(student, "results").includes(` ${word}`)));
}

/** Sorts the students by the column that `sort` names. A leading minus sign reverses the order. */
function sorted(everyone, sort) {
  const sign = sort.startsWith("-") ? -1 : 1;
  const heading = headings.find((heading) => heading.dataset.sort === sort.replace(/^-/, ""));
  for (const other of headings) other.ariaSort = null;
  if (!heading) return everyone;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = heading.dataset.sort === "score" ? (a, b) => a - b : collator.compare;
  const keyed = everyone.map((student) => {
    const cell = student.row.cells[heading.cellIndex];
    return { student, key: cell.dataset.value ?? cell.textContent };
  });
  return keyed.sort((a, b) => sign * compare(a.key, b.key)).map(({ student }) => student);
}

function fill(listed) {
  const body = document.createElement("tbody");
  for (const { row } of listed) body.append(row);
  table.tBodies[0].replaceWith(body);
}

/** Returns the number of the page that a student is on, counting from 1. */
const pageOf = (listed, student) => Math.floor(listed.indexOf(student) / PAGE_ROWS) + 1;

function turnTo(listed, wanted) {
  const count = Math.ceil(listed.length / PAGE_ROWS);
  const page = Math.max(1, Math.min(wanted, count));
  fill(listed.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS));
  const links = Array.from({ length: count }, (_, index) => {
    const link = Object.assign(document.createElement("a"), { textContent: index + 1 });
    if (index + 1 !== page) link.href = `#page=${index + 1}`;
    return link;
  });
  const pages = document.getElementById("pages");
  pages.replaceChildren("Page", ...links);
  pages.hidden = count < 2;
}

/** Makes the controls and the table agree with the address, and returns the students listed. */
function list({ show = "", q = "", sort = "", page }) {
  filter.value = show;
  // The address may name a filter that only an earlier report had.
  if (filter.selectedIndex < 0) filter.value = "";
  if (search.value !== q) search.value = q;
  const chosen = filter.value;
  const isChosen = ({ filters }) => chosen === "" || filters.includes(chosen);
  const listed = sorted(found(students, q).filter(isChosen), sort);

  turnTo(listed, Number.parseInt(page) || 1);
  const terms = [chosen && filter.selectedOptions[0].text, q && `“${q}”`].filter(Boolean).join(", ");
  document.getElementById("count").textContent = `${listed.length} of ${students.length}${terms && `: ${terms}`}`;
  return listed;
}

