// Words, numbers and elements. Whatever a player wrote enters the page as a text node.
const byId = (id) => document.getElementById(id);
const WORDS = JSON.parse(byId("words").textContent);
const LANGUAGE = document.documentElement.lang;
const numbers = new Intl.NumberFormat(LANGUAGE);
const percents = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
const alphabet = new Intl.Collator(LANGUAGE, { numeric: true });
const SHAPES = ["svg", "rect", "line", "text", "title"];

const say = (key, facts) => WORDS[key].replace(/\{(\w+)\}/g, (_, name) => numbers.format(facts[name]));
const fold = (text) => text.toLowerCase().replaceAll("ё", "е");
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const distinct = (items, key) => [...new Set(items.map(key))];

function element(tag, attributes, ...children) {
  const made = SHAPES.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== null) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function grouped(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return [...groups.values()];
}

// What is shown lives in the address, so that Back and bookmarks work.
const currentState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function address(changes) {
  const entries = Object.entries({ ...currentState(), ...changes }).filter(([, value]) => value);
  return "#" + new URLSearchParams(entries);
}

// Leads from a row or a bar to the rows behind it.
const FRESH_TABLE = { sort: "", order: "", kind: "", severity: "", thread: "", fight: "" };
const narrowedTo = (tab, filters) => address({ ...FRESH_TABLE, tab, search: "", ...filters });
