// Forms that send something, and show a refusal in place with what was typed still there.

import { valuesOf } from "./amounts.js";
import { Refusal } from "./api.js";
import { h, put } from "./dom.js";
import { dialog, problem } from "./shell.js";

/** `send(values)` gets the fields by name. */
export function form(label, send, ...children) {
  const trouble = h("div.trouble");
  const submit = h("button.primary", label);
  let sending = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    try {
      put(trouble);
      const { values, written } = await valuesOf(event.target);
      if (submit.isConnected) await send(values, written);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const label = event.target.elements[error.field?.split(".").pop()]?.labels?.[0]?.firstChild?.textContent;
      put(trouble, problem(label ? `${label}: ${error.message}` : error.message));
    } finally {
      sending = false;
    }
  };
  return h("form.stack", { onsubmit }, children, trouble, h("div", submit));
}

export function formDialog(title, label, send, ...children) {
  const box = dialog(
    title,
    form(label, (values) => send(values).then(() => box.close()), children),
  );
  return box;
}
