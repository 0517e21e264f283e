const PAGE = 100, BARS = 10;
const $ = (selector) => document.querySelector(selector);
const terms = JSON.parse($("#terms").textContent);
const isBilingual = terms.some((term) => "equivalent" in term);
const filters = ["search", "head", "status"];
const headings = document.querySelectorAll("th[data-key]");
// In the history, so that Back and a reload return to the same list.
const view = { key: "score", descending: true, search: "", head: "", status: "", ...history.state };
// The folder that all sources share, which would fill the page.
const folder = terms.flatMap((term) => term.examples.map(({ source }) => source))
  .reduce((shared, source) => {
    while (!source.startsWith(shared ??= source.replace(/[^/\\]*$/, ""))) shared = shared.replace(/[^/\\]*.$/, "");
    return shared;
  }, null) ?? "";
const termOf = new WeakMap();
let found = [];

// Strings given to append() become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

// As terms are counted: without case, doubling, spaces or hyphens.
function searchKey(text) {
  return text.normalize("NFKC").toLowerCase()
    .replace(/(\p{L}{3,})(?:[- ]\1|2)/gu, "$1").replace(/[\s\p{Pd}]/gu, "");
}

const searchKeys = new Map(terms.map((term) => [
  term, [term.term, term.abbreviation, term.equivalent ?? "", ...term.variants].map(searchKey),
]));

function isFound(term, query) {
  const stem = query.replace(/(?:nya|ku|mu)?(?:lah|kah|pun)?$/, "");
  const { decision } = checked(term);
  return searchKeys.get(term).some((key) => key.includes(query) || (stem.length > 3 && key.endsWith(stem)))
    && (!view.head || term.head === view.head)
    && (view.status === "varied" ? term.alternatives.length : ["", decision || "undecided"].includes(view.status));
}

function sentence({ sentence, source, start, end }, properties) {
  const letters = [...sentence]; // offsets count code points
  const slice = (from, to) => letters.slice(from, to).join("");
  return element("p", properties, slice(0, start), end && element("mark", {}, slice(start, end)) || "",
    slice(end), " ", source && element("small", { title: source }, source.slice(folder.length)));
}

function sentences(term) {
  const translations = term.translations ?? [];
  return term.examples.flatMap((example, index) => [
    sentence(example, { lang: "id" }),
    translations[index] && sentence({ ...translations[index], source: "" },
      { lang: term.equivalent_language, className: "translation" }),
  ]);
}

function equivalents(term) {
  const input = element("input", {
    value: checked(term).equivalent, lang: term.equivalent_language,
    placeholder: "Type an equivalent", ariaLabel: `Equivalent of ${term.term}`,
  });
  input.oninput = () => choose(term, { equivalent: input.value.trim() });
  const pick = (text) => element("button", { onclick() { input.value = text; input.oninput(); } }, text);
  const all = [term.equivalent, ...term.alternatives].filter(Boolean);
  return [
    input,
    term.equivalent_confidence && element("small", {}, `confidence ${term.equivalent_confidence}`),
    all.length > 1 && element("small", { className: "varied" }, `Translated in ${all.length} ways:`),
    ...(all.length > 1 ? all.map(pick) : []),
  ];
}

function row(term) {
  const others = term.variants.filter((form) => form.toLowerCase() !== term.term.toLowerCase());
  const numbers = {
    count: term.count, documents: term.documents,
    fixedness: term.fixedness?.toFixed(2), score: term.score.toFixed(1),
  };
  const button = (value, text) => element("button", { value, onclick: () => decide(node, value, true) }, text);
  const node = element("tr", { tabIndex: -1 },
    element("td", { className: "decision" }, button("keep", "Keep"), button("drop", "Drop")),
    element("td", { className: "name" },
      element("b", { lang: "id" }, term.term), term.abbreviation && ` (${term.abbreviation})`,
      element("small", {}, LABELS[term.label] ?? term.label),
      term.brackets.lastIndexOf("[") > 0 && element("small", { lang: "id" }, term.brackets),
      others.length > 0 && element("small", { lang: "id" }, others.join(", ")),
      ...(isBilingual ? equivalents(term) : [])),
    ...Object.entries(numbers).map(([name, number]) => {
      const cell = element("td", { className: "number" }, number);
      cell.dataset.name = name;
      return cell;
    }),
    element("td", { className: "sentences" },
      term.definition && element("p", { lang: "id" }, element("small", { lang: "en" }, "Definition: "),
        element("i", {}, term.definition)),
      ...sentences(term)));
  termOf.set(node, term);
  showDecision(node);
  return node;
}

function showDecision(node) {
  node.dataset.decision = checked(termOf.get(node)).decision;
  for (const button of node.querySelectorAll(".decision button")) {
    button.ariaPressed = button.value === node.dataset.decision;
  }
}

function decide(node, decision, toggles) {
  choose(termOf.get(node), { decision: toggles && decision === node.dataset.decision ? "" : decision });
  showDecision(node);
  showProgress();
}

function showProgress() {
  const count = (decision) => terms.filter((term) => choices.get(term.term)?.decision === decision).length;
  $("#progress").textContent = `${count("keep")} kept, ${count("drop")} dropped`
    + (isRemembered ? "" : ". This browser forgets them: save before you leave.");
}

function bars(first) {
  const most = Math.max(1, ...first.map((term) => term.count));
  return first.flatMap((term) => [
    element("span", { lang: "id" }, term.term),
    element("div", {},
      element("span", { className: "bar", style: `width: ${75 * term.count / most}%` }), term.count),
  ]);
}

function showMore() {
  const shown = $("tbody").rows.length;
  $("tbody").append(...found.slice(shown, shown + PAGE).map(row));
  $("#more").hidden = found.length <= shown + PAGE;
}

function render() {
  history.replaceState(view, "");
  const { key, descending } = view, query = searchKey(view.search);
  const compare = (a, b) => typeof a === "string" ? a.localeCompare(b, "id") : a - b;
  found = terms.filter((term) => isFound(term, query))
    .sort((a, b) => (descending ? -1 : 1) * compare(a[key], b[key]));
  const isFiltered = filters.some((name) => view[name]);
  $("#summary").textContent = `${isFiltered ? `${found.length} of ` : ""}${terms.length} terms`;
  $("#chart").replaceChildren(...bars(found.slice(0, BARS)));
  $("tbody").replaceChildren();
  showMore();
  showProgress();
  for (const heading of headings) {
    heading.ariaSort = heading.dataset.key !== key ? null : descending ? "descending" : "ascending";
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const here = event.target.closest("tbody tr");
  const decision = { k: "keep", d: "drop", u: "" }[event.key.toLowerCase()];
  if (here && decision !== undefined) decide(here, decision);
  else if (decision === undefined && event.key !== "ArrowDown" && !(here && event.key === "ArrowUp")) return;
  event.preventDefault();
  if (decision === "") return;
  if (here && !here.nextElementSibling) showMore();
  const next = !here ? [...$("tbody").rows].find((node) => node.getBoundingClientRect().top > 0)
    : event.key === "ArrowUp" ? here.previousElementSibling : here.nextElementSibling;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

function start() {
  const heads = new Map();
  for (const { head } of terms) if (head) heads.set(head, (heads.get(head) ?? 0) + 1);
  for (const head of [...heads.keys()].sort(new Intl.Collator("id").compare)) {
    $("#head").add(new Option(`${head} (${heads.get(head)})`, head));
  }
  $("option[value=varied]").hidden = !isBilingual;
  $("#about").open = matchMedia("(min-width: 52rem)").matches;
  for (const name of filters) {
    $(`#${name}`).value = view[name];
    $(`#${name}`).oninput = (event) => { view[name] = event.target.value; render(); };
  }
  for (const heading of headings) {
    heading.onclick = () => {
      const key = heading.dataset.key;
      view.descending = key === view.key ? !view.descending : key !== "term";
      view.key = key;
      render();
    };
  }
  $("#filters").onsubmit = (event) => event.preventDefault();
  $("#more").onclick = showMore;
  $("#save").onclick = () => save(terms);
  $("#load").onchange = ({ target }) => load(target.files[0]).then(render, () => {
    $("#progress").textContent = "That is not a file of saved decisions.";
  });
  document.onkeydown = onKey;
  recall();
  render();
}

start();
