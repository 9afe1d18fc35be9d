// The canvas, which shows linear planes as sRGB, and the values of the pixel that the pointer or the keys choose.

import { byId } from "./dom.js";

export const toSrgb = (x) => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);
export const toLinear = (x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);

const STEPS = 16383;
const BYTES = Uint8ClampedArray.from({ length: STEPS + 1 }, (_, i) => 255 * toSrgb(i / STEPS));
const toByte = (x) => (x >= 1 ? 255 : x > 0 ? BYTES[(x * STEPS + 0.5) | 0] : 0);
const MAGENTA = 0xffff00ff;

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = byId("picture");
const readout = byId("pixel");
const marker = byId("marker");
let shown = null;
let size = [1, 1];

/** The chosen pixel of the full size, of which a rough step of the ball has fewer. */
let chosen = null;

export function setSize(width, height) {
  size = [width, height];
  byId("frame").style.setProperty("--aspect", width / height);
}

/** Takes apart the body of a reply from /frame. */
export function decode(body) {
  const length = new DataView(body).getInt32(0, true);
  const frame = JSON.parse(new TextDecoder().decode(new Uint8Array(body, 4, length)));
  const size = frame.width * frame.height;
  const start = 4 + 4 * Math.ceil(length / 4);
  frame.planes = Array.from({ length: frame.channels }, (_, i) => new Float32Array(body, start + 4 * size * i, size));
  return frame;
}

/** Paints a frame, and returns how many of its pixels hold a NaN or an infinity. */
export function show(frame) {
  const [red, green, blue] = frame.channels >= 3 ? frame.planes : Array(3).fill(frame.planes[0]);
  const image = new ImageData(frame.width, frame.height);
  const pixels = new Uint32Array(image.data.buffer);
  let faults = 0;
  for (let i = 0; i < pixels.length; i++) {
    if (Number.isFinite(red[i] + green[i] + blue[i])) {
      pixels[i] = 0xff000000 | (toByte(blue[i]) << 16) | (toByte(green[i]) << 8) | toByte(red[i]);
    } else {
      pixels[i] = MAGENTA;
      faults++;
    }
  }
  if (canvas.width !== frame.width || canvas.height !== frame.height) {
    [canvas.width, canvas.height] = [frame.width, frame.height];
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  shown = frame;
  read();
  return faults;
}

function read() {
  if (!shown || !chosen) {
    readout.textContent = shown ? "Point at a pixel, or use the arrow keys" : "";
    return;
  }
  const [x, y] = [shown.width, shown.height].map((count, axis) => Math.floor(((chosen[axis] + 0.5) / size[axis]) * count));
  const values = shown.planes.map((plane) => Number(plane[y * shown.width + x]?.toPrecision(6)));
  readout.textContent = `pixel ${chosen} = ${values.join(", ")}`;
}

/** The keys have no pointer to show the place, so they get a marker, and a screen reader speaks the values. */
function choose(pixel, byKeys) {
  chosen = pixel?.map((at, axis) => Math.max(0, Math.min(size[axis] - 1, Math.floor(at))));
  marker.hidden = !byKeys;
  readout.ariaLive = byKeys ? "polite" : "off";
  if (byKeys) {
    [marker.style.left, marker.style.top] = chosen.map((at, axis) => `${(100 * (at + 0.5)) / size[axis]}%`);
  }
  read();
}

const chosenOrMiddle = () => chosen ?? size.map((count) => count / 2);

canvas.addEventListener("pointermove", (event) => {
  const box = canvas.getBoundingClientRect();
  choose([((event.clientX - box.left) / box.width) * size[0], ((event.clientY - box.top) / box.height) * size[1]], false);
});
canvas.addEventListener("pointerleave", () => marker.hidden && choose(null, false));
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && choose(chosenOrMiddle(), true));
canvas.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (arrow) {
    event.preventDefault();
    choose(chosenOrMiddle().map((at, axis) => at + arrow[axis] * (event.shiftKey ? 10 : 1)), true);
  } else if (event.key === "Escape") {
    choose(null, false);
  }
});
