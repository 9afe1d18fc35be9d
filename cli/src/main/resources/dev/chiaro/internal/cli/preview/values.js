// What the user has set. The server keeps a copy for the next page that opens on this file.

import { ask, notify } from "./dom.js";

const KEEP_AFTER_MILLIS = 200;

/** By the key of its control: `{ type, initial, value }`, where a value is a flat list of components. */
const entries = new Map();

let shownKeys = new Set();
let keeping = null;

export const valueOf = (control) => entries.get(control.key)?.value;

/** The values of the controls that are on show, as a request holds them. */
export const chosen = () => Object.fromEntries([...entries].filter(([key]) => shownKeys.has(key)).map(([key, { value }]) => [key, value]));

export async function restore() {
  try {
    const { values } = await (await ask("kept")).json();
    Object.entries(values).forEach(([key, entry]) => entries.set(key, entry));
  } catch (error) {
    notify(error.message, { isBad: true });
  }
}

/** Sets a control's value, or with none takes it back to its default. */
export function set(control, value) {
  if (value) {
    entries.set(control.key, { type: control.type, initial: control.initial, value });
  } else {
    entries.delete(control.key);
  }
  keepSoon();
}

export function clear() {
  entries.clear();
  keepSoon();
}

/** Drops a value whose parameter has a new type or default. One whose parameter is gone waits for its return. */
export function follow(controls) {
  const meaning = ({ type, initial }) => JSON.stringify([type, initial]);
  shownKeys = new Set(controls.map((control) => control.key));
  for (const control of controls) {
    if (entries.has(control.key) && meaning(entries.get(control.key)) !== meaning(control)) {
      entries.delete(control.key);
    }
  }
}

function keepSoon() {
  keeping ??= setTimeout(keep, KEEP_AFTER_MILLIS);
}

function keep(options) {
  clearTimeout(keeping);
  keeping = null;
  ask("kept", { values: Object.fromEntries(entries) }, options).catch((error) =>
    notify(`The values will not outlast this page. ${error.message}`, { isBad: true }),
  );
}

for (const leaving of ["beforeunload", "pagehide"]) {
  addEventListener(leaving, () => keeping !== null && keep({ keepalive: true }));
}
