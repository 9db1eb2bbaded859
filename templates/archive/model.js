// Adds up the threads' summaries, which assistant/archive/summary.py writes.
const THREADS = JSON.parse(byId("threads").textContent);
const postAddress = (thread, post) => `threads/${encodeURIComponent(thread.name)}.html` + (post ? `#post-${post}` : "");

for (const thread of THREADS) {
  for (const one of thread.cast) {
    Object.assign(one, { thread, player: one.player || WORDS.nameless, character: one.character || WORDS.nameless });
  }
  for (const fight of thread.fights) {
    fight.thread = thread;
    fight.title = say(thread.system === "chase" ? "chase-name" : "fight-name", fight);
  }
  const kinds = thread.kinds.map(([code, severity]) => ({ severity, title: WORDS[`${thread.system}/${code}`] }));
  thread.slips = thread.slips.map(([post, number, who, fight, turn, kind]) => (
    { thread, post, number: number ?? post, who: thread.cast[who], fight, turn, ...kinds[kind] }
  ));
}

// With a player chosen, games, threads and fights are those that the player took part in.
function selection({ game, player }) {
  const isChosen = (one) => !player || one.player === player;
  const threads = THREADS.filter((thread) => (!game || thread.game === game) && (!player || thread.cast.some(isChosen)));
  const cast = threads.flatMap((thread) => thread.cast.filter(isChosen));
  const slips = threads.flatMap((thread) => thread.slips.filter((slip) => isChosen(slip.who)));
  const fights = threads.flatMap((thread) => thread.fights.filter(
    (fight) => !player || thread.cast.some((one) => isChosen(one) && fight.characters.includes(one.character)),
  ));
  const rows = threads.map((thread) => threadRow(thread, player && thread.cast.filter(isChosen)));
  return {
    games: grouped(rows, (row) => row.thread.game).map(gameRow),
    threads: rows,
    fights,
    players: grouped(cast, (one) => one.player).map(playerRow),
    kinds: grouped(slips, (slip) => slip.severity + slip.title).map(kindRow).sort(errorsFirst),
    slips,
    spread: spreadOf(cast),
  };
}

const totals = (parts) => ({ posts: sum(parts, (part) => part.posts), wrong: sum(parts, (part) => part.wrong) });
const telling = (parts) => parts.find((part) => part.wrong) ?? parts[0];
const spreadOf = (cast) => Array.from({ length: 10 }, (_, bin) => sum(cast, (one) => one.d100[bin]));

function threadRow(thread, chosen) {
  const cast = chosen || thread.cast;
  const wrong = cast.filter((one) => one.wrong);
  const posts = (wrong.length ? wrong : cast).map((one) => one.post);
  return { thread, post: posts.length ? Math.min(...posts) : 1, ...totals(chosen || [thread]) };
}

function gameRow(rows) {
  const { thread, post } = telling(rows);
  const cast = rows.flatMap((row) => row.thread.cast);
  return {
    thread, post, rows, ...totals(rows),
    players: distinct(cast, (one) => one.player).length,
    fights: sum(rows, (row) => row.thread.fights.length),
    began: rows.map((row) => row.thread.first_day).filter(Boolean).sort()[0] ?? "",
  };
}

function playerRow(cast) {
  const { thread, post, player } = telling(cast);
  return {
    thread, post, player, ...totals(cast),
    games: distinct(cast, (one) => one.thread.game),
    characters: distinct(cast, (one) => one.character),
    spread: spreadOf(cast),
  };
}

// Advice is far commoner than errors, and would bury them.
function errorsFirst(a, b) {
  return (b.severity === "error") - (a.severity === "error") || b.posts - a.posts;
}

function kindRow(slips) {
  return { ...slips[0], posts: slips.length, players: distinct(slips, (slip) => slip.who.player).length };
}
