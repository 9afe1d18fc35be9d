// Whatever a shader wrote reaches the page through these as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Tells what became of an action, with a line to copy if there is one. */
export function notify(text, { code, isBad = false } = {}) {
  byId("notice").replaceChildren(text, ...(code ? [element("code", {}, code)] : []));
  byId("notice").classList.toggle("bad", isBad);
  byId("notice").hidden = !text;
}

/** Fetches, or posts JSON. A refusal becomes an error with the server's words. */
export async function ask(route, json, options = {}) {
  const reply = await fetch(route, json ? { method: "POST", body: JSON.stringify(json), ...options } : {});
  if (!reply.ok) {
    throw Object.assign(new Error((await reply.text()).trimEnd()), { status: reply.status });
  }
  return reply;
}
