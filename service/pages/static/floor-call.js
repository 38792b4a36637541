// The dialog that tells the floor what happened, one question at a time.

import { button, h, put } from "./dom.js";
import { absorbDoubleTap } from "./double-tap.js";
import { whatHappened } from "./incidents.js";
import { dialog } from "./shell.js";
import { t } from "./words.js";

/** @typedef {import("./seated.js").View} View */
/** @typedef {Pick<import("./orders.js").Orders, "send">} Sender */

const CALL = t("Call the floor", "Llamar al jefe de sala");

/** @param {() => View} view The table when it is pressed. @param {Sender} orders */
export const callFloorButton = (view, orders) => button(CALL, () => callFloor(view(), orders), { class: "call-floor" });

/** @param {View} view @param {Sender} orders */
function callFloor(view, orders) {
  const offer = view.floor;
  if (!offer) return;
  const body = h("div.stack");
  const box = dialog(CALL, body);
  box.classList.add("floor-call");

  /**
   * The questions are run again from the start each time, so going back is only dropping an answer.
   * @param {{value: unknown, words: string}[]} answers
   */
  const goOn = async (answers) => {
    const asking = whatHappened(view, offer);
    const step = answers.reduce((_, { value }) => asking.next(value), asking.next());
    if (step.done) {
      // The answers are about the table as it was when the dialog opened.
      await orders.send({ do: "call_floor", incident: step.value, expected_version: view.version });
      return box.close();
    }
    absorbDoubleTap(box);
    const title = h("h3", { tabindex: -1 }, step.value.title);
    const back = button(t("Back", "Atrás"), () => goOn(answers.slice(0, -1)));
    const soFar = answers.map(({ words }) => h("li", h("bdi", words)));
    put(
      body,
      answers.length > 0 && h("div.so-far", back, h("ol", soFar)),
      title,
      step.value.draw((value, words) => goOn([...answers, { value, words }])),
    );
    title.focus();
  };
  goOn([]);
}
