// What the user chose for each term: a decision, and maybe an equivalent. The browser keeps it.
const choices = new Map();
let isRemembered = true;

function recall() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
    for (const [name, choice] of stored) choices.set(name, choice);
  } catch {
    isRemembered = false;
  }
}

function remember() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...choices]));
  } catch {
    isRemembered = false;
  }
}

function choose(term, changes) {
  recall(); // another tab may have the same report open
  choices.set(term.term, { ...choices.get(term.term), ...changes });
  remember();
}

// A term as it is saved, with the user's choices in place.
function checked(term) {
  const { decision = "", equivalent = term.equivalent } = choices.get(term.term) ?? {};
  if (equivalent === term.equivalent) return { ...term, decision };
  const alternatives = [term.equivalent, ...term.alternatives].filter((a) => a && a !== equivalent);
  return { ...term, equivalent, equivalent_confidence: null, alternatives, decision };
}

function save(terms) {
  const file = { generator: "id_compound_nouns", version: 1, terms: terms.map(checked) };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  link.download = "checked.json";
  link.click();
}

async function load(file) {
  for (const { term, decision, equivalent } of JSON.parse(await file.text()).terms) {
    if (decision || equivalent) choices.set(term, { decision, equivalent });
  }
  remember();
}
