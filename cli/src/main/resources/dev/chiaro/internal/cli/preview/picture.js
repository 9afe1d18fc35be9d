// The canvas, which shows linear planes as sRGB, and the values under the pointer.

export const toSrgb = (x) => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);
export const toLinear = (x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);

const STEPS = 16383;
const BYTES = Uint8ClampedArray.from({ length: STEPS + 1 }, (_, i) => 255 * toSrgb(i / STEPS));
const toByte = (x) => (x >= 1 ? 255 : x > 0 ? BYTES[(x * STEPS + 0.5) | 0] : 0);
const MAGENTA = 0xffff00ff;

const canvas = document.getElementById("picture");
const readout = document.getElementById("pixel");
let shown = null;
let pointer = null;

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
  if (!shown || !pointer) {
    readout.textContent = shown ? "Point at a pixel to see its values" : "";
    return;
  }
  const index = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  const x = index(pointer.x, shown.width);
  const y = index(pointer.y, shown.height);
  const values = shown.planes.map((plane) => Number(plane[y * shown.width + x].toPrecision(6)));
  readout.textContent = `pixel ${x},${y} = ${values.join(", ")}`;
}

canvas.addEventListener("pointermove", (event) => {
  const box = canvas.getBoundingClientRect();
  pointer = { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
  read();
});
canvas.addEventListener("pointerleave", () => {
  pointer = null;
  read();
});
