// Searches the site's jobs in the browser. Their data, assets/jobs.js, is loaded when the form is first used.
// A job's text goes into the page as text, never as markup.
const RESULTS_AT_ONCE = 50;
/** So that half a word is not answered with "No job matches". */
const TYPING_PAUSE_MS = 200;
/** Letters that have no accent to take off. */
const PLAIN_LETTERS = { ß: "ss", ł: "l", ø: "o", đ: "d", æ: "ae", œ: "oe", ı: "i" };
/** Chinese, Japanese and Thai put no spaces between words. */
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u9fff]/;

const form = document.querySelector("form.search");
const count = document.querySelector("#count");
const newest = document.querySelector("#newest");
const found = document.querySelector("#found");
const results = found.querySelector("ol");
const moreButton = found.querySelector("button");
const countOfAll = count.textContent;

let loading;
let matches = [];
let typingTimer;

/** Without case, accents or punctuation, and with a space before each word. "C++" and "C#" keep their signs. */
function spacedWords(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßłøđæœı]/g, (letter) => PLAIN_LETTERS[letter]);
  return ` ${plain.replace(/[^\p{L}\p{M}\p{N}+#]+/gu, " ").trim()} `;
}

function jobOfRow([id, title, employer, places, tags, posted, keywords, otherPlaces]) {
  const inTitle = spacedWords(title);
  const where = spacedWords(`${places} ${otherPlaces} ${tags.join(" ")}`);
  const anywhere = inTitle + spacedWords(`${employer} ${keywords}`) + where;
  return { id, title, employer, places, tags, posted, inTitle, where, anywhere };
}

function loadJobs() {
  loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = "assets/jobs.js";
    script.onload = () => resolve(window.jobRows.map(jobOfRow));
    script.onerror = () => {
      loading = undefined;
      resolve(undefined);
    };
    document.head.append(script);
  });
  return loading;
}

/**
 * The ways in which a typed word may stand in `spacedWords`. It matches the words that start with it, unless it is as
 * short as "C" or "IT". "Nurses" and "nursing" also find "nurse", and "engineering" finds "engineer".
 */
function formsOf(word) {
  if (UNSPACED.test(word)) return [word];
  if (word.length <= 2) return [` ${word} `];
  if (word.length <= 4) return [` ${word}`];
  const singular = word.replace(/s$/, "");
  const worker = word.replace(/eering$/, "eer").replace(/(?<=.{4})ing$/, "e");
  return [` ${singular}`, ` ${worker}`];
}

function wordsIn(typed) {
  return spacedWords(typed).split(" ").filter(Boolean).map(formsOf);
}

/** Jobs with all the words in their title come first, and otherwise the newest. */
function matchesAmong(jobs, what, where) {
  const hasAll = (text, words) => words.every((forms) => forms.some((spelling) => text.includes(spelling)));
  const matching = jobs.filter((job) => hasAll(job.anywhere, what) && hasAll(job.where, where));
  return [
    ...matching.filter((job) => hasAll(job.inTitle, what)),
    ...matching.filter((job) => !hasAll(job.inTitle, what)),
  ];
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function itemOf({ id, title, employer, places, tags, posted }) {
  return element(
    "li",
    {},
    element("a", { href: `jobs/${id}.html`, dir: "auto" }, title),
    element("p", { className: "who" }, element("bdi", {}, employer), " ", element("bdi", {}, places)),
    element("p", { className: "tags" }, ...tags.map((tag) => element("span", {}, tag)), element("small", {}, posted)),
  );
}

/** Gives the first of the items that it added. */
function showMore() {
  const shown = results.children.length;
  const items = matches.slice(shown, shown + RESULTS_AT_ONCE).map(itemOf);
  results.append(...items);
  moreButton.hidden = results.children.length === matches.length;
  return items[0];
}

function countInWords(number) {
  if (number === 0) return "No job matches. Try fewer words, or a wider place.";
  return number === 1 ? "1 job matches" : `${number.toLocaleString("en")} jobs match`;
}

async function search() {
  const jobs = await loadJobs();
  const what = wordsIn(form.q.value);
  const where = wordsIn(form.place.value);
  const isSearching = what.length + where.length > 0;
  newest.hidden = isSearching && jobs !== undefined;
  found.hidden = !newest.hidden;
  if (!isSearching) {
    count.textContent = countOfAll;
  } else if (jobs) {
    matches = matchesAmong(jobs, what, where);
    count.textContent = countInWords(matches.length);
    results.replaceChildren();
    showMore();
  } else {
    count.textContent = "The search could not be loaded. Check your connection, and try again.";
  }
}

/** So that a search can be shared, and is still there after a visit to a job. */
function keepInAddress() {
  const filled = [...new FormData(form)].filter(([, value]) => value.trim());
  history.replaceState(null, "", filled.length > 0 ? `?${new URLSearchParams(filled)}` : location.pathname);
}

form.addEventListener("focusin", loadJobs);
form.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(search, TYPING_PAUSE_MS);
  keepInAddress();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  clearTimeout(typingTimer);
  await search();
  count.scrollIntoView({ block: "nearest" });
});
moreButton.addEventListener("click", () => showMore().querySelector("a").focus());

const asked = new URLSearchParams(location.search);
for (const name of ["q", "place"]) form[name].value ||= asked.get(name) ?? "";
if (form.q.value || form.place.value) search();
