"use strict";

const byId = (id) => document.getElementById(id);

// Strings among the children become text, so nothing that a player types is ever read as HTML.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// A plain text area over a copy of its text that carries the marks. The copy also gives it its height.
class Editor {
  constructor(area, backdrop) {
    this.area = area;
    this.backdrop = backdrop;
    this.runs = [];
  }

  // `runs` are pairs of text and marks. They may be of an older text than the one in the area.
  mark(runs = this.runs) {
    this.runs = refitted(runs, this.area.value);
    const pieces = document.createDocumentFragment();
    for (const [text, marks] of this.runs) {
      pieces.append(marks.length ? element("span", marks.map((mark) => `m-${mark}`).join(" "), text) : text);
    }
    // A last empty line has no height without one more line end.
    this.backdrop.replaceChildren(pieces, "\n");
  }

  select([start, end]) {
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, end);
    let passed = 0;
    const piece = [...this.backdrop.childNodes].find((node) => (passed += node.textContent.length) > start);
    (piece instanceof Element ? piece : this.area).scrollIntoView({ block: "center" });
  }
}

// Keeps the marks on both sides of an edit, so that they don't blink while the next answer is on its way.
function refitted(runs, text) {
  const old = runs.map(([piece]) => piece).join("");
  if (old === text) return runs;
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) head++;
  while (tail < shorter - head && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  const before = cut(runs, 0, head);
  const typed = [text.slice(head, text.length - tail), before.length ? before[before.length - 1][1] : []];
  return [...before, typed, ...cut(runs, old.length - tail, old.length)];
}

function cut(runs, from, to) {
  let start = 0;
  return runs.flatMap(([text, marks]) => {
    const piece = text.slice(Math.max(from - start, 0), Math.max(to - start, 0));
    start += text.length;
    return piece ? [[piece, marks]] : [];
  });
}
