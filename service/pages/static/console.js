// A live table: the dealer's console, or with a seat's link that player's own view.

import { signedIn } from "./api.js";
import { controls } from "./controls.js";
import { FLAG, flagDispute } from "./disputes.js";
import { button, field, h, panel, place, put } from "./dom.js";
import { callFloorButton } from "./floor-call.js";
import { formDialog } from "./forms.js";
import { LineStatus } from "./line-status.js";
import { Line } from "./line.js";
import { drawOpening } from "./opening.js";
import { REOPEN_TITLE, drawClock, drawReopen, lineText, reason, writtenHand } from "./panels.js";
import { firstPlayers, invite, outOfChips, players } from "./players.js";
import { drawAccount } from "./session-card.js";
import { dialog, tell } from "./shell.js";
import { TableOrders } from "./table-orders.js";
import { drawTable } from "./table.js";
import { bookText, t } from "./words.js";

const TITLE = t("Console", "Consola");

class Console {
  constructor(main, me, session) {
    Object.assign(this, { main, me, drawn: {}, status: new LineStatus() });
    this.line = new Line(
      session,
      (view) => this.draw(view),
      (yes, refusal) => this.status.report(yes, refusal),
    );
    this.parts = {
      heading: h("div.strip"),
      clock: h("div"),
      tools: h("div.choices"),
      account: h("section.panel.closed"),
      table: h("div"),
      controls: h("div.stack", { tabindex: -1 }),
      trouble: h("div.trouble"),
      remedies: h("div.row.remedies", { tabindex: -1 }),
      reopen: h("div"),
      hand: h("ol.written", { tabindex: 0, "aria-label": t("The hand so far", "La mano hasta ahora") }),
      players: h("div.stack", { tabindex: -1 }),
      call: h("p.last-call", { "aria-live": "polite" }),
    };
    this.orders = new TableOrders(this.line, this.status, this.parts.trouble);
  }

  async start() {
    const { parts } = this;
    await this.line.refresh();
    put(
      this.main,
      h("div.strip.table-head", parts.heading, parts.clock),
      parts.account,
      h(
        `div.stage.live.${this.view.origin}`,
        h(
          "div.floor",
          parts.table,
          parts.tools,
          h(
            "section.panel.seated",
            h("h2", this.me.role === "seat" ? t("Your seat", "Tu asiento") : t("Players", "Jugadores")),
            parts.players,
          ),
        ),
        h(
          "div.side",
          h(
            "section.panel.stack.controls",
            { "aria-label": t("Controls", "Controles") },
            parts.controls,
            parts.trouble,
            parts.remedies,
            parts.call,
          ),
          panel(REOPEN_TITLE, parts.reopen),
          h("section.panel.hand", h("h2", t("The hand so far", "La mano hasta ahora")), parts.hand),
        ),
      ),
    );
    this.draw(this.view);
    setInterval(() => this.showClock(), 1000);
    addEventListener("keydown", (event) => this.shortcut(event));
    if (this.view.table) this.line.follow();
  }

  send(command) {
    return this.orders.send(command);
  }

  attempt(command) {
    return this.orders.attempt(command);
  }

  guard(work) {
    return this.orders.guard(work);
  }

  /** Only while the focus is in the controls, so that a stray key folds nobody's hand. */
  shortcut(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^[a-z]$/.test(key)) return;
    const control = this.parts.controls.contains(target) && this.parts.controls.querySelector(`[data-key=${key}]`);
    if (!control) return;
    event.preventDefault();
    control.select ? (control.focus(), control.select()) : control.click();
  }

  /** A part is drawn again only when what it shows has changed, so that typing and focus survive others' moves. */
  redraw(name, shows, content) {
    const [part, key] = [this.parts[name], JSON.stringify(shows)];
    if (this.drawn[name] === key) return;
    this.drawn[name] = key;
    const focused = part.contains(document.activeElement);
    put(part, content());
    if (focused) part.focus({ preventScroll: true });
  }

  draw(view) {
    const { parts } = this;
    const { scene, terms, table, step, moves, due, paid } = view;
    if (view.version !== this.view?.version) this.orders.movedOn();
    Object.assign(this, { view, since: performance.now() });
    const name = table?.name || t("Table", "Mesa");
    put(
      parts.heading,
      h("h1", h("bdi", name)),
      h(
        "p.terms",
        h("span.tag", { title: terms.source }, bookText(terms.rulebook, terms.room)),
        t(" Blinds ", " Ciegas "),
        terms.blinds,
        view.charges.map((charge) => ` · ${charge}`),
        table?.clock_speed > 1 && t(` · Clock ×${table.clock_speed}`, ` · Reloj ×${table.clock_speed}`),
      ),
    );
    this.nameTheTab(name);
    put(parts.table, drawTable(scene, terms.seats, table?.your_seat ?? this.me.seat));
    put(parts.reopen, drawReopen(scene));
    put(parts.hand, writtenHand(view.lines)).scrollTop = parts.hand.scrollHeight;
    const seats = Object.entries(scene).filter(([key]) => key.startsWith("seat"));
    const seated = seats.map(([, seat]) => seat && [seat.name, seat.stack, seat.state]);
    this.redraw("call", view.version, () => lineText(view.lines.findLast((line) => !line.quiet)));
    this.redraw(
      "controls",
      [
        step,
        moves,
        due,
        paid,
        scene.waiting,
        scene.hand,
        scene.boards,
        view.to_show,
        view.board,
        view.must_buy,
        view.ruling,
        view.ruled,
        table?.may,
        scene.hand || seated,
      ],
      () => [firstPlayers(view, this), controls(view, this), outOfChips(view, this)],
    );
    this.redraw("players", [seated, scene.hand > 0, view.on_break, view.sale_barred, table?.may], () => table && players(view, this));
    this.redraw("account", step === "nothing", () => step === "nothing" && drawAccount(view.session));
    this.redraw("tools", [table?.may, table?.dealer], () => this.tools());
    this.redraw("remedies", [table?.may, Boolean(table?.undo_to), scene.hand > 0, Boolean(view.floor)], () => this.remedies());
    this.showClock();
    this.main.querySelector(".live")?.setAttribute("data-version", view.version);
  }

  /** Among ten tabs, this says which is whose, and whose turn it is. */
  nameTheTab(name) {
    const { scene, table } = this.view;
    const yours = table?.your_seat && scene.turn?.seat === table.your_seat;
    document.title = [yours && t("Your turn", "Tu turno"), this.me.player, name, "Tallador"].filter(Boolean).join(" · ");
  }

  showClock() {
    const { scene, terms, table } = this.view;
    const now =
      table && scene.clock.running ? table.now + (performance.now() - this.since) * table.clock_speed : scene.at;
    put(this.parts.clock, drawClock(scene, terms.limit, now));
  }

  /** Asked afresh, since the reason may give the time that is left. */
  async end() {
    await this.line.refresh();
    const barred = this.view.end_barred;
    const wayOn = this.view.how_it_ends && h("p", this.view.how_it_ends);
    if (barred.length) dialog(t("The session cannot end yet", "La sesión todavía no puede terminar"), barred.map(reason), wayOn);
    else if (confirm(t("End the session?", "¿Terminar la sesión?"))) await this.send({ do: "end" });
  }

  tools() {
    const { session, table } = this.view;
    const may = table?.may ?? [];
    const staff = ["manager", "dealer"].includes(this.me.role);
    const watchLink = () =>
      this.guard(invite(t("Link for a spectator", "Enlace para un espectador"), { role: "spectator", session }));
    return [
      may.includes("change_dealer") && this.dealerButton(table.dealer),
      staff && table && button(t("Spectator's link", "Enlace para mirar"), watchLink),
      may.includes("end") && button(t("End", "Terminar"), () => this.guard(this.end())),
      h("a.button", { href: `replay#${new URLSearchParams({ session })}` }, t("Replay", "Repetición")),
    ];
  }

  dealerButton(dealer) {
    const title = t("Change of dealer", "Cambio de tallador");
    const input = () => h("input", { name: "dealer", required: true, maxlength: 80, autocomplete: "off" });
    const hint = t("Between two hands. The next ones count as theirs.", "Entre dos manos. Las siguientes cuentan como suyas.");
    const send = (values) => this.send({ do: "change_dealer", dealer: values.dealer.trim() });
    const ask = () => formDialog(title, t("Change", "Cambiar"), send, field(t("Who deals", "Quién reparte"), input(), hint));
    return button([t("Dealer: ", "Tallador: "), h("bdi", dealer ?? t("not named", "sin indicar"))], ask, { title });
  }

  remedies() {
    const opened = (id) => tell(t(`Dispute ${id} is open.`, `Quedó abierta la disputa ${id}.`));
    const { scene, table } = this.view;
    const may = table?.may ?? [];
    return [
      may.includes("call_floor") && this.view.floor && callFloorButton(() => this.view, this),
      may.includes("retract") &&
        button(t("Take back", "Deshacer"), () => this.attempt({ do: "retract", to_version: this.view.table.undo_to }), {
          disabled: !table.undo_to,
        }),
      this.me.role !== "spectator" &&
        scene.hand > 0 &&
        button(FLAG, () => flagDispute(this.view.session, this.me.role, this.view.scene.hand, opened)),
    ];
  }
}

function anotherTable(main, me) {
  const why = t("Your link is for another table.", "Tu enlace es para otra mesa.");
  const mine = h("a", { href: `console#session=${me.session}` }, t("Go to your table", "Ir a tu mesa"));
  put(main, h("h1", TITLE), h("p.notice", why, " ", mine));
}

await signedIn(TITLE, "console", (main, me) => {
  const session = me.session ?? place.get("session");
  addEventListener("hashchange", () => location.reload());
  if (session !== (place.get("session") ?? session)) return anotherTable(main, me);
  if (session) return new Console(main, me, session).start();
  return ["manager", "dealer"].includes(me.role) ? drawOpening(main, me.role) : location.replace("./");
});
