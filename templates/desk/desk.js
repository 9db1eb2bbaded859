// Posts the forms and redraws the page in place. Every rule, and every word, comes from the server.

import { forget, keep, restore, stored } from "./drafts.js";

const OPEN_DIALOG = "gm-assistant.desk.dialog";
const TOAST_SECONDS = 8;
const words = document.body.dataset;
const toast = document.getElementById("toast");
const main = () => document.querySelector("main");
const all = (selector) => [...main().querySelectorAll(selector)];
let toastTimer;
let latestView = 0;
let shownQuery = location.search;

function tell(text, { undo = false, lasting = false } = {}) {
  toast.querySelector("span").textContent = text;
  toast.querySelector("button").hidden = !undo;
  toast.classList.add("shown");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.classList.remove("shown"), TOAST_SECONDS * (lasting ? 3000 : 1000));
}

function openDialog(formId, field) {
  document.getElementById(`${formId}-dialog`)?.showModal();
  if (field) document.getElementById(formId).elements[field]?.focus();
  stored("sessionStorage", OPEN_DIALOG, main().querySelector("dialog[open]") ? formId : null);
}

function closeDialog(dialog) {
  stored("sessionStorage", OPEN_DIALOG, null);
  dialog?.close();
}

// The page's policy allows no style attributes, so places come as data.
function prepare() {
  for (const part of all("[data-left]")) part.style.setProperty("--left", `${part.dataset.left}%`);
  for (const part of all("[data-width]")) part.style.setProperty("--width", `${part.dataset.width}%`);
  all("form[data-draft]").forEach(restore);
  openDialog(stored("sessionStorage", OPEN_DIALOG));
}

function focusSelector() {
  const { id, dataset } = document.activeElement;
  if (dataset.opens) return `[data-opens="${dataset.opens}"]`;
  return id ? `#${CSS.escape(id)}` : null;
}

async function show(address = location.href, onlyIfChanged = false) {
  const view = onlyIfChanged ? latestView : ++latestView;
  const response = await fetch(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (view !== latestView) return;
  if (onlyIfChanged && page.querySelector("main").dataset.revision === main().dataset.revision) return;
  const [focus, unfolded] = [focusSelector(), all("details[id][open]").map((details) => details.id)];
  const paneScroll = document.getElementById("pane-body")?.scrollTop ?? 0;
  main().replaceWith(page.querySelector("main"));
  document.title = page.title;
  if (response.url !== location.href.split("#")[0]) history.pushState(null, "", response.url);
  shownQuery = location.search;
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById("pane-body")?.scrollTo(0, paneScroll);
  if (focus) main().querySelector(focus)?.focus({ preventScroll: true });
  prepare();
}

const go = (address) => show(address).catch(() => tell(words.offline, { lasting: true }));

async function post(address, body) {
  try {
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { error: words.offline };
  }
}

function complain(form, { error, field }) {
  const problem = form?.querySelector(".problem");
  if (!problem) return tell(error, { lasting: true });
  problem.textContent = error;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
  const input = [...form.elements].find((element) => element.name === field);
  input?.closest("details")?.setAttribute("open", "");
  input?.setAttribute("aria-invalid", "true");
  input?.focus();
}

// The page no longer has this form, and what was typed into it must not go with it.
function bringBack(form) {
  const dialog = form.closest("dialog");
  dialog.close();
  main().append(dialog);
  dialog.showModal();
  complain(form, { error: words.gone });
}

// A click that comes while another is being saved waits for the page that it will be checked against.
let sending = Promise.resolve();

function send(form, body) {
  if (form.ariaBusy === "true") return sending;
  form.ariaBusy = "true";
  const next = () => deliver(form, body);
  sending = sending.then(next, next);
  return sending;
}

async function deliver(form, body) {
  body.set("revision", main().dataset.revision ?? "");
  const answer = await post(form.getAttribute("action") ?? location.href, body);
  if (answer.stale) await go();
  if (answer.error) {
    form.ariaBusy = "false";
    const redrawn = form.isConnected ? form : document.getElementById(form.id);
    return redrawn || !form.closest("dialog") ? complain(redrawn, answer) : bringBack(form);
  }
  forget(form);
  if (answer.go) return location.assign(answer.go);
  if (answer.reload) return location.reload();
  const [answered, card] = [form.closest("#questions"), form.closest("article[id]")];
  closeDialog(form.closest("dialog"));
  await go();
  form.ariaBusy = "false";
  // From the keyboard, one answer leads to the next, and the last to the post.
  if (answered) main().querySelector(".question :is(input:not([type=hidden]), select, textarea), #copy-post")?.focus();
  if (card) document.getElementById(card.id)?.focus({ preventScroll: true });
  tell(answer.done, answer);
}

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value);
    tell(words.copied);
  } catch {
    source.hidden = false;
    source.closest("details")?.setAttribute("open", "");
    source.select();
    tell(words.notCopied, { lasting: true });
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, new FormData(event.target, event.submitter));
});

document.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  if (target.form?.matches("[data-draft]")) keep(target.form);
});

document.addEventListener("reset", ({ target }) => {
  forget(target);
  target.querySelector(".problem").hidden = true;
  closeDialog(target.closest("dialog"));
});

// Esc closes a dialog and keeps its draft; the Cancel button drops it.
document.addEventListener("cancel", () => stored("sessionStorage", OPEN_DIALOG, null), true);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-go]")) go(target.value);
  if (target.type === "file" && target.files.length) readRoom({ files: [...target.files] });
  if (target.type === "file") target.value = "";
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  const { opens, field, copy: source, offer, into, stay } = target?.dataset ?? {};
  if (opens) openDialog(opens, field);
  if (source) copy(document.getElementById(source));
  if (offer) {
    const input = document.getElementById(into);
    input.value = offer;
    input.focus();
    keep(input.form);
  }
  if (stay !== undefined && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(target.href);
  }
});

toast.querySelector("button").addEventListener("click", async () => {
  const answer = await post("undo");
  await go();
  tell(answer.done ?? answer.error);
});

function readRoom({ html = "", files = [] }) {
  const form = document.getElementById("intake");
  const body = new FormData(form);
  body.set("html", html);
  body.delete("files");
  for (const file of files) body.append("files", file);
  send(form, body);
}

// A paste into the empty box, or anywhere beside it, is the whole room: it is read at once.
document.addEventListener("paste", (event) => {
  const box = document.querySelector("#intake textarea");
  const elsewhere = event.target !== box && event.target.closest?.("input:not([type=checkbox], [type=file])");
  // On a turn's page a stray paste must not replace the room.
  if (!box && !event.target.closest?.("input, textarea")) tell(words.pasteElsewhere);
  if (!box || elsewhere || (event.target === box && box.selectionEnd - box.selectionStart < box.value.length)) return;
  event.preventDefault();
  const { clipboardData: clipboard } = event;
  box.value = clipboard.getData("text/plain");
  keep(box.form);
  readRoom({ html: clipboard.getData("text/html"), files: box.value ? [] : [...clipboard.files] });
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const form = document.getElementById("intake");
    if (!form || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", name === "dragover");
    if (name === "drop") readRoom({ files: [...event.dataTransfer.files] });
  });
}

// A jump within the page is a step in history too, and needs no redraw.
addEventListener("popstate", () => location.search !== shownQuery && go());
// The GM may be back from changing the campaign file elsewhere. An open dialog finds that out when it is saved.
addEventListener("focus", () => {
  const idle = main().dataset.revision && !main().querySelector("dialog[open], [aria-busy=true]");
  if (idle) show(location.href, true).catch(() => {});
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
prepare();
