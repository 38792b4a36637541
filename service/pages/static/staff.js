// The room's staff: who has access, giving it and withdrawing it. An auditor only reads.

import { staffList } from "./access.js";
import { api, Refusal, ROLES, request, signedIn } from "./api.js";
import { button, field, h, panel, put } from "./dom.js";
import { form, formDialog } from "./forms.js";
import { showStaffLink } from "./links.js";
import { problem, tell } from "./shell.js";
import { locale, t } from "./words.js";

/** @typedef {import("./access.js").Access} Access */

/** @type {import("./access.js").Requester} */
const ask = request;

const TITLE = t("Staff", "Personal");
const NAMELESS = t("No name", "Sin nombre");
const DUTIES = {
  dealer: t(
    "Opens and runs tables, audits hands and flags disputes.",
    "Abre y lleva mesas, audita manos y abre disputas.",
  ),
  auditor: t(
    "Reads everything, with the cards of finished hands, and resolves disputes. Runs no table.",
    "Lee todo, con las cartas de las manos terminadas, y resuelve disputas. No lleva mesas.",
  ),
  manager: t(
    "Runs tables, makes the floor's decisions, resolves disputes, and gives and withdraws access.",
    "Lleva mesas, toma las decisiones de sala, resuelve disputas, y da y retira accesos.",
  ),
};

/** @param {string} moment */
const when = (moment) =>
  new Date(moment).toLocaleString(locale, { dateStyle: "short", timeStyle: "short", hour12: false });

/** @param {Access} access */
const whose = ({ label, role }) => `${label ?? NAMELESS} (${ROLES[role].toLowerCase()})`;

const nameField = () =>
  field(
    t("Full name", "Nombre y apellido"),
    h("input", { name: "label", required: true, maxlength: 80, pattern: ".*\\S.*", autocomplete: "off" }),
    t("It signs their rulings and disputes.", "Con este nombre se firman sus decisiones y disputas."),
  );

class StaffPage {
  /** @type {Access[]} */
  everyone = [];
  listing = h("div.stack", { tabindex: -1 });
  trouble = h("div.trouble");

  /** @param {Access} me */
  constructor(me) {
    this.me = me;
    this.manages = me.role === "manager";
  }

  /** @param {HTMLElement} main */
  async start(main) {
    await this.refresh();
    put(
      main,
      h("h1", TITLE),
      h(
        "div.staff",
        this.manages && panel(t("Give access", "Dar un acceso"), this.giving()),
        panel(t("Who has access", "Quiénes tienen acceso"), this.trouble, this.listing),
      ),
    );
  }

  giving() {
    const roles = Object.entries(DUTIES).map(([role, duties]) =>
      h(
        "label.check",
        h("input", { type: "radio", name: "role", value: role, checked: role === "dealer" }),
        h("span", h("b", ROLES[/** @type {Access["role"]} */ (role)]), h("small", duties)),
      ),
    );
    /** @param {{label: string, role: string}} values */
    const send = async ({ label, role }) => {
      await this.give({ label: label.trim(), role });
      asking.reset();
      await this.refresh();
    };
    const asking = form(
      t("Make their link", "Crear su enlace"),
      send,
      nameField(),
      h("fieldset.stack", h("legend.unseen", t("Role", "Rol")), roles),
    );
    return asking;
  }

  /** @param {{role: string, label?: string | undefined, session?: string | undefined}} grant */
  async give(grant) {
    const made = await api("tokens", { json: grant });
    showStaffLink(t(`Link for ${whose(made)}`, `Enlace para ${whose(made)}`), made.link);
  }

  /** Does the work, and shows the list as it then is. @param {() => Promise<unknown>} work */
  async attempt(work) {
    try {
      put(this.trouble);
      await work();
      await this.refresh();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      put(this.trouble, problem(error.message));
    }
  }

  /** @param {Access} access */
  withdraw(access) {
    const question = t(
      `Withdraw the access of ${whose(access)}? It stops working at once.`,
      `¿Retirar el acceso de ${whose(access)}? Deja de servir en el acto.`,
    );
    if (!confirm(question)) return;
    this.attempt(async () => {
      await ask(`tokens/${access.id}`, { method: "DELETE" });
      tell(t("The access is withdrawn.", "Se retiró el acceso."));
      this.listing.focus();
    });
  }

  /** For a lost link or a new tablet. @param {Access} access */
  replace(access) {
    const question = t(
      `Make a new link for ${whose(access)}? The access that they have now stops working.`,
      `¿Crear un enlace nuevo para ${whose(access)}? El acceso que tiene ahora deja de servir.`,
    );
    if (!confirm(question)) return;
    this.attempt(async () => {
      await ask(`tokens/${access.id}`, { method: "DELETE" });
      await this.give({ role: access.role, label: access.label ?? undefined, session: access.session ?? undefined });
    });
  }

  /** @param {Access} access */
  name(access) {
    /** @param {{label: string}} values */
    const send = async ({ label }) => {
      await ask(`tokens/${access.id}/label`, { json: { label: label.trim() } });
      if (access.id === this.me.id) location.reload();
      else await this.refresh();
    };
    formDialog(t("Whose access is it?", "¿De quién es este acceso?"), t("Save", "Guardar"), send, nameField());
  }

  /** @param {Access} access */
  history({ issued_by, issued_at, revoked_at }) {
    const giver = this.everyone.find(({ id }) => id === issued_by)?.label;
    return [
      t(`Given on ${when(issued_at)}`, `Dado el ${when(issued_at)}`),
      giver && [t(" by ", " por "), h("bdi", giver)],
      revoked_at && t(`. Ended on ${when(revoked_at)}`, `. Terminó el ${when(revoked_at)}`),
    ];
  }

  /** One's own access ends only by signing out, which sees that a manager is left. @param {Access} access */
  entry(access) {
    const mine = access.id === this.me.id;
    /** @param {string} label @param {() => void} onclick */
    const action = (label, onclick) => button(label, onclick, { "aria-label": `${label}: ${whose(access)}` });
    const actions = [
      !access.label && action(t("Add a name", "Poner nombre"), () => this.name(access)),
      !mine && action(t("New link", "Enlace nuevo"), () => this.replace(access)),
      !mine && action(t("Withdraw", "Retirar"), () => this.withdraw(access)),
    ];
    const waiting = access.link_opened === false && !access.revoked_at;
    return h(
      "li",
      h(
        "div",
        h(
          "p.who",
          h("b", h("bdi", access.label ?? NAMELESS)),
          h("span.tag", ROLES[access.role]),
          mine && h("span.tag.incomplete", t("You", "Vos")),
          access.session && h("span.tag.incomplete", t("One table only", "Una sola mesa")),
          waiting && h("span.tag.note", t("Link not opened", "Enlace sin abrir")),
        ),
        h("small", this.history(access)),
      ),
      this.manages && !access.revoked_at && h("div.row", actions),
    );
  }

  async refresh() {
    this.everyone = await staffList(request);
    const standing = this.everyone.filter((each) => !each.revoked_at);
    const ended = this.everyone.filter((each) => each.revoked_at);
    /** @param {Access} access */
    const order = (access) => (access.id === this.me.id ? "" : whose(access));
    standing.sort((one, other) => order(one).localeCompare(order(other), locale));
    /** @param {Access[]} some */
    const list = (some) =>
      h(
        "ul",
        some.map((each) => this.entry(each)),
      );
    const earlier = t(`Access that has ended (${ended.length})`, `Accesos terminados (${ended.length})`);
    put(this.listing, list(standing), ended.length > 0 && h("details", h("summary", earlier), list(ended)));
  }
}

await signedIn(TITLE, "staff", (/** @type {HTMLElement} */ main, /** @type {Access} */ me) =>
  new StaffPage(me).start(main),
);
