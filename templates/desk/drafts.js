// Keeps what the GM has typed and not saved. Only changed fields are kept, so a draft never undoes a change on disk.

const keyOf = (form) => `gm-assistant.desk:${document.querySelector("main").dataset.scope}:${form.id}`;
const isTick = (input) => input.type === "checkbox";
const valueOf = (input) => (isTick(input) ? input.checked : input.value);

function initial(input) {
  if (input.options) return ([...input.options].find((option) => option.defaultSelected) ?? input.options[0]).value;
  return isTick(input) ? input.defaultChecked : input.defaultValue;
}

// Ticks share a name and differ in value; the lists of an order share a name and differ in place.
function* inputsOf(form) {
  const seen = {};
  for (const input of form.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea")) {
    seen[input.name] = (seen[input.name] ?? 0) + 1;
    yield [`${input.name}=${isTick(input) ? input.value : seen[input.name]}`, input];
  }
}

// Storage may be full or switched off, and the desk works without it.
export function stored(storage, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[storage].getItem(key));
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
  } catch (failure) {
    console.warn(failure);
  }
  return null;
}

export function keep(form) {
  const changed = [...inputsOf(form)].filter(([, input]) => valueOf(input) !== initial(input));
  const draft = Object.fromEntries(changed.map(([name, input]) => [name, valueOf(input)]));
  stored("localStorage", keyOf(form), changed.length ? draft : null);
}

export function forget(form) {
  stored("localStorage", keyOf(form), null);
}

export function restore(form) {
  const draft = stored("localStorage", keyOf(form)) ?? {};
  for (const [name, input] of inputsOf(form)) {
    if (!(name in draft)) continue;
    input[isTick(input) ? "checked" : "value"] = draft[name];
    input.closest("details")?.setAttribute("open", "");
  }
}
