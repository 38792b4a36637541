// What stands beside the table: the turn, the reopen status, the clock and the written hand.

import { card } from "./cards.js";
import { h, icon } from "./dom.js";
import { bookText, capital, clockText, listed, seatText, t } from "./words.js";

export const source = (cited) => h(`small.source.${cited.authority}`, cited.source);

export const reason = (cited) => h("p.reason", cited.text, source(cited));

export const ways = (turn) =>
  h(
    "ul.ways",
    turn.ways.map((way) => h("li", capital(way))),
  );

export function whoseTurn(scene) {
  if (!scene.turn) return h("p.whose.nobody", scene.waiting);
  const { seat } = scene.turn;
  return h(
    "p.whose",
    t("To act: ", "Habla: "),
    h("bdi", scene[`seat${seat}`]?.name),
    h("span", ` · ${seatText(seat)}`),
  );
}

function elsewhere(other) {
  const book = bookText(other.rulebook);
  if (other.same) return h("p.other", t(`${book} would allow the same.`, `${book} permitiría lo mismo.`));
  return h(
    "div.other.differs",
    h("b", t(`${book} would allow instead:`, `En cambio, ${book} permitiría:`)),
    ways(other),
    other.reasons.map(reason),
  );
}

/** A reason that a notice on show already gives is not repeated. */
export function drawTurn(scene, notices) {
  const fresh = (cited) => !notices.some((notice) => notice.text === cited.text);
  const { turn } = scene;
  return [whoseTurn(scene), turn && [ways(turn), scene.others.flatMap((other) => other.why_here ?? []).slice(0, 1).map(reason), turn.reasons.filter(fresh).map(reason), scene.others.map(elsewhere)]];
}

export function drawReopen(scene) {
  if (!scene.reopen.length)
    return h("p.muted", t("No round of betting is open.", "No hay una ronda de apuestas abierta."));
  const row = ({ seats, names, open, why }) => {
    const numbered = names.length > 1 ? t("Seats ", "Asientos ") + listed(names) : seatText(names[0]);
    const who = names.join() === seats.join() ? numbered : capital(listed(names));
    return h(
      "li",
      icon(open ? "right" : "lock"),
      h("span", h("b", `${who}: ${open ? t("open", "abierta") : t("closed", "cerrada")}. `), `${capital(why)}.`),
    );
  };
  return h("ul.reopen", scene.reopen.map(row));
}

export const REOPEN_TITLE = t("Reopening of the betting", "Reapertura de las apuestas");

export function drawClock(scene, limit, now = scene.at) {
  const left =
    scene.clock.running && limit > now && t(`${clockText(limit - now)} left`, `quedan ${clockText(limit - now)}`);
  return h(
    `p.clock.${scene.clock.urgent ? "urgent" : ""}`,
    h("b", clockText(now)),
    left && h("span", left),
    h("span", scene.clock.text),
  );
}

/** A line of the written hand, with its cards drawn. They come last in it, after any name that looks like one. */
export function lineText(line) {
  const written = line.cards?.join(" ");
  const at = written ? line.text.lastIndexOf(written) : -1;
  if (at < 0) return line.text;
  return [line.text.slice(0, at), h("span.inline-cards", line.cards.map(card)), line.text.slice(at + written.length)];
}

/** `lines` have their versions. Those that were later taken back are struck out. */
export function writtenHand(lines, content = lineText) {
  const undone = (line) =>
    lines.some(
      (later) =>
        later.version > line.version &&
        (later.back_to < line.version || (!line.stands && later.play_back_to < line.version)),
    );
  return lines
    .filter((line) => !line.quiet)
    .map((line) =>
      h(
        `li.${line.heading ? "heading" : ""}`,
        { "data-version": line.version },
        undone(line) ? h("s", content(line)) : content(line),
      ),
    );
}
