// Finds the sections that hold every word of a query. Those that teach it come first.
const MOST_RESULTS = 30;
const MOST_WORDS = 12;
const CONTEXT = 110; // letters on each side of a match

/** Without accents and capitals, and in British spelling, but of the same length. */
const plain = (text) =>
  text
    .replace(/[^ -~]/g, (letter) => (letter === "’" ? "'" : letter.normalize("NFD")[0].toLowerCase()[0]))
    .toLowerCase()
    .replace(/iz(?=e|ing|ation)/g, "is")
    .replace(/[–_]/g, "-");

/** Without its ending, so that "outliers" finds "outlier", and "standardise" finds "standardising". */
function stemOf(word) {
  const singular = word.length > 4 ? word.replace(/(?<!s)s$/, "") : word;
  return singular.replace(/(?<=[a-z]{4}is)(e|ed|ing|ation)$/, "");
}

/** Matches at the start of a word, with or without hyphens: "knn" finds "k-NN", and ".632" finds "0.632". */
function matcher(words) {
  const spelt = (part) => [...part.replace(/our/g, "or")].map((letter) => letter.replace(/\W/, "\\$&")).join("-?");
  const parts = words.flatMap((word) => word.split("-")).filter(Boolean);
  const pattern = parts.map((part) => spelt(stemOf(part)).replace(/o-\?r/g, "ou?-?r")).join("(?:e|ed|ing|ation)?s?[- ]?");
  return new RegExp((/^\w/.test(pattern) ? "(?<![a-z0-9])" : "") + pattern, "g");
}

/** One form for "F-scores" and "f score", to compare a query with a term of the glossary. */
const bare = (words) => words.join(" ").split(/[- ]/).map(stemOf).join("").replace(/our/g, "or");

const count = (pattern, text) => text.match(pattern)?.length ?? 0;

function score({ address, page, terms, folded }, { words, patterns, phrase }) {
  if (!patterns.every((word) => Object.values(folded).some((text) => count(word, text)))) return 0;
  const isDefinedHere = terms.some((term) => bare([plain(term)]) === bare(words));
  let total = isDefinedHere ? 100 : 0;
  if (count(phrase, folded.meanings)) total += 3;
  if (count(phrase, plain(page))) total += 6;
  for (const word of patterns.length > 1 ? [...patterns, phrase, phrase] : patterns) {
    total += 6 * Math.min(1, count(word, folded.heading)) + 3 * Math.min(2, count(word, folded.stressed));
    total += Math.log2(1 + count(word, folded.text));
  }
  const teaches = address.startsWith("notebooks/") && !/^(recap|lecture|summary|flashcards|sources)/.test(folded.heading);
  return total * (teaches ? 3 : address.startsWith("flashcards/") ? 0.3 : 1);
}

function result(section, patterns) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const { address, heading, page, text, folded } = section;
  const item = element("li");
  item.append(element("a", { href: address, textContent: heading }));
  if (page !== heading) item.append(element("small", { textContent: ` in ${page}` }));
  const [match] = patterns.flatMap((word) => [...folded.text.matchAll(word)].slice(0, 1));
  const [start, end] = match ? [match.index, match.index + match[0].length] : [0, 0];
  const before = start > CONTEXT ? text.slice(start - CONTEXT, start).replace(/^\S*/, "…") : text.slice(0, start);
  const after = end + CONTEXT < text.length ? text.slice(end, end + CONTEXT).replace(/\S*$/, "…") : text.slice(end);
  item.appendChild(element("p")).append(before, element("b", { textContent: text.slice(start, end) }), after);
  return item;
}

async function search(query) {
  const words = plain(query).replace(/["?,]/g, " ").split(/\s+/).filter((word) => /[^-]/.test(word)).slice(0, MOST_WORDS);
  if (!words.length) return "Type a word to search for.";
  const [patterns, phrase] = [words.map((word) => matcher([word])), matcher(words)];
  const sections = await (await fetch("sections.json")).json();
  for (const section of sections) {
    section.folded = Object.fromEntries(["heading", "stressed", "text", "meanings"].map((part) => [part, plain(section[part])]));
    section.score = score(section, { words, patterns, phrase });
  }
  const found = sections.filter((section) => section.score).sort((one, other) => other.score - one.score);
  const items = found.slice(0, MOST_RESULTS).map((section) => result(section, [phrase, ...patterns]));
  document.getElementById("search-results").replaceChildren(...items);
  if (!found.length) return `Search finished. No section has “${query}”. Try fewer words, or the glossary.`;
  return `Search finished. Sections with “${query}”: ${found.length}.`;
}

const query = new URLSearchParams(location.search).get("q") ?? "";
const status = document.getElementById("search-status");
for (const box of document.querySelectorAll("input[name=q]")) box.value = query;
status.textContent = await search(query).catch(() => "The search index could not be loaded. Reload the page to try again.");
