// The panel of parameters: a line for each, with a widget for each of its elements.

import { byId, element } from "./dom.js";
import * as values from "./values.js";
import { WIDGETS, list } from "./widgets.js";

/** A longer array is edited as text. */
const MOST_ELEMENTS = 16;

let described = "";

/** By the keys of the controls: what shows each one's value anew, and what the shader computes for some. */
const refreshers = new Map();
let computed = {};

/** Shows the controls. They stay as they are, with the focus, unless their description has changed. */
export function build(controls, changed) {
  if (JSON.stringify(controls) === described) {
    return;
  }
  described = JSON.stringify(controls);
  values.follow(controls);
  refreshers.clear();
  const pages = Map.groupBy(controls, (control) => [control.layer, control.page].filter(Boolean).join(" / "));
  byId("controls").replaceChildren(controls.length ? "" : "The shader has no parameters to set.");
  for (const [title, members] of pages) {
    const lines = members.map((control) => line(control, changed));
    byId("controls").append(...(title ? [element("details", { open: pages.size <= 8 }, element("summary", {}, title), ...lines)] : lines));
  }
}

export function showComputed(colors) {
  computed = colors;
  Object.keys(colors).forEach((key) => refreshers.get(key)?.(document.activeElement));
}

export function resetAll() {
  values.clear();
  refreshers.forEach((refresh) => refresh());
}

/** What a first edit starts from, where the default is computed. */
function blank(control) {
  const component = (i) => (control.holds === "string" ? "" : Number(control.widget === "matrix" && (i % 16) % 5 === 0));
  return computed[control.key] ?? Array.from({ length: control.width * Math.max(1, control.length) }, (_, i) => component(i));
}

function line(control, changed) {
  const name = control.label || control.name;
  const current = () => values.valueOf(control) ?? control.initial;
  const whole = () => current() ?? blank(control);
  const body = element("div");
  let shows = [];
  let layout = null;

  /** Shows the value in all inputs but the one that is being used. */
  const refresh = (except) => {
    const count = whole().length / control.width;
    const wanted = count > MOST_ELEMENTS ? "list" : count;
    if (wanted !== layout && !(layout === "list" && except)) {
      [layout, shows] = [wanted, []];
      body.replaceChildren(...(layout === "list" ? list(field(0, Infinity, name)) : elements(count)));
    }
    made.classList.toggle("changed", Boolean(values.valueOf(control)));
    made.classList.toggle("computed", !current());
    shows.filter(([input]) => input !== except).forEach(([, show]) => show());
  };

  const put = (value, source) => {
    values.set(control, value);
    refresh(source);
    changed();
  };

  /** The components from `start` up to `end`, as a widget sees them. */
  const field = (start, end, label) => ({
    control,
    hint: () => computed[control.key]?.slice(start, end),
    bind(input, show, read, event = "input") {
      const showPart = () => show(current()?.slice(start, end));
      input.ariaLabel = label;
      shows.push([input, showPart]);
      input.addEventListener(event, () => {
        const part = read(whole().slice(start, end));
        if (part) {
          put([...whole().slice(0, start), ...part, ...whole().slice(end)], input);
        }
      });
      // What was typed gives way to what is in use.
      if (input.type !== "range") {
        input.addEventListener("change", showPart);
        input.addEventListener("blur", showPart);
      }
      return input;
    },
  });

  const button = (text, label, className, action) =>
    element("button", { type: "button", className, title: label, ariaLabel: label, onclick: action }, text);

  const elements = (count) => {
    const { width } = control;
    const rows = Array.from({ length: count }, (_, i) =>
      WIDGETS[control.widget](field(i * width, (i + 1) * width, control.length ? `${name}[${i}]` : name)),
    ).flat();
    if (control.isUnsized) {
      const resize = (className, value) => {
        put(value);
        body.querySelector(`.${className}`)?.focus();
      };
      const more = button("+", `Lengthen ${name}`, "more", () => resize("more", [...whole(), ...whole().slice(-width)]));
      const fewer = button("−", `Shorten ${name}`, "fewer", () => resize("fewer", whole().slice(0, -width)));
      rows.push(element("div", { className: "row" }, more, Object.assign(fewer, { disabled: count === 1 })));
    }
    return rows;
  };

  const label = element("label", { title: `${control.type} ${control.name}` }, control.units ? `${name} (${control.units})` : name);
  const made = element("div", { className: "control" }, label, body, button("↺", `Reset ${name}`, "reset", () => put(null)));
  Object.assign(made.dataset, { name: control.name, key: control.key });
  if (control.help) {
    made.append(element("p", { className: "help" }, control.help));
  }
  refreshers.set(control.key, refresh);
  refresh();
  return made;
}
