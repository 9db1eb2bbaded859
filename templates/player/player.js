"use strict";

// Keeps the draft and the choices, and passes each edit to the checker.

const FIGHT = "ellinwood";
const COPIED_MS = 2000;
// The rest of the bar stands for starting Python.
const DOWNLOAD_SHARE = 0.85;
const data = JSON.parse(byId("data").textContent);
// Two games on one host share its storage, so each page has a key of its own.
const STORE = `gm-assistant:${location.pathname.replace(/index\.html$/, "")}`;
const editor = new Editor(byId("draft"), byId("marks"));
const draft = { text: "", language: browserLanguage(), system: null, first_turn: false, surprised: false, mastered: [], die: "" };
// What `clear` took away, kept until there is a new text.
let cleared = "";
let readAs = FIGHT;
let progress = 0;
let failure = null;
let answered = false;

const words = () => data.words[draft.language];
const system = () => data.settings.system || draft.system || readAs;
const example = () => words()[`example-${system()}`];

function browserLanguage() {
  const known = navigator.languages.map((tag) => tag.slice(0, 2));
  return ["ru", "en"].find((language) => known.includes(language)) || document.documentElement.lang;
}

function recall() {
  try {
    const kept = JSON.parse(localStorage.getItem(STORE)) || {};
    if (typeof kept.text === "string") draft.text = kept.text;
    if (typeof kept.cleared === "string") cleared = kept.cleared;
    if (kept.language in data.words) draft.language = kept.language;
    if (`example-${kept.system}` in words()) draft.system = kept.system;
    if (Array.isArray(kept.mastered)) draft.mastered = kept.mastered;
    if (typeof kept.die === "string") draft.die = kept.die;
    draft.first_turn = kept.first_turn === true;
    draft.surprised = kept.surprised === true;
  } catch {
    // Storage is closed or holds something else; `keep` tells the player if it matters.
  }
}

function keep() {
  try {
    localStorage.setItem(STORE, JSON.stringify({ ...draft, cleared }));
    byId("unsaved").hidden = true;
  } catch {
    byId("unsaved").hidden = !draft.text;
  }
}

function translate() {
  document.documentElement.lang = draft.language;
  for (const one of document.querySelectorAll("[data-say]")) one.textContent = words()[one.dataset.say];
  editor.area.placeholder = words().placeholder;
  drawPrices(data.prices[draft.language], words());
  if (failure) drawFailure(failure);
  else if (!answered) drawProgress(progress);
}

function drawControls() {
  const fight = system() === FIGHT;
  byId("game").hidden = Boolean(data.settings.system);
  for (const radio of document.getElementsByName("system")) radio.checked = radio.value === system();
  byId("first-turn").checked = draft.first_turn;
  byId("surprised").checked = draft.surprised;
  byId("die").value = draft.die;
  byId("die-option").hidden = fight;
  document.body.dataset.system = system();
  byId("first-turn-option").hidden = !fight;
  byId("surprised-option").hidden = !fight || !draft.first_turn;
  byId("surprise-shift").hidden = !(draft.first_turn && draft.surprised);
  byId("attacks-only").hidden = !fight || Boolean(data.settings.actions?.length);
  byId("key").hidden = !draft.text;
  byId("clear").hidden = !draft.text;
  byId("example").hidden = Boolean(draft.text);
  byId("restore").hidden = Boolean(draft.text) || !cleared;
}

function drawProgress(share) {
  progress = share;
  byId("progress").value = share * DOWNLOAD_SHARE;
  drawVerdict("loading", words()[share < 1 ? "downloading" : "starting"], words()["loading-hint"]);
}

function drawAnswer(answer) {
  [answered, failure, readAs] = [true, null, answer.system || FIGHT];
  drawVerdict(answer.status, answer.headline, answer.status === "idle" ? words()["idle-hint"] : answer.summary || "");
  byId("trouble").hidden = !answer.trouble;
  setText("trouble-text", answer.trouble || "");
  byId("retry").hidden = true;
  byId("intro").hidden = answer.status !== "idle";
  editor.mark(answer.runs || []);
  drawFindings(answer.findings || [], words(), (selection) => editor.select(selection));
  drawSpeech(answer.speech);
  drawPlan(answer.plan);
  drawOrders(answer.orders);
  drawForm(answer.form, draft.mastered);
  drawControls();
}

function drawFailure(cause) {
  drawAnswer({ status: "unread", headline: words().failed, trouble: words()[`failed-${cause}`] });
  failure = cause;
  byId("retry").hidden = cause === "file";
}

function show() {
  if (editor.area.value !== draft.text) editor.area.value = draft.text;
  editor.mark();
  drawControls();
  checker.check({ ...draft });
}

function change(changes) {
  Object.assign(draft, changes);
  if (draft.text && draft.text !== example()) cleared = "";
  keep();
  show();
}

async function copy(button) {
  const source = byId(`form-${button.dataset.copy}`);
  let copied = true;
  try {
    await navigator.clipboard.writeText(source.textContent);
  } catch {
    // A page served over plain HTTP has no `navigator.clipboard`.
    getSelection().selectAllChildren(source);
    copied = document.execCommand("copy");
  }
  button.textContent = words()[copied ? "copied" : "copy-by-hand"];
  button.classList.toggle("done", copied);
  setTimeout(() => {
    button.textContent = words().copy;
    button.classList.remove("done");
  }, COPIED_MS);
}

function listen() {
  const replaceText = (text, next) => {
    change({ text });
    byId(next).focus();
  };
  editor.area.oninput = () => change({ text: editor.area.value });
  byId("game").onchange = ({ target }) => change({ system: target.value });
  byId("first-turn").onchange = ({ target }) => change({ first_turn: target.checked });
  byId("surprised").onchange = ({ target }) => change({ surprised: target.checked });
  byId("die").onchange = ({ target }) => change({ die: target.value });
  byId("mastered").onchange = ({ target: { value, checked } }) =>
    change({ mastered: [...draft.mastered.filter((item) => item !== value), ...(checked ? [value] : [])] });
  byId("example").onclick = () => replaceText(example(), "clear");
  byId("restore").onclick = () => replaceText(cleared, "clear");
  byId("clear").onclick = () => {
    if (draft.text !== example()) cleared = draft.text;
    replaceText("", cleared ? "restore" : "example");
  };
  byId("language").onclick = () => {
    change({ language: draft.language === "ru" ? "en" : "ru" });
    translate();
  };
  byId("retry").onclick = () => location.reload();
  for (const button of document.querySelectorAll("[data-copy]")) button.onclick = () => copy(button);
  // Another tab of this page has a newer draft, which this one mustn't write over.
  addEventListener("storage", ({ key }) => {
    if (key !== STORE) return;
    recall();
    translate();
    show();
  });
}

recall();
const checker = new Checker(
  { files: data.files, settings: data.settings, rehearsal: { ...draft, text: example(), system: system() } },
  { onProgress: drawProgress, onAnswer: drawAnswer, onFailure: drawFailure },
);
translate();
listen();
show();
