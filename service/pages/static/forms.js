// Forms that send something, and show a refusal in place with what was typed still there.

import { Refusal } from "./api.js";
import { h, put } from "./dom.js";
import { dialog, problem } from "./shell.js";

export const whole = (name, value, more = {}) =>
  h("input", { name, value, type: "number", min: 0, step: 1, inputmode: "numeric", ...more });

/** An amount is typed in the session's units, and travels as whole chips. */
export const amount = (name, chips, scale, more = {}) =>
  whole(name, chips === null ? null : chips / 10 ** scale, {
    step: 10 ** -scale,
    inputmode: scale ? "decimal" : "numeric",
    ...more,
  });

export const chipsIn = (typed, scale) => Math.round(Number(typed) * 10 ** scale);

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
      await send(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      put(trouble, problem(error.message));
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
