// Sealing the room at closing, and checking its record, alone or against an earlier seal. An auditor only checks.

import { api, request, signedIn } from "./api.js";
import { button, field, h, panel, put } from "./dom.js";
import { form } from "./forms.js";
import { save } from "./paper.js";
import { newKey, privateKeyIn, publicKeyIn } from "./room-key.js";
import { dialog, problem } from "./shell.js";
import { numberText, t } from "./words.js";

/** @typedef {{id: string, text: string}} Failure */

/** @type {import("./access.js").Requester} */
const ask = request;

const TITLE = t("Seals", "Sellos");
const ROOM = t("room", "sala");
const MOST_SHOWN = 100;
const SEAL_BYTES = 1_000_000; // The seal is a file's first line. The events under it are not needed.

/** @param {boolean} required */
const picker = (required) => /** @type {HTMLInputElement} */ (h("input", { type: "file", required }));

/** @param {HTMLInputElement} input */
const picked = (input) => input.files?.[0];

/** @param {string} name @param {string} text */
const download = (name, text) => save(name, new Blob([text], { type: "application/octet-stream" }));

/** @param {number} count */
const sessionsText = (count) =>
  `${numberText(count)} ${count === 1 ? t("session", "sesión") : t("sessions", "sesiones")}`;

/** @param {number} count */
const disputesText = (count) =>
  `${numberText(count)} ${count === 1 ? t("dispute", "disputa") : t("disputes", "disputas")}`;

/** @param {Date} moment */
function stamp(moment) {
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", "-").replace(":", "");
}

async function makeKey() {
  const { secret, shared } = await newKey();
  /** @param {string} words @param {string} label @param {() => void} onclick */
  const step = (words, label, onclick) => h("div.stack", h("p", words), h("div", button(label, onclick)));
  dialog(
    t("Save both files", "Guardá los dos archivos"),
    h(
      "div.stack",
      step(
        t(
          "The private key signs. Keep it secret, and away from the computer that runs Tallador. There is no other copy.",
          "La clave privada firma. Guardala en secreto y fuera de la computadora donde corre Tallador. No hay otra copia.",
        ),
        t("Save the private key", "Guardar la clave privada"),
        () => download(`${ROOM}.key`, secret),
      ),
      step(
        t(
          "The public key checks. Give it now to whoever inspects the room.",
          "La clave pública comprueba. Dásela ahora a quien inspecciona la sala.",
        ),
        t("Save the public key", "Guardar la clave pública"),
        () => download(`${ROOM}.pub`, shared),
      ),
    ),
  );
}

function sealing() {
  const key = picker(true);
  const outcome = h("div", { role: "status" });
  const send = async () => {
    put(outcome);
    const { digits, sign } = await privateKeyIn(/** @type {File} */ (picked(key)));
    const statement = await (await ask(`room/statement`, { method: "POST", query: { key: digits } })).arrayBuffer();
    const line = new TextDecoder()
      .decode(statement)
      .replace('"signature":""', `"signature":"${await sign(statement)}"`);
    const { sessions, disputes, sealed_at } = JSON.parse(line);
    const name = `${ROOM}-${stamp(new Date(sealed_at))}.seal`;
    download(name, `${line}\n`);
    const covered = `${sessionsText(sessions)} ${t("and", "y")} ${disputesText(disputes)}`;
    const done = t(
      `The room is sealed in ${name}, among your downloads: ${covered}. Send it to the inspector today.`,
      `La sala quedó sellada en ${name}, entre tus descargas: ${covered}. Mandáselo hoy a quien inspecciona.`,
    );
    put(outcome, h("p.notice.right", done));
  };
  const about = t(
    "Seal at closing. The seal covers every session and dispute so far, and shows no card and no name.",
    "Sellá al cerrar. El sello cubre todas las sesiones y disputas hasta ahora, y no muestra cartas ni nombres.",
  );
  const stays = t("It ends in .key, and does not leave this device.", "Termina en .key, y no sale de este equipo.");
  const first = h(
    "details",
    h("summary", t("If the room has no key yet", "Si la sala todavía no tiene clave")),
    form(t("Make a key", "Crear una clave"), makeKey),
  );
  return h(
    "div.stack",
    h("p", about),
    form(t("Seal the room", "Sellar la sala"), send, field(t("Private key", "Clave privada"), key, stays)),
    outcome,
    first,
  );
}

/** @param {(checked: number) => void} progress */
async function checkSessions(progress) {
  const all = { checked: 0, summaries: 0, failures: /** @type {Failure[]} */ ([]) };
  let after = null;
  do {
    progress(all.checked);
    const some = await api("room/checks", { query: { after } });
    all.checked += some.checked;
    all.summaries += some.summaries;
    all.failures.push(...some.failures);
    after = some.next;
  } while (after !== null);
  return all;
}

/** @param {Failure[]} failures @param {string} whole */
function verdict(failures, whole) {
  if (!failures.length) return h("div.notice.right", h("b", whole));
  const texts = [...new Set(failures.map(({ text }) => text))];
  const more = numberText(texts.length - MOST_SHOWN);
  return h(
    "div.notice.wrong",
    h("b", t("The check failed", "La comprobación falló")),
    texts.slice(0, MOST_SHOWN).map((text) => h("p", text)),
    texts.length > MOST_SHOWN && h("p", t(`And ${more} more.`, `Y ${more} más.`)),
  );
}

const NO_SEAL = t(
  "With no seal, this cannot show a record that was rewritten whole by someone who controls the database.",
  "Sin un sello, esto no detecta un registro reescrito entero por quien controla la base de datos.",
);
const ANY_KEY = t(
  "Whose key signed it has NOT been checked, and anyone can make one. Choose the room's public key too.",
  "NO se comprobó de quién es la clave que lo firmó, y cualquiera puede crear una. Elegí también la clave pública de la sala.",
);
const KEY_ALONE = t(
  "A public key checks a seal. Choose the seal too.",
  "La clave pública comprueba un sello. Elegí también el sello.",
);

/** @param {File | undefined} seal @param {File | undefined} key @param {(checked: number) => void} progress */
async function check(seal, key, progress) {
  if (key && !seal) return problem(KEY_ALONE);
  const query = { name: seal?.name, key: key && (await publicKeyIn(key)) };
  const held = seal && (await api("room/seal-checks", { method: "POST", query, body: seal.slice(0, SEAL_BYTES) }));
  const all = !held || held.of_the_room ? await checkSessions(progress) : null;
  const whole = all
    ? t(`The record is whole: ${sessionsText(all.checked)}`, `El registro está íntegro: ${sessionsText(all.checked)}`)
    : t("The sealed session is whole", "La sesión sellada está íntegra");
  const summaries = t(
    `Simulations kept as summaries were not played again: ${numberText(all?.summaries ?? 0)}.`,
    `Simulaciones guardadas como resumen, que no se jugaron de nuevo: ${numberText(all?.summaries ?? 0)}.`,
  );
  return [
    verdict([...(held?.failures ?? []), ...(all?.failures ?? [])], whole),
    held?.told.map((/** @type {string} */ line) => h("p", line)),
    Boolean(all?.summaries) && h("p", summaries),
    !key && h("p.notice", seal ? ANY_KEY : NO_SEAL),
  ];
}

function checking() {
  const [seal, key] = [picker(false), picker(false)];
  const outcome = h("div.stack", { role: "status" });
  /** @param {number} count */
  const progress = (count) =>
    put(outcome, h("p", t(`Checking… ${sessionsText(count)} so far.`, `Comprobando… Van ${sessionsText(count)}.`)));
  const send = async () => {
    let found;
    try {
      found = await check(picked(seal), picked(key), progress);
    } finally {
      put(outcome, found);
    }
  };
  const about = t(
    "Checks that nothing stored was changed, deleted, added or moved. Tables play on meanwhile.",
    "Comprueba que nada de lo guardado se cambió, borró, agregó ni movió. Mientras tanto, las mesas siguen jugando.",
  );
  const fields = [
    field(
      t("An earlier seal", "Un sello anterior"),
      seal,
      t("Optional. It ends in .seal.", "Opcional. Termina en .seal."),
    ),
    field(
      t("Public key", "Clave pública"),
      key,
      t("The one that you were given beforehand. It ends in .pub.", "La que te dieron de antemano. Termina en .pub."),
    ),
  ];
  return h("div.stack", h("p", about), form(t("Check", "Comprobar"), send, fields), outcome);
}

await signedIn(TITLE, "seals", (/** @type {HTMLElement} */ main, /** @type {import("./access.js").Access} */ me) =>
  put(
    main,
    h("h1", TITLE),
    h(
      "div.seals",
      me.role === "manager" && panel(t("Seal the day", "Sellar el día"), sealing()),
      panel(t("Check the record", "Comprobar el registro"), checking()),
    ),
  ),
);
