// The controls that move through a replay: buttons, keys, and a slider with its markers.

import { button, grid, h, icon, put } from "./dom.js";
import { ways, whoseTurn } from "./panels.js";
import { dialog } from "./shell.js";
import { clockText, handText, t } from "./words.js";

export const MARKS = {
  violation: t("Violation", "Infracción"),
  dispute: t("Dispute", "Disputa"),
  incident: t("Incident", "Incidente"),
  note: t("Note", "Observación"),
  dead_button: t("Dead button or blind", "Botón o ciega muerta"),
  all_in: "All-in",
};

// Each action: its name, the keys as they are printed, and the keys as the browser names them.
const ACTIONS = {
  start: [t("To the start", "Al principio"), t("Home, ↑, 0", "Inicio, ↑, 0"), ["Home", "ArrowUp", "0"]],
  backHand: [t("Previous hand", "Mano anterior"), t("Page Up, [", "Re Pág, ["), ["PageUp", "["]],
  backStreet: [t("Previous street", "Ronda anterior"), t("Shift ←", "Mayús ←"), ["Shift+ArrowLeft", "K"]],
  back: [t("Previous event", "Evento anterior"), "←, k", ["ArrowLeft", "k"]],
  play: [t("Play or pause", "Reproducir o pausar"), t("Space", "Espacio"), [" "]],
  next: [t("Next event", "Evento siguiente"), "→, j", ["ArrowRight", "j"]],
  nextStreet: [t("Next street", "Ronda siguiente"), t("Shift →", "Mayús →"), ["Shift+ArrowRight", "J"]],
  nextHand: [t("Next hand", "Mano siguiente"), t("Page Down, ]", "Av Pág, ]"), ["PageDown", "]"]],
  end: [t("To the end", "Al final"), t("End, ↓, $", "Fin, ↓, $"), ["End", "ArrowDown", "$"]],
  mark: [t("Next marker", "Marca siguiente"), "m", ["m"]],
  flip: [t("See it from the next seat", "Ver desde el asiento siguiente"), "f", ["f"]],
  help: [t("These keys", "Estas teclas"), "?", ["?"]],
};
const BUTTONS = {
  backHand: "start",
  backStreet: "backStreet",
  back: "back",
  play: "play",
  next: "next",
  nextStreet: "nextStreet",
  nextHand: "end",
};

export function showKeys() {
  const rows = Object.values(ACTIONS).map(([name, keys]) => [name, h("kbd", keys)]);
  dialog(t("Keys", "Teclas"), grid(t("Keys", "Teclas"), [t("Action", "Acción"), t("Key", "Tecla")], rows));
}

/** The action that a key asks for, unless the key belongs to the browser or to the control in focus. */
export function actionFor(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return null;
  if (target.closest("textarea, select, input:not([type=range])")) return null;
  if (key === " " && target.closest("button, summary")) return null;
  if (/Up|Down/.test(key) && target.closest(".scrolls")) return null;
  const pressed = event.shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
  return Object.keys(ACTIONS).find((action) => ACTIONS[action][2].includes(pressed));
}

export class Transport {
  constructor(reel, act, go) {
    this.reel = reel;
    this.buttons = {};
    for (const [action, shape] of Object.entries(BUTTONS)) {
      const [name, keys] = ACTIONS[action];
      this.buttons[action] = button(icon(shape), () => act(action), { "aria-label": name, title: `${name} (${keys})` });
    }
    this.buttons.play.classList.add("primary");
    const oninput = () => go(this.slider.valueAsNumber);
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: reel.last,
      oninput,
      "aria-label": t("Position", "Posición"),
    });
    // These are for the mouse. The list of moments under the chart, and the key `m`, reach the same places.
    const marker = (mark) => {
      const index = reel.indexOfMark(mark);
      return h(
        "span",
        { "--at": index / (reel.last || 1), title: `${MARKS[mark.kind]}: ${mark.text}`, onclick: () => go(index) },
        icon(mark.kind),
      );
    };
    const markers = h("div.markers", { "aria-hidden": "true" }, reel.marks.map(marker));
    this.brief = h("div.brief", { "aria-hidden": "true" }); // On a small screen, the turn rides with the controls.
    this.element = h(
      "div.transport",
      this.brief,
      h("div.steps", Object.values(this.buttons)),
      h("div.track", markers, this.slider),
    );
  }

  show(index, playing) {
    const scene = this.reel.scenes[index];
    const { hand, at } = scene;
    put(this.brief, whoseTurn(scene), scene.turn && ways(scene.turn));
    this.slider.value = index;
    this.slider.setAttribute(
      "aria-valuetext",
      `${handText(hand)}, ${clockText(at)}, ${index + 1}/${this.reel.last + 1}`,
    );
    if (this.playing === playing) return;
    this.playing = playing;
    put(this.buttons.play, icon(playing ? "pause" : "play")).setAttribute("aria-pressed", playing);
  }
}
