// The list of students: which of them it holds, and in what order.

const table = document.querySelector("table");
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const headings = [...table.tHead.rows[0].cells];
// More rows than this are slow to lay out, so the screen shows them only when asked.
const FIRST_ROWS = 500;

// The letters that Unicode does not take apart into a plain one and an accent.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** The words of a text, without letter case, accents or punctuation. */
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
    address: link.hash.slice(1),
    template: row.querySelector("template"),
    filters: row.dataset.filters.split(" "),
    identity: wordsOf(`${name} ${id}`).join(" "),
    results: ` ${wordsOf(results.join(" ")).join(" ")}`,
  };
});

/** Any part of a name or id counts. Only if there is none does the start of a word in a result. */
function found(everyone, query) {
  const words = wordsOf(query);
  const named = everyone.filter(({ identity }) => words.every((word) => identity.includes(word)));
  if (named.length > 0) return named;
  return everyone.filter(({ results }) => words.every((word) => results.includes(` ${word}`)));
}

/** `sort` is a column's name, after a minus sign for the reverse order. */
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

/** Makes the controls and the table agree with the address, and returns the students listed. */
function list({ show = "", q = "", sort = "", all }) {
  filter.value = show;
  // A filter of an earlier report may be gone.
  if (filter.selectedIndex < 0) filter.value = "";
  if (search.value !== q) search.value = q;
  const chosen = filter.value;
  const isChosen = ({ filters }) => chosen === "" || filters.includes(chosen);
  const listed = sorted(found(students, q).filter(isChosen), sort);

  const body = document.createElement("tbody");
  listed.forEach(({ row }, index) => {
    row.classList.toggle("paper-only", !all && index >= FIRST_ROWS);
    body.append(row);
  });
  table.tBodies[0].replaceWith(body);
  document.getElementById("rest").hidden = Boolean(all) || listed.length <= FIRST_ROWS;
  const terms = [chosen && filter.selectedOptions[0].text, q && `“${q}”`].filter(Boolean).join(", ");
  document.getElementById("count").textContent = `${listed.length} of ${students.length}${terms && `: ${terms}`}`;
  return listed;
}

