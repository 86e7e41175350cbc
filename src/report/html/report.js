"use strict";
const table = document.querySelector("table");
const search = document.getElementById("search");
const filter = document.getElementById("filter");
// Each student is a <tbody>: a row, and a template of the detail that a click unfolds.
const students = [...table.tBodies];

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = students.map((student) => fold(student.textContent));

function list() {
  const words = fold(search.value).split(/\s+/);
  students.forEach((student, index) => {
    const isFound = words.every((word) => searchable[index].includes(word));
    student.hidden = !(isFound && student.matches(filter.value));
  });
  const shown = students.filter((student) => !student.hidden).length;
  document.getElementById("count").textContent = `${shown} of ${students.length}`;
}

function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) =>
    a.dataset.value ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent);
  const cells = students.map((student) => student.rows[0].cells[heading.cellIndex]);
  cells.sort((a, b) => sign * compare(a, b));
  table.replaceChildren(table.tHead);
  for (const cell of cells) table.append(cell.closest("tbody"));
}

function unfold(student) {
  const open = student.querySelector(".detail");
  if (open) open.remove();
  else student.append(student.querySelector("template").content.cloneNode(true));
  student.querySelector("button").ariaExpanded = String(!open);
}

table.addEventListener("click", ({ target }) => {
  if (target.closest("thead th")) sortBy(target.closest("th"));
  else if (target.closest("tbody") && !target.closest(".detail")) unfold(target.closest("tbody"));
});

for (const button of document.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => {
    const { show, name } = button.dataset;
    if (![...filter.options].some((option) => option.value === show)) filter.add(new Option(name, show));
    filter.value = show;
    search.value = "";
    list();
    document.getElementById("students").scrollIntoView();
  });
}
search.addEventListener("input", list);
filter.addEventListener("change", list);
list();
