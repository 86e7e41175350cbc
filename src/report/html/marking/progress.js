// Shows how much is left to do, and finds the next student to mark. Only the server knows either,
// since other markers and `harness grade` may be at work too.

let progressRequests = 0;

/** Fetches and shows the progress. It returns the ids of the students in the marker's share who wait. */
async function fetchProgress() {
  const request = ++progressRequests;
  /** @type {{ students: number, waiting: string[], needs_finishing: boolean }} */
  const progress = JSON.parse(await ask("progress", null));
  if (request === progressRequests) {
    const left = progress.waiting.length;
    one("#progress").textContent = left > 0 ? `${left} of ${progress.students} to go` : "Nobody is left to mark";
    one("#unfinished").hidden = !progress.needs_finishing;
  }
  return new Set(progress.waiting);
}

/** Brings the progress up to date without holding up any key. */
function showProgress() {
  fetchProgress().catch(() => {
    one("#progress").textContent = "";
  });
}

/** Opens the next student of the marker's share who waits for a mark, or else the class. */
function openUnmarked() {
  return work(async () => {
    const waiting = await fetchProgress();
    /** @type {(student: Student) => boolean} */
    const isWaiting = ({ address }) => waiting.has(parse(address).student ?? "");
    // A student may have joined the class since the list was loaded.
    if (students.filter(isWaiting).length < waiting.size) {
      isClassOld = true;
      await views.updateClass();
    }
    const at = listed.everyone.findIndex((student) => student.address === opened?.address);
    const candidates = [...listed.everyone.slice(at + 1), ...listed.everyone.slice(0, at + 1)].filter(isWaiting);
    const isListed = new Set(listed.chosen);
    const next = candidates.find((student) => isListed.has(student)) ?? candidates[0];
    if (next) {
      if (next !== opened) await go({ ...listOf(here()), ...parse(next.address) });
    } else if (!view.hidden) {
      await go(listOf(here()));
      scrollTo(0, 0);
    }
  });
}

addEventListener("focus", showProgress);
