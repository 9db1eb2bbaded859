// The two charts, and the small histogram in a player's row.
const MOST_BARS = 8;
// Below five rolls to a bar, the band would be a poor guide.
const ENOUGH_ROLLS = 50;
const rollCount = (spread) => sum(spread, (count) => count);

function slipsChart(kinds) {
  if (!kinds.length) return [element("p", {}, WORDS["no-slips"])];
  // Broken rules come first: advice is given so often that it would crowd them out.
  const [errors, advice] = ["error", "warning"].map((severity) => kinds.filter((kind) => kind.severity === severity));
  const shown = [...errors.slice(0, MOST_BARS - Math.min(advice.length, 3)), ...advice].slice(0, MOST_BARS);
  const most = Math.max(...shown.map((kind) => kind.posts));
  const bars = shown.map((kind) => element(
    "a", { class: `bar ${kind.severity}`, href: narrowedTo("slips", { kind: kind.title }) },
    element("span", {}, kind.title),
    element("i", { style: `width: ${100 * kind.posts / most}%`, title: WORDS[kind.severity] }),
    element("span", { class: "number" }, numbers.format(kind.posts)),
  ));
  return [...bars, element("p", {}, WORDS["slips-note"])];
}

// The band holds 95% of a fair die's counts for one bar: a binomial with p = 1/10, taken as normal.
function histogram(spread, width, height, labelled) {
  const count = rollCount(spread);
  const expected = count / 10;
  const margin = 1.96 * Math.sqrt(count * 0.1 * 0.9);
  const [above, below] = labelled ? [16, 18] : [0, 0];
  const tallest = Math.max(...spread, expected + margin, 1);
  const y = (amount) => height - below - (height - above - below) * amount / tallest;
  const step = width / 10;
  const shapes = spread.flatMap((amount, bin) => {
    const range = `${10 * bin + 1}–${10 * bin + 10}`;
    const bar = element(
      "rect", { x: (bin + 0.12) * step, width: 0.76 * step, y: y(amount), height: y(0) - y(amount) },
      element("title", {}, `${range}: ${numbers.format(amount)}`),
    );
    const label = (text, top) => element("text", { x: (bin + 0.5) * step, y: top }, text);
    const highest = count >= ENOUGH_ROLLS ? Math.max(amount, expected + margin) : amount;
    return labelled ? [bar, label(range, height - 4), label(numbers.format(amount), y(highest) - 4)] : [bar];
  });
  if (count >= ENOUGH_ROLLS) {
    const top = y(expected + margin);
    shapes.push(element("rect", { class: "band", width, y: top, height: y(expected - margin) - top }));
    shapes.push(element("line", { x2: width, y1: y(expected), y2: y(expected) }));
  }
  const label = `${WORDS.spread}: ${spread.join(", ")}`;
  const size = labelled ? {} : { width, height };
  return element("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, ...size }, ...shapes);
}

function diceChart(spread) {
  const count = rollCount(spread);
  const note = element("p", {}, say(count >= ENOUGH_ROLLS ? "dice-note" : "dice-few", { count }));
  return count ? [histogram(spread, 440, 180, true), note] : [element("p", {}, `${WORDS.rolls}: 0`)];
}
