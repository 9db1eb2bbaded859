// Each tab's columns. `value` sorts a column, `show` draws its cell, and `words` is what the search looks through.
const link = (href, text) => element("a", { href }, text);
const small = (text, tone = "") => element("small", {}, element("span", { class: tone && `${tone} toned` }, text));
const listed = (names) => names.slice(0, 4).join(", ") + (names.length > 4 ? `, +${names.length - 4}` : "");
const whereabouts = (thread) => `${thread.game} · ${thread.room}`;

const text = (key, value, show = (row) => [value(row)]) => ({ key, value, show });
const count = (key, value, show = (row) => [value(row) === null ? "" : numbers.format(value(row))]) => (
  { key, value, show, numeric: true }
);
const date = (value) => count("began", value, (row) => [value(row).split("-").reverse().join(".")]);
const POSTS = count("posts", (row) => row.posts);
const SHARE = count("share", (row) => row.wrong / row.posts, (row) => [percents.format(row.wrong / row.posts)]);
const SEVERITY = (row) => small(WORDS[row.severity], row.severity);
const OPEN = { numeric: true, show: (row) => [link(postAddress(row.thread, row.post), WORDS.open)] };

function wrong(filters) {
  const slips = (row) => narrowedTo("slips", { severity: "error", ...filters(row) });
  return count("wrong", (row) => row.wrong, (row) => [row.wrong ? link(slips(row), numbers.format(row.wrong)) : "0"]);
}

const TABLES = {
  games: {
    words: (row) => row.rows.map(TABLES.threads.words).join(" "),
    columns: [
      text("game", (row) => row.thread.game, ({ thread }) => [
        link(narrowedTo("threads", { game: thread.game }), thread.game),
      ]),
      date((row) => row.began),
      count("thread-count", (row) => row.rows.length),
      count("fight-count", (row) => row.fights),
      count("player-count", (row) => row.players),
      POSTS, wrong((row) => ({ game: row.thread.game })), SHARE, OPEN,
    ],
  },
  threads: {
    words: ({ thread }) => [
      whereabouts(thread), ...thread.files, ...thread.cast.map((one) => `${one.player} ${one.character}`),
    ].join(" "),
    columns: [
      text("thread", (row) => row.thread.room, ({ thread }) => [
        link(postAddress(thread), thread.room),
        small(thread.game),
        ...thread.doubts.map((doubt) => small(doubt, "warning")),
      ]),
      date((row) => row.thread.first_day),
      count("fight-count", (row) => row.thread.fights.length),
      POSTS, wrong((row) => ({ thread: row.thread.name })), SHARE, OPEN,
    ],
  },
  fights: {
    words: (row) => [
      row.title, whereabouts(row.thread), ...row.characters,
      ...row.thread.cast.filter((one) => row.characters.includes(one.character)).map((one) => one.player),
    ].join(" "),
    columns: [
      text("fight", (row) => `${whereabouts(row.thread)} ${row.number}`, (row) => [
        link(postAddress(row.thread, row.start), row.title), small(whereabouts(row.thread)),
      ]),
      text("characters", (row) => listed(row.characters)),
      date((row) => row.day),
      count("turn-count", (row) => row.turns),
      POSTS, wrong((row) => ({ thread: row.thread.name, fight: row.number })), SHARE, OPEN,
    ],
  },
  players: {
    words: (row) => [row.player, ...row.characters, ...row.games].join(" "),
    columns: [
      text("player", (row) => row.player, (row) => [
        link(narrowedTo("kinds", { player: row.player }), row.player), small(listed(row.characters)),
      ]),
      count("game-count", (row) => row.games.length),
      POSTS, wrong((row) => ({ player: row.player })), SHARE,
      count("rolls", (row) => rollCount(row.spread)),
      // It doesn't sort: a league table of luck would be an accusation.
      { key: "spread", show: ({ spread }) => (rollCount(spread)
        ? [histogram(spread, 130, 30), ...(rollCount(spread) < ENOUGH_ROLLS ? [small(WORDS.few)] : [])] : []) },
      OPEN,
    ],
  },
  kinds: {
    words: (row) => `${row.title} ${WORDS[row.severity]}`,
    columns: [
      text("kind", (row) => row.title, (row) => [
        link(narrowedTo("slips", { kind: row.title }), row.title),
      ]),
      text("severity", (row) => WORDS[row.severity], (row) => [SEVERITY(row)]),
      POSTS, count("player-count", (row) => row.players), OPEN,
    ],
  },
  slips: {
    words: (row) => `${row.title} ${WORDS[row.severity]} ${row.who.player} ${row.who.character} ${whereabouts(row.thread)}`,
    columns: [
      text("kind", (row) => row.title, (row) => [link(postAddress(row.thread, row.post), row.title), SEVERITY(row)]),
      text("character", (row) => row.who.character, ({ who }) => [who.character, small(who.player)]),
      text("thread", (row) => row.thread.room, ({ thread }) => [thread.room, small(thread.game)]),
      count("fight", (row) => row.fight), count("turn", (row) => row.turn), count("post", (row) => row.number), OPEN,
    ],
  },
};
