// Follows the server's state, and asks for a picture whenever that or a control changes.

import { build, values } from "./controls.js";
import { decode, show } from "./picture.js";

const byId = (id) => document.getElementById(id);
const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
const page = String(Math.random());

/** A drag waits this long for the picture in progress before it overtakes it. */
const PATIENCE_MILLIS = 2000;

let state = { version: "" };
let wantsBall = false;
let latest = 0;
let busySince = null;
let isOutdated = false;
let drawing = { error: "", messages: "" };

const isBall = () => wantsBall || !state.outputs?.length;

function report() {
  const put = (id, ...texts) => {
    byId(id).textContent = texts.map((text) => text.trimEnd()).filter(Boolean).join("\n");
    byId(id).hidden = !byId(id).textContent;
  };
  put("errors", state.failed ? state.messages : "", drawing.error);
  put("messages", state.failed ? "" : state.messages, drawing.messages);
}

/** Draws, in place of any picture in progress. Later steps refine the ball, or warm up the flat view's code. */
async function draw(step = 0) {
  const number = ++latest;
  const start = performance.now();
  isOutdated = false;
  busySince = step === 0 ? start : null;
  const slow = setTimeout(() => {
    if (number === latest && (step === 0 || isBall())) {
      byId("status").textContent = step ? "Refining…" : "Drawing…";
    }
  }, 300);
  const request = { page, output: isBall() ? "" : byId("output").value, step, values: Object.fromEntries(values) };
  try {
    const reply = await fetch("frame", { method: "POST", body: JSON.stringify(request) });
    const body = await (reply.ok ? reply.arrayBuffer() : reply.text());
    if (number !== latest) {
      return;
    }
    busySince = null;
    if (reply.status === 409) {
      draw(step);
      return;
    }
    const frame = reply.ok ? decode(body) : null;
    drawing = { error: frame ? "" : body, messages: frame?.messages ?? "" };
    const faults = frame && show(frame);
    const time = `Drawn in ${Math.round(performance.now() - start)} ms`;
    byId("status").textContent = !frame ? "Not drawn" : faults ? `${time}; ${faults} magenta pixels are NaN or infinite` : time;
    report();
    document.dispatchEvent(new CustomEvent("drawn", { detail: frame }));
    if (isOutdated) {
      draw();
    } else if (frame && !frame.isFinal) {
      draw(step + 1);
    }
  } catch (error) {
    busySince = null;
    byId("status").textContent = `Not drawn: ${error.message}`;
  } finally {
    clearTimeout(slow);
  }
}

function controlChanged() {
  if (busySince !== null && performance.now() - busySince < PATIENCE_MILLIS) {
    isOutdated = true;
    setTimeout(() => isOutdated && controlChanged(), PATIENCE_MILLIS);
  } else {
    draw();
  }
}

function viewChanged() {
  byId("flat").ariaPressed = !isBall();
  byId("ball").ariaPressed = isBall();
  byId("flat").disabled = !state.outputs?.length;
  byId("output-label").hidden = isBall();
  if (state.controls) {
    draw();
  }
}

function adopt(next) {
  const isFirst = !state.controls;
  state = next;
  document.title = byId("title").textContent = state.title;
  report();
  if (state.controls && (isFirst || !state.failed)) {
    const chosen = byId("output").value;
    byId("output").replaceChildren(...state.outputs.map((name) => new Option(name, name, false, name === chosen)));
    build(state.controls, controlChanged);
    viewChanged();
  }
}

for (const view of ["flat", "ball"]) {
  byId(view).addEventListener("click", () => {
    wantsBall = view === "ball";
    viewChanged();
  });
}
byId("output").addEventListener("input", viewChanged);

for (;;) {
  const next = await fetch(`state?${state.version}`).then((reply) => reply.json()).catch(() => null);
  if (!next) {
    byId("status").textContent = "chiaro preview has stopped";
    await pause(1000);
  } else if (next.version !== state.version) {
    adopt(next);
  }
}
