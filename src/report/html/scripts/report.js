// Handles navigation. The address holds the page's whole state, as in `#show=failed&q=lee&student=11`.
// `render` builds the page from the address, so links, reloading and Back all work in the same way.

const classView = one("#class");
const view = one("#view");
const article = one("article", view);
const classTitle = document.title;
const LINES_BUTTON = "[data-file], [data-passage]";
/** @type {Record<string, string>} */
const VIEW_KEYS = { n: "#next", p: "#previous", Escape: "#close" };

/** Where the views come from. `harness mark` replaces these functions with ones that ask its server. */
const views = {
  /** @type {(place: Place, entry: Entry | undefined) => Promise<Node | undefined>} */
  load: async (_place, entry) => entry?.template?.content.cloneNode(true),
  /** @type {() => Promise<void>} Brings the class up to date before it is shown. */
  updateClass: async () => {},
  /** @type {(task: () => Promise<void>) => Promise<void>} Runs a change of view. */
  run: (task) => task(),
  /** @type {() => void} Runs after each change of view. */
  onShown: () => {},
};

/** @type {(address: string) => Place} */
const parse = (address) => Object.fromEntries(new URLSearchParams(address.replace(/^#/, "")));
/** @type {(place: Place) => string} */
const spell = (place) =>
  `#${new URLSearchParams(Object.entries(place).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
/** @type {(place: Place) => Place} Returns the parts of the address that filter, sort and page the list. */
const listOf = ({ show, q, sort, page }) => ({ show, q, sort, page });
/** @type {(place: Place) => string} */
const viewOf = ({ student, beside }) => spell({ student, beside });
const here = () => parse(location.hash);
/** @type {(change: Place) => Place} Returns the address of the list after a change. A changed list starts at its first page. */
const relisted = (change) => ({ ...listOf(here()), page: "", ...change });

/** @type {Entry[]} */
let pairs = [];
/** @type {Map<string, Entry>} */
let entries = new Map();
/** @type {{ address?: string, everyone: Student[], chosen: Student[] }} The list, and the address that made it. */
let listed = { everyone: students, chosen: students };
/** @type {Entry | undefined} The student or pair on view, if any. */
let opened;
/** @type {string | null} The address of the link in the class view that was last followed. */
let departure = null;
let renderCount = 0;

function indexEntries() {
  pairs = all("#leads li a").map((link) => {
    const address = link.getAttribute("href") ?? "";
    const template = typed(`[data-pair="${address.slice(1)}"]`, HTMLTemplateElement);
    return { link, address, name: link.textContent, template };
  });
  entries = new Map([...students, ...pairs].map((entry) => [viewOf(parse(entry.address)), entry]));
  listed = { everyone: students, chosen: students };
}

function render() {
  return views.run(async () => {
    const [place, count] = [here(), ++renderCount];
    const entry = entries.get(viewOf(place));
    const content = await views.load(place, entry);
    if (!content) await views.updateClass();
    // The address may have changed again while the view was loading.
    if (count !== renderCount) return;

    const address = spell(listOf(place));
    if (address !== listed.address) listed = { address, ...list(place) };
    opened = entry;
    classView.hidden = Boolean(content);
    view.hidden = !content;
    one("#unknown").hidden = Boolean(content) || !place.student;
    document.title = opened ? `${opened.name}: ${classTitle}` : classTitle;
    if (content) openView(content, listOf(place));
    else article.replaceChildren();
    views.onShown();
  });
}

/** @param {Node} content */
function fillView(content) {
  article.replaceChildren(content);
  all(".source", article).forEach(numberLines);
}

/** Gives the focus to the pane that the arrow keys should scroll. */
function focusPane() {
  const [pane] = [...all(".members, .code", article), ...all(".pane", article)];
  pane?.focus({ preventScroll: true });
}

/**
 * @param {Node} content
 * @param {Place} choice
 */
function openView(content, choice) {
  fillView(content);
  const { previous, next, position } = neighbours();
  one("#position").textContent = position;
  one("#close").setAttribute("href", spell(choice));
  for (const [id, sibling] of Object.entries({ previous, next })) {
    if (sibling) one(`#${id}`).setAttribute("href", spell({ ...choice, ...parse(sibling.address) }));
    else one(`#${id}`).removeAttribute("href");
  }
  scrollTo(0, 0);
  focusPane();
  // Scroll the source to the first failure or matching passage.
  const [button] = all(".failure, .passages", article)
    .slice(0, 1)
    .flatMap((first) => all(LINES_BUTTON, first));
  if (button) revealLinesOf(button, article);
}

/**
 * Returns the listed entries on either side of the opened one. That one need not be listed itself,
 * as when it has been marked since the filter "Not yet marked" was chosen.
 */
function neighbours() {
  if (!opened) return { position: "" };
  /** @type {Entry[][]} */
  const [everyone, chosen] = pairs.includes(opened) ? [pairs, pairs] : [listed.everyone, listed.chosen];
  const [at, isChosen] = [everyone.indexOf(opened), new Set(chosen)];
  return {
    previous: everyone.slice(0, at).findLast((entry) => isChosen.has(entry)),
    next: everyone.slice(at + 1).find((entry) => isChosen.has(entry)),
    position: isChosen.has(opened)
      ? `${chosen.indexOf(opened) + 1} of ${chosen.length}`
      : `${chosen.length} others listed`,
  };
}

/** @param {Place} place */
function go(place) {
  history.pushState(null, "", spell(place));
  return render();
}

/**
 * Returns the link in the class view that has this address, or else the search box.
 * @param {string | null | undefined} address
 * @param {string} within
 */
function linkTo(address, within) {
  return all("a", one(within)).find((link) => link.getAttribute("href") === address) ?? search;
}

/** Returns to the class, at the link of the student or pair on view. */
async function closeView() {
  const address = opened?.address;
  const page = Math.floor(listed.chosen.findIndex((student) => student.address === address) / PAGE_ROWS) + 1;
  const within = pairs.some((pair) => pair.address === address) ? "#summary" : "#students";
  await go({ ...listOf(here()), page: page > 1 ? String(page) : "" });
  if (!address) return;
  const target = linkTo(address, within);
  target.scrollIntoView({ block: "center" });
  target.focus();
}

/** @param {HTMLElement} link */
async function follow(link) {
  const address = link.getAttribute("href") ?? "";
  const target = parse(address);
  if (classView.contains(link)) departure = link.closest("#summary") ? address : null;
  if (link.id === "close") {
    await closeView();
  } else if (target.student || target.failure) {
    await go({ ...listOf(here()), ...target });
  } else {
    await go(target.page ? { ...listOf(here()), ...target } : { sort: here().sort, ...target });
    one("#students").scrollIntoView();
    filter.focus();
  }
}

/**
 * Acts on one of the report's keys, and returns whether it was one.
 * @param {string} key
 */
function pressReportKey(key) {
  if (!view.hidden && key in VIEW_KEYS) one(VIEW_KEYS[key]).click();
  else if (view.hidden && key === "/") search.focus();
  else return false;
  return true;
}

document.addEventListener("click", (event) => {
  if (hasModifier(event) || event.shiftKey) return;
  // A click anywhere in a row opens it, unless it ends a selection of text.
  const row = getSelection()?.isCollapsed ? closest(event.target, "tbody tr") : null;
  const link = closest(event.target, "a[href^='#']") ?? row?.querySelector("a");
  const column = closest(event.target, "[data-sort]")?.dataset.sort;
  const button = closest(event.target, LINES_BUTTON);
  if (link) {
    event.preventDefault();
    follow(link);
  } else if (column) {
    go(relisted({ sort: here().sort === column ? `-${column}` : column }));
  } else if (button) {
    revealLinesOf(button, article);
    focusPane();
  }
});

document.addEventListener("keydown", (event) => {
  if (hasModifier(event) || closest(event.target, "#search, dialog")) return;
  if (pressReportKey(event.key)) event.preventDefault();
});

filter.addEventListener("change", () => go(relisted({ show: filter.value })));

search.addEventListener("input", () => {
  const place = relisted({ q: search.value });
  // Only the first letter adds to the history, so that Back undoes the whole search.
  if (here().q) history.replaceState(null, "", spell(place));
  else history.pushState(null, "", spell(place));
  render();
});

addEventListener("popstate", async () => {
  const wasOpen = opened;
  await render();
  // The browser restores the scrolling, but not the focus.
  if (!wasOpen || !view.hidden) return;
  const link = departure ? linkTo(departure, "#summary") : linkTo(wasOpen.address, "#students");
  link.focus({ preventScroll: true });
});

// For printing, show every page of the list and every student who needs attention.
addEventListener("beforeprint", () => {
  if (!view.hidden) return;
  const folded = all(".attention details:not([open])");
  for (const details of folded) details.toggleAttribute("open", true);
  fill(listed.chosen);
  const restore = () => {
    for (const details of folded) details.toggleAttribute("open", false);
    list(here());
  };
  addEventListener("afterprint", restore, { once: true });
});

indexEntries();
