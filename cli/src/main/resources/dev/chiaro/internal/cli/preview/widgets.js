// The inputs for one element of a parameter. Each widget gives rows of inputs, and is given a `field`:
//   field.control          the server's description
//   field.hint()           the element as the shader last computed it, if that is known
//   field.bind(input, show, read, event)
//                          `show` gets the element's components, or nothing while they are computed. On the
//                          event, `read` gets a copy of them and gives the new ones, or null for no change.

import { element } from "./dom.js";
import { toLinear, toSrgb } from "./picture.js";

const LARGEST = { int: 2 ** 31 - 1, float: 3.4028234e38 };

const indices = (count) => [...Array(count).keys()];
const clamp = (x, least, most) => Math.max(least, Math.min(most, x));

/** The images that lie near the shader, which any text box offers. */
let images = [];
export const offerImages = (names) => (images = names);

/** The number that the shader gets for this one, in the fewest digits. */
function usable(control, number) {
  const largest = LARGEST[control.holds];
  const held = clamp(clamp(number, control.min ?? -Infinity, control.max ?? Infinity), -largest, largest);
  if (control.holds === "int") {
    return Math.round(held);
  }
  const single = Math.fround(held);
  return indices(9).map((digits) => Number(single.toPrecision(digits + 1))).find((short) => Math.fround(short) === single);
}

function numberBox({ control, bind, hint }, index) {
  const box = element("input", { type: "number", step: control.holds === "int" ? 1 : "any" });
  const show = (value) => {
    // JSON spells an infinity or a NaN as a string, which such a box cannot hold.
    const isNumber = typeof value?.[index] === "number";
    box.value = isNumber ? value[index] : "";
    box.placeholder = value ? value[index] : hint()?.[index].toPrecision?.(3) ?? "auto";
    box.ariaInvalid = false;
  };
  return bind(box, show, (value) => {
    const typed = box.valueAsNumber;
    const number = Number.isNaN(typed) ? null : usable(control, typed);
    box.ariaInvalid = number === null || Math.fround(number) !== Math.fround(typed);
    return number === null ? null : value.with(index, number);
  });
}

/** The metadata's ends. Without them it reaches twice the default, and below 0 for a direction or a negative default. */
function range(control) {
  const defaults = (control.initial ?? []).filter(Number.isFinite);
  const reach = defaults.reduce((most, x) => Math.max(most, 2 * Math.abs(x)), control.holds === "int" ? 10 : 1);
  const isSigned = control.width > 1 || defaults.some((x) => x < 0);
  const givenMin = control.slidermin ?? control.min;
  const givenMax = control.slidermax ?? control.max;
  const min = givenMin ?? (isSigned ? -reach : 0);
  const max = givenMax ?? reach;
  return min < max ? [min, max] : givenMax === undefined ? [min, min + reach] : [max - reach, max];
}

function slider({ control, bind }, index) {
  const [min, max] = range(control);
  const input = element("input", { type: "range", min, max, step: control.holds === "int" ? 1 : "any" });
  const show = (value) => {
    const number = Number.isFinite(value?.[index]) ? value[index] : min;
    Object.assign(input, { min: Math.min(min, number), max: Math.max(max, number), value: number });
  };
  const decimals = clamp(3 - Math.floor(Math.log10(max - min)), 0, 50);
  return bind(input, show, (value) => value.with(index, usable(control, Number(input.valueAsNumber.toFixed(decimals)))));
}

/** A menu that fills the text box beside it, with the shader's own words or else with images. */
function picker({ control, bind }) {
  const menu = element("select", { className: "pick", title: control.choices.length ? "Choose a word" : "Choose an image" });
  const fill = () => {
    const words = control.choices.length ? control.choices.map((choice) => choice.value) : images;
    const title = Object.assign(new Option("▾", "", true, true), { hidden: true });
    const none = Object.assign(new Option("There is no image near the shader"), { disabled: true });
    menu.replaceChildren(title, ...(words.length ? words.map((word) => new Option(word, word)) : [none]));
  };
  menu.addEventListener("focus", fill);
  menu.addEventListener("pointerdown", fill);
  const show = () => (menu.matches(":focus") ? fill() : menu.replaceChildren(new Option("▾", "")));
  return bind(menu, show, () => (menu.value ? [menu.value] : null), "change");
}

const row = (...inputs) => element("div", { className: "row" }, ...inputs);
const evenRow = (...inputs) => element("div", { className: "row even" }, ...inputs);

export const WIDGETS = {
  slider: (field) => indices(field.control.width).map((i) => row(slider(field, i), numberBox(field, i))),

  matrix: (field) => indices(4).map((y) => evenRow(...indices(4).map((x) => numberBox(field, 4 * y + x)))),

  color(field) {
    const input = element("input", { type: "color" });
    const hex = (x) => Math.round(255 * toSrgb(clamp(Number(x) || 0, 0, 1))).toString(16).padStart(2, "0");
    const linear = (pair) => usable(field.control, Number(toLinear(parseInt(pair, 16) / 255).toPrecision(4)));
    field.bind(
      input,
      (value) => (input.value = "#" + (value ?? field.hint() ?? [0.2, 0.2, 0.2]).map(hex).join("")),
      () => input.value.match(/\w\w/g).map(linear),
    );
    return [evenRow(input, ...indices(3).map((i) => numberBox(field, i)))];
  },

  checkbox({ bind }) {
    const box = element("input", { type: "checkbox" });
    const show = (value) => Object.assign(box, { checked: Boolean(value?.[0]), indeterminate: !value });
    return [row(bind(box, show, () => [Number(box.checked)]))];
  },

  menu({ control, bind }) {
    const other = Object.assign(new Option("", -1), { disabled: true });
    const menu = element("select", {}, other, ...control.choices.map((choice, i) => new Option(choice.label, i)));
    const show = (value) => {
      const index = control.choices.findIndex((choice) => choice.value === value?.[0]);
      Object.assign(other, { text: value?.[0] ?? "auto", hidden: index >= 0 });
      menu.value = index;
    };
    return [row(bind(menu, show, () => [control.choices[menu.value].value]))];
  },

  // Half a file's name would only give an error, so text counts once it is entered.
  text(field) {
    const box = element("input", { type: "text", spellcheck: false });
    const show = (value) => Object.assign(box, { value: value?.[0] ?? "", placeholder: value ? "" : "auto" });
    return [row(field.bind(box, show, () => [box.value], "change"), picker(field))];
  },
};

/** For a long array: all its components as one JSON list. */
export function list({ control, bind }) {
  const box = element("textarea", { rows: 4, spellcheck: false, placeholder: "auto" });
  const show = (value) => Object.assign(box, { value: value ? JSON.stringify(value).slice(1, -1) : "", ariaInvalid: false });
  const read = (old) => {
    let items = [];
    try {
      items = JSON.parse(`[${box.value}]`);
    } catch {
      // It is marked below.
    }
    const isWhole = control.isUnsized ? items.length > 0 && items.length % control.width === 0 : items.length === old.length;
    const isRight = isWhole && items.every((item) => typeof item === (control.holds === "string" ? "string" : "number"));
    box.ariaInvalid = !isRight;
    return !isRight ? null : control.holds === "string" ? items : items.map((item) => usable(control, item));
  };
  return [row(bind(box, show, read))];
}
