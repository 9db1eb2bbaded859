"use strict";

// Draws an answer. Every number and sentence in it was worked out in Python.

const MOST_PIPS = 60;
const percent = (share) => `${share * 100}%`;

function setText(id, text) {
  // A screen reader repeats a live region that is written again, even with the same words.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function drawVerdict(status, headline, summary) {
  byId("verdict").dataset.status = status;
  setText("headline", headline);
  setText("summary", summary);
}

function drawFindings(findings, words, select) {
  const passage = ({ text, selection }) => {
    const button = element("button", "passage", text);
    button.title = words.show;
    button.onclick = () => select(selection);
    return button;
  };
  const card = ({ code, severity, label, message, passages }) => {
    const made = element("div", `finding ${severity}`, element("p", "", element("b", "toned", `${label}. `), message));
    made.dataset.code = code;
    made.append(...passages.map(passage));
    return made;
  };
  byId("findings").replaceChildren(...findings.map(card));
}

function drawSpeech(speech) {
  byId("counter").hidden = !speech;
  byId("speech").hidden = !speech?.remarks.length;
  if (!speech) return;
  const { words, limit, label, remarks } = speech;
  setText("count", `${words} / ${limit}`);
  byId("counter").classList.toggle("over", words > limit);
  const pips = Math.max(words, limit);
  const pip = (_, at) => element("i", at >= words ? "" : at < limit ? "said" : "said over");
  byId("pips").replaceChildren(...Array.from({ length: pips > MOST_PIPS ? 0 : pips }, pip));
  byId("pips").setAttribute("aria-label", label);
  const row = ({ text, counted, count }) =>
    element("li", "", element("span", "", element("span", counted ? "m-speech" : "m-doubt", text)), element("small", "", count));
  byId("remarks").replaceChildren(...remarks.map(row));
}

function planItem({ text, when, bar }) {
  const rail = element("div", bar ? "rail" : "rail unknown");
  if (bar) {
    const [start, turnEnd, end] = bar;
    const drawn = element("i", "");
    drawn.style.left = percent(start);
    drawn.style.width = percent(end - start);
    drawn.style.setProperty("--done", percent(end > start ? (turnEnd - start) / (end - start) : 1));
    rail.append(drawn);
  }
  return element("li", "", element("div", "item", element("span", "", text), element("small", "", when)), rail);
}

function drawPlan(plan) {
  byId("plan").hidden = !plan;
  if (!plan) return;
  byId("chart").style.setProperty("--turn", percent(plan.turn));
  const lane = ({ track, name, items }) =>
    element("div", `lane ${track}`, element("h3", "", name), element("ol", "", ...items.map(planItem)));
  byId("lanes").replaceChildren(...plan.lanes.map(lane));
  const tick = ({ at, label }) => {
    const made = element("span", "", label);
    made.style.left = percent(at);
    return made;
  };
  byId("ticks").replaceChildren(...plan.ticks.map(tick));
}

function drawOrders(orders) {
  byId("orders").hidden = !orders;
  byId("order-list").replaceChildren(...(orders || []).map((text) => element("li", "", text)));
}

function drawForm(form, mastered) {
  byId("form").hidden = !form;
  if (!form) return;
  for (const name of ["text", "dice", "master"]) {
    byId(`field-${name}`).hidden = !form[name];
    setText(`form-${name}`, form[name]);
  }
  byId("mastery").hidden = !form.tested.length;
  const boxes = () => [...byId("mastered").querySelectorAll("input")];
  // Made anew only when the actions change, or a tick from the keyboard would lose the focus.
  if (JSON.stringify(boxes().map((box) => box.value)) !== JSON.stringify(form.tested)) {
    const chip = (value) =>
      element("label", "chip", Object.assign(element("input"), { type: "checkbox", value }), element("span", "", value));
    byId("mastered").replaceChildren(...form.tested.map(chip));
  }
  for (const box of boxes()) box.checked = mastered.includes(box.value);
}

function drawPrices(prices, words) {
  byId("prices").hidden = !prices.length;
  const row = ({ name, aliases, cost, roll }) =>
    element(
      "li",
      "",
      element("span", "", name, " ", element("small", "", aliases)),
      element("small", "", roll ? `${words["needs-roll"]} · ` : "", element("b", "", cost)),
    );
  byId("price-list").replaceChildren(...prices.map(row));
}
