// The widgets of the parameters. Whatever a shader wrote reaches the page as text, never as markup.

import { toLinear, toSrgb } from "./picture.js";

/** What the user has set, by the key of its control: numbers, or the position of a menu's choice. */
export const values = new Map();

/** The controls that are on show, as JSON, by their keys. */
let known = new Map();

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows the controls. A value survives a save unless its default, type or choices were edited. */
export function build(controls, changed) {
  const panel = document.getElementById("controls");
  const meaning = (control) => JSON.stringify([control?.widget, control?.width, control?.isInt, control?.initial, control?.choices]);
  const next = new Map(controls.map((control) => [control.key, control]));
  if (panel.hasChildNodes() && JSON.stringify([...next]) === JSON.stringify([...known])) {
    return;
  }
  for (const key of values.keys()) {
    if (meaning(known.get(key)) !== meaning(next.get(key))) {
      values.delete(key);
    }
  }
  known = next;
  const pages = Map.groupBy(controls, (control) => [control.layer, control.page].filter(Boolean).join(" / "));
  panel.replaceChildren(controls.length ? "" : "The shader has no parameters to set.");
  for (const [title, members] of pages) {
    const rows = members.map((control) => row(control, changed));
    panel.append(...(title ? [element("details", { open: pages.size <= 8 }, element("summary", {}, title), ...rows)] : rows));
  }
}

function row(control, changed) {
  const current = () => values.get(control.key) ?? control.initial;
  const name = control.label || control.name;
  const refreshers = [];
  const refresh = (except) => {
    line.classList.toggle("changed", values.has(control.key));
    refreshers.filter(([input]) => input !== except).forEach(([, update]) => update(current()));
  };

  /** An input that shows the value by `update`, and whose `read` gives a new one or null. */
  const bind = (input, update, read) => {
    input.ariaLabel = name;
    refreshers.push([input, update]);
    input.addEventListener("input", () => {
      const value = read([...(current() ?? Array(control.width).fill(0))]);
      if (value) {
        values.set(control.key, value);
        refresh(input);
        changed();
      }
    });
    return input;
  };

  const lines = WIDGETS[control.widget](control, bind).map((inputs) => element("div", { className: "row" }, ...inputs));
  const reset = element("button", { type: "button", className: "reset", title: "Back to the default", ariaLabel: `Reset ${name}` }, "↺");
  reset.addEventListener("click", () => {
    values.delete(control.key);
    refresh();
    changed();
  });
  const label = element("label", { title: control.name }, control.units ? `${name} (${control.units})` : name);
  const line = element("div", { className: "control" }, label, element("div", {}, ...lines), reset);
  line.dataset.name = control.name;
  if (control.help) {
    line.append(element("p", { className: "help" }, control.help));
  }
  refresh();
  return line;
}

/** An input for one component. With no default to show, the shader computes the value. */
function component(control, bind, index, properties) {
  const input = element("input", { step: control.isInt ? 1 : "any", placeholder: "auto", ...properties });
  const update = (value) => (input.value = value ? Number(value[index].toPrecision(control.isInt ? 10 : 5)) : "");
  return bind(input, update, (value) => {
    const number = Math.max(control.min ?? -Infinity, Math.min(control.max ?? Infinity, input.valueAsNumber));
    return Number.isFinite(number) ? value.with(index, number) : null;
  });
}

/** The metadata's ends, or else from 0 to twice the default. */
function range(control, index) {
  const initial = control.initial?.[index] ?? 0;
  const min = control.slidermin ?? control.min ?? Math.min(0, 2 * initial);
  const max = control.slidermax ?? control.max ?? Math.max(min + (control.isInt ? 10 : 1), 2 * initial);
  return { type: "range", min, max };
}

const indices = (control) => [...Array(control.width).keys()];

/** Each gives the rows of inputs of one kind of control. */
const WIDGETS = {
  slider: (control, bind) =>
    indices(control).map((i) => [component(control, bind, i, range(control, i)), component(control, bind, i, { type: "number" })]),

  color(control, bind) {
    const picker = element("input", { type: "color" });
    const hex = (x) => Math.round(255 * toSrgb(Math.max(0, Math.min(1, x)))).toString(16).padStart(2, "0");
    bind(
      picker,
      (value) => (picker.value = "#" + (value ?? [0, 0, 0]).map(hex).join("")),
      () => picker.value.match(/\w\w/g).map((pair) => toLinear(parseInt(pair, 16) / 255)),
    );
    return [[picker, ...indices(control).map((i) => component(control, bind, i, { type: "number" }))]];
  },

  checkbox(control, bind) {
    const box = element("input", { type: "checkbox" });
    return [[bind(box, (value) => (box.checked = Boolean(value?.[0])), () => [Number(box.checked)])]];
  },

  menu(control, bind) {
    const menu = element("select", {}, ...control.choices.map((label, i) => new Option(label, i)));
    if (!(control.initial?.[0] >= 0)) {
      menu.prepend(Object.assign(new Option(control.text ?? "auto", -1), { disabled: true }));
    }
    return [[bind(menu, (value) => (menu.value = value?.[0] ?? -1), () => [Number(menu.value)])]];
  },

  text: (control) => [[control.initial ? `"${control.text}"` : "auto"]],
};
