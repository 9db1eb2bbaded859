// Draws whatever the address asks for.
const ROWS_AT_ONCE = 100;
const TYPING_PAUSE_MS = 120;
// These narrow the list of slips alone. Each gives a slip's own value, and the words on the filter's button.
const SLIP_FILTERS = {
  kind: [(slip) => slip.title, (title) => title],
  severity: [(slip) => slip.severity, (severity) => WORDS[severity]],
  thread: [(slip) => slip.thread.name, (name) => THREADS.find((thread) => thread.name === name)?.room],
  fight: [(slip) => String(slip.fight), (number) => say("fight-name", { number })],
};
let chosen = { key: null };
let listing = { rows: [], columns: [] };

function drawOverview(state, data) {
  const { posts, wrong } = totals(data.threads);
  const figures = {
    "game-count": data.games.length, "thread-count": data.threads.length, "fight-count": data.fights.length,
    "player-count": data.players.length, posts, wrong,
  };
  byId("totals").replaceChildren(...Object.entries(figures).map(([key, figure]) => (
    element("div", {}, element("dt", {}, WORDS[key]), element("dd", {}, numbers.format(figure)))
  )));
  byId("slips-chart").replaceChildren(...slipsChart(data.kinds));
  byId("dice-chart").replaceChildren(...diceChart(data.spread));
  byId("dice-owner").textContent = state.player ?? WORDS["all-players"].toLowerCase();
}

function drawChoices(state) {
  const inGame = THREADS.filter((thread) => !state.game || thread.game === state.game);
  const choices = {
    game: distinct(THREADS, (thread) => thread.game),
    player: distinct(inGame.flatMap((thread) => thread.cast), (one) => one.player),
  };
  for (const [key, names] of Object.entries(choices)) {
    if (state[key] && !names.includes(state[key])) names.push(state[key]);
    const options = names.sort(alphabet.compare).map((name) => new Option(name, name, false, name === state[key]));
    byId(key).replaceChildren(new Option(WORDS[`all-${key}s`], ""), ...options);
  }
}

function found(tab, state, data) {
  const sought = fold(state.search ?? "").split(/\s+/).filter(Boolean);
  const filters = tab === "slips" ? Object.entries(SLIP_FILTERS).filter(([key]) => state[key]) : [];
  return data[tab].filter((row) => filters.every(([key, [own]]) => own(row) === state[key])
    && sought.every((word) => (row.words ??= fold(TABLES[tab].words(row))).includes(word)));
}

function sorted(rows, column, order) {
  if (!column) return rows;
  // Ranking the distinct values first spares the collator a hundred thousand comparisons.
  const values = distinct(rows, column.value).sort(column.numeric ? (a, b) => (a > b) - (a < b) : alphabet.compare);
  const ranks = new Map(values.map((value, rank) => [value, order === "descending" ? -rank : rank]));
  return rows.sort((a, b) => ranks.get(column.value(a)) - ranks.get(column.value(b)));
}

function heading(column, state) {
  const order = column.value && column.key === state.sort ? state.order : null;
  const cell = element("th", { class: column.numeric ? "number" : null, "aria-sort": order, scope: "col" });
  if (!column.value) {
    cell.append(WORDS[column.key] ?? "");
    return cell;
  }
  const descending = order ? order === "ascending" : column.numeric;
  const button = element("button", { id: `sort-${column.key}` }, WORDS[column.key]);
  button.onclick = () => {
    change({ sort: column.key, order: descending ? "descending" : "ascending" });
    byId(button.id).focus();
  };
  cell.append(button);
  return cell;
}

function drawFilters(tab, state) {
  const button = (key, label) => (
    element("a", { href: address({ [key]: "" }), title: WORDS.remove }, `${label ?? state[key]} ✕`)
  );
  const ofSlips = tab === "slips" ? Object.entries(SLIP_FILTERS).filter(([key]) => state[key]) : [];
  byId("filters").replaceChildren(
    ...["game", "player"].filter((key) => state[key]).map((key) => button(key)),
    ...ofSlips.map(([key, [, label]]) => button(key, label(state[key]))),
  );
}

function drawTable(state, data) {
  const tab = Object.hasOwn(TABLES, state.tab) ? state.tab : "games";
  const rows = Object.fromEntries(Object.keys(TABLES).map((name) => [name, found(name, state, data)]));
  byId("tabs").replaceChildren(...Object.keys(TABLES).map((name) => element(
    "a", { href: address({ ...FRESH_TABLE, tab: name }), "aria-current": name === tab ? "page" : null },
    `${WORDS[name]} `, element("small", {}, numbers.format(rows[name].length)),
  )));
  drawFilters(tab, state);
  const { columns } = TABLES[tab];
  const sortedBy = columns.find((column) => column.value && column.key === state.sort);
  listing = { columns, rows: sorted(rows[tab], sortedBy, state.order) };
  const headings = element("tr", {}, ...columns.map((column) => heading(column, state)));
  byId("table").replaceChildren(element("thead", {}, headings), element("tbody", {}));
  drawMoreRows();
}

function drawMoreRows() {
  const [body] = byId("table").tBodies;
  const { rows, columns } = listing;
  const cell = (row, column) => element(
    "td", { class: column.numeric ? "number" : null, "data-label": WORDS[column.key] ?? "" }, ...column.show(row),
  );
  const next = rows.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE);
  body.append(...next.map((row) => element("tr", {}, ...columns.map((column) => cell(row, column)))));
  const shown = body.rows.length;
  byId("shown").textContent = shown ? say("shown", { shown, count: rows.length }) : WORDS.nothing;
  byId("more").hidden = shown === rows.length;
}

function draw() {
  const state = currentState();
  const key = JSON.stringify([state.game, state.player]);
  if (key !== chosen.key) chosen = { key, data: selection(state) };
  if (byId("search").value !== (state.search ?? "")) byId("search").value = state.search ?? "";
  drawChoices(state);
  drawOverview(state, chosen.data);
  drawTable(state, chosen.data);
}

function change(changes) {
  history.replaceState(null, "", address(changes));
  draw();
}

let typing;
byId("search").oninput = ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => change({ search: target.value }), TYPING_PAUSE_MS);
};
for (const key of ["game", "player"]) byId(key).onchange = ({ target }) => change({ [key]: target.value });
byId("more").onclick = drawMoreRows;
// A link inside the page changes the table, which may be out of sight.
byId("app").onclick = (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href?.startsWith("#") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState(null, "", href);
  draw();
  byId("browser").scrollIntoView();
};
addEventListener("hashchange", draw);
byId("app").hidden = false;
draw();
