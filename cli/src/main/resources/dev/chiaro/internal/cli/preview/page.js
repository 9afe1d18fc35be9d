// Follows the server's state, and asks for a picture whenever that or a control changes.

import { build, resetAll, showComputed } from "./controls.js";
import { ask, byId } from "./dom.js";
import { connectButtons } from "./look.js";
import { decode, setSize, show } from "./picture.js";
import * as values from "./values.js";
import { offerImages } from "./widgets.js";

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
const page = String(Math.random());

/** A drag waits this long for the picture in progress before it overtakes it. */
const PATIENCE_MILLIS = 2000;
const OVERTAKEN = 409;

let state = { version: "" };
let isConnected = true;
let wantsBall = null;
let latest = 0;
let busySince = null;
let isOutdated = false;
let drawing = { status: "", errors: "", messages: "" };

const isBall = () => (wantsBall ?? state.prefersBall) || !state.outputs?.length;
const request = (step = 0) => ({ page, output: isBall() ? "" : byId("output").value, step, values: values.chosen() });

/** Shows what has happened. The header tells the worst of it. */
function report() {
  const put = (id, ...texts) => {
    const text = texts.map((each) => each.trimEnd()).filter(Boolean).join("\n");
    if (byId(id).textContent !== text) {
      Object.assign(byId(id), { textContent: text, hidden: !text });
    }
  };
  put("errors", state.failed ? state.messages : "", drawing.errors);
  put("messages", state.failed ? "" : state.messages ?? "", drawing.messages);
  const broken = state.controls ? "Does not compile; the picture is older" : "Does not compile";
  byId("status").textContent = !isConnected ? "chiaro preview has stopped" : state.failed ? broken : drawing.status;
  byId("status").classList.toggle("bad", !isConnected || Boolean(state.failed || drawing.errors));
}

function present(frame, step, millis) {
  const faults = show(frame);
  const notes = [frame.errors ? "Drawn with errors" : `Drawn in ${Math.round(millis)} ms`];
  if (faults) {
    notes.push(`${faults} magenta pixels are NaN or infinite`);
  }
  if (step === 0) {
    showComputed(frame.computed);
  }
  drawing = { status: notes.join("; "), errors: frame.errors, messages: frame.messages };
}

/** Draws, in place of any picture in progress. Later steps refine the ball. */
async function draw(step = 0) {
  const number = ++latest;
  const start = performance.now();
  isOutdated = false;
  busySince = step === 0 ? start : null;
  const slow = setTimeout(() => {
    if (number === latest) {
      drawing.status = step ? "Refining…" : "Drawing…";
      report();
    }
  }, 300);
  const { frame, error } = await ask("frame", request(step))
    .then(async (reply) => ({ frame: decode(await reply.arrayBuffer()) }))
    .catch((failure) => ({ error: failure }));
  clearTimeout(slow);
  if (number !== latest) {
    return;
  }
  busySince = null;
  if (error?.status === OVERTAKEN) {
    draw();
    return;
  }
  if (frame) {
    present(frame, step, performance.now() - start);
  } else {
    drawing = { status: "Not drawn", errors: error.status ? error.message : "", messages: "" };
  }
  report();
  document.dispatchEvent(new CustomEvent("drawn", { detail: frame }));
  if (isOutdated) {
    draw();
  } else if (frame && !frame.isFinal) {
    draw(step + 1);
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

const listImages = () => ask("images").then((reply) => reply.json()).then(offerImages, () => {});

function adopt(next) {
  const isFirst = !state.controls;
  state = next;
  document.title = byId("title").textContent = state.title;
  setSize(...state.size);
  byId("actions").disabled = !state.controls;
  report();
  if (state.controls && (isFirst || !state.failed)) {
    const chosen = byId("output").value;
    byId("output").replaceChildren(...state.outputs.map((name) => new Option(name, name, false, name === chosen)));
    build(state.controls, controlChanged);
    viewChanged();
    listImages();
  }
}

for (const view of ["flat", "ball"]) {
  byId(view).addEventListener("click", () => {
    wantsBall = view === "ball";
    viewChanged();
  });
}
byId("output").addEventListener("input", viewChanged);
byId("reset").addEventListener("click", () => {
  if (Object.keys(values.chosen()).length && confirm("Take every parameter back to its default?")) {
    resetAll();
    controlChanged();
  }
});
addEventListener("focus", listImages);
connectButtons(request, () => state.title);

await values.restore();
for (;;) {
  const next = await ask(`state?${state.version}`).then((reply) => reply.json()).catch(() => null);
  isConnected = Boolean(next);
  if (!next) {
    report();
    await pause(1000);
  } else if (state.file && next.file !== state.file) {
    // The port now shows another file, which has values of its own.
    location.reload();
    break;
  } else if (next.version !== state.version) {
    adopt(next);
  }
  // A browser has few connections for one server, so a page that is out of sight holds none.
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
