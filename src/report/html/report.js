// Handles navigation. The address holds the page's whole state, as in `#show=failed&q=lee&student=ada`.
// `render` builds the page from the address, so links, reloading and Back all work in the same way.

const classView = document.getElementById("class");
const view = document.getElementById("view");
const article = view.querySelector("article");
const classTitle = document.title;
const LINES_BUTTON = "[data-line], [data-passage]";
const SHORTCUTS = { n: "next", p: "previous", Escape: "close" };

const parse = (address) => Object.fromEntries(new URLSearchParams(address.replace(/^#/, "")));
const spell = (place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
/** Returns the parts of the address that filter, sort and page the list. */
const listOf = ({ show, q, sort, page }) => ({ show, q, sort, page });
const here = () => parse(location.hash);
/** Returns the address of the list after a change. A changed list starts at its first page. */
const relisted = (change) => ({ ...listOf(here()), page: "", ...change });

const pairs = [...document.querySelectorAll("#leads li a")].map((link) => {
  const address = link.hash.slice(1);
  return { link, address, name: link.textContent, template: document.querySelector(`[data-pair="${address}"]`) };
});
const viewOf = ({ student, beside }) => spell({ student, beside });
const entries = new Map([...students, ...pairs].map((entry) => [viewOf(parse(entry.address)), entry]));

/** The students now in the table, and the address that chose them. */
let listed = { address: null, students };
/** The student or pair on view, if any. */
let opened;
/** The link in the class view that was last followed. */
let departure;

function render() {
  const place = here();
  const address = spell(listOf(place));
  if (address !== listed.address) listed = { address, students: list(place) };
  opened = entries.get(viewOf(place));
  classView.hidden = Boolean(opened);
  view.hidden = !opened;
  document.getElementById("unknown").hidden = Boolean(opened) || !place.student;
  document.title = opened ? `${opened.name}: ${classTitle}` : classTitle;
  if (opened) openView(opened, listOf(place));
}

function openView(entry, choice) {
  article.replaceChildren(entry.template.content.cloneNode(true));
  article.querySelectorAll(".source").forEach(numberLines);

  const siblings = [listed.students, students, pairs].find((entries) => entries.includes(entry));
  const at = siblings.indexOf(entry);
  document.getElementById("position").textContent = `${at + 1} of ${siblings.length}`;
  document.getElementById("close").href = spell(choice);
  for (const [id, sibling] of [["previous", siblings[at - 1]], ["next", siblings[at + 1]]]) {
    const link = document.getElementById(id);
    if (sibling) link.href = spell({ ...choice, ...parse(sibling.address) });
    else link.removeAttribute("href");
  }

  scrollTo(0, 0);
  article.querySelector("h1").focus();
  // Scroll the source to the first failure or matching passage.
  const button = article.querySelector(".failure, .passages")?.querySelector(LINES_BUTTON);
  if (button) revealLinesOf(button, article);
}

function go(place) {
  history.pushState(null, "", spell(place));
  render();
}

/** Returns to the class, at the link of the student or pair on view. */
function closeView() {
  const { link } = opened;
  const page = pageOf(listed.students, opened);
  go({ ...listOf(here()), page: page > 1 && page });
  const target = link.isConnected ? link : search;
  target.scrollIntoView({ block: "center" });
  target.focus();
}

function follow(link) {
  const target = parse(link.hash);
  if (classView.contains(link)) departure = link;
  if (link.id === "close") {
    closeView();
  } else if (target.student) {
    go({ ...listOf(here()), ...target });
  } else {
    go(target.page ? { ...listOf(here()), ...target } : { sort: here().sort, ...target });
    document.getElementById("students").scrollIntoView();
    filter.focus();
  }
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  // A click anywhere in a row opens it, unless it ends a selection of text.
  const row = getSelection().isCollapsed ? target.closest("tbody tr") : null;
  const link = target.closest("a[href]") ?? row?.querySelector("a");
  const column = target.closest("[data-sort]")?.dataset.sort;
  if (link) {
    event.preventDefault();
    follow(link);
  } else if (column) {
    go(relisted({ sort: here().sort === column ? `-${column}` : column }));
  } else if (target.matches(LINES_BUTTON)) {
    revealLinesOf(target, article);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === search) return;
  if (opened && event.key in SHORTCUTS) {
    document.getElementById(SHORTCUTS[event.key]).click();
  } else if (!opened && event.key === "/") {
    event.preventDefault();
    search.focus();
  }
});

filter.addEventListener("change", () => go(relisted({ show: filter.value })));

search.addEventListener("input", () => {
  const place = relisted({ q: search.value });
  // Only the first letter adds to the history, so that Back undoes the whole search.
  if (here().q) history.replaceState(null, "", spell(place));
  else history.pushState(null, "", spell(place));
  render();
});

addEventListener("popstate", () => {
  const wasOpen = opened;
  render();
  // The browser restores the scrolling, but not the focus.
  if (wasOpen && !opened) (departure ?? wasOpen.link).focus({ preventScroll: true });
});

// For printing, show every page of the list and open every folded section.
addEventListener("beforeprint", () => {
  if (opened) return;
  const folded = document.querySelectorAll("details:not([open])");
  for (const details of folded) details.open = true;
  fill(listed.students);
  const restore = () => {
    for (const details of folded) details.open = false;
    list(here());
  };
  addEventListener("afterprint", restore, { once: true });
});

render();
