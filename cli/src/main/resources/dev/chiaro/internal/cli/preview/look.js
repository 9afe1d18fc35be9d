// The buttons that take a look out of the page.

import { ask, byId, element, notify } from "./dom.js";

/** `request` gives what the page shows, and `title` the name of its file. */
export function connectButtons(request, title) {
  const onClick = (id, action) =>
    byId(id).addEventListener("click", () => action().catch((error) => notify(error.message, { isBad: true })));

  onClick("save", async () => {
    const { file, command } = await (await ask("look", request())).json();
    notify(`Saved ${file}. To draw it:`, { code: command });
  });

  onClick("flags", async () => {
    const flags = await (await ask("flags", request())).json();
    if (!flags) {
      notify("No value has been set.");
      return;
    }
    const isCopied = await navigator.clipboard.writeText(flags).then(() => true, () => false);
    notify(isCopied ? "Copied:" : "The browser would not copy these:", { code: flags });
  });

  for (const format of ["png", "exr"]) {
    onClick(format, async () => {
      const name = `${title().replace(/\.[^.]*$/, "")}.${format}`;
      notify(`Drawing ${name}…`);
      const href = URL.createObjectURL(await (await ask(`picture.${format}`, request())).blob());
      element("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      notify(`Downloaded ${name}.`);
    });
  }
}
