// The replay page, served or as one file. Its address always names the position on show.

import { api, request, sessionPath, signedIn } from "./api.js";
import { DISPUTES, flagDispute, showDisputes } from "./disputes.js";
import { button, h, place, put } from "./dom.js";
import { showReport } from "./paper.js";
import { accountButton, sessionHeading } from "./session-card.js";
import { carried, copyLink, shell, tell } from "./shell.js";
import { Viewer } from "./viewer.js";
import { WHAT_IF, showWhatIf } from "./whatif.js";
import { offline, t } from "./words.js";

const TITLE = t("Replay", "Repetición");
const STAFF = ["manager", "dealer", "auditor"];

/** `toolsFor`, given a way to reach the viewer, makes what only a served page can offer. */
function show(main, data, toolsFor = () => null, staff = false) {
  const moved = (at, seat) => place.setSoon({ at, seat });
  const share = button(t("Copy link", "Copiar enlace"), () => (place.set(), copyLink(location.href)));
  const viewer = new Viewer(data, { moved, tools: [toolsFor(() => viewer), share] });
  const follow = () => {
    const [at, seat] = [parseInt(place.get("at")), parseInt(place.get("seat"))];
    const disputed = place.get("dispute") && data.marks.find((mark) => mark.kind === "violation");
    viewer.goToVersion(at || data.start || disputed?.moment || data.hands[0]?.dealt || data.first);
    viewer.seeFrom(seat);
  };
  put(main, h("h1.unseen", `${TITLE}: ${data.session}`), sessionHeading(data.facts, staff && data.session), viewer.element);
  document.title = `${TITLE} ${data.session} · Tallador`;
  addEventListener("hashchange", follow);
  follow();
}

// The replay's marks change too.
const changed = (dispute) => (place.set({ show: "disputes", dispute }), location.reload());
const trouble = (error) => tell(error.message);

function whatIfTool(session, role, viewer) {
  const ask = (query) => api(sessionPath(session, "/whatif"), { query });
  const asStaff = ({ hand, citation }) => showDisputes(session, role, hand, changed, null, citation).catch(trouble);
  const asPlayer = ({ hand, citation }) => flagDispute(session, role, hand, () => location.reload(), citation);
  const cite = (STAFF.includes(role) && asStaff) || (role === "seat" && asPlayer) || null;
  return button(WHAT_IF, () => showWhatIf(ask, viewer(), cite));
}

function staffTools(session, role, viewer) {
  const hand = () => viewer().reel.scenes[viewer().index].hand || null;
  const report = async () =>
    showReport(await (await request(sessionPath(session, "/report"), { query: { hand: hand() } })).text());
  const disputes = (only) => showDisputes(session, role, hand(), changed, only);
  const linked = () => (place.set({ show: null }), disputes(place.get("dispute")).catch(trouble));
  if (place.get("show") === "disputes" || place.get("dispute")) queueMicrotask(linked);
  return [
    button(t("Report", "Informe"), () => report().catch(trouble)),
    accountButton(session),
    button(DISPUTES, () => disputes().catch(trouble)),
  ];
}

async function fetched(main, me) {
  const [session, hand] = [place.get("session") ?? me.session, place.get("hand")];
  if (!session) return location.replace("./");
  put(main, h("p.muted", { role: "status" }, t("Loading the session…", "Cargando la sesión…")));
  const data = await api(sessionPath(session, "/reel"), { query: { hand } });
  place.set({ session: data.session });
  const named = () => ["session", "hand", "dispute"].map(place.get).join();
  const loaded = named();
  addEventListener("hashchange", () => named() !== loaded && location.reload());
  const staff = STAFF.includes(me.role);
  const tools = (viewer) => [
    whatIfTool(data.session, me.role, viewer),
    staff && staffTools(data.session, me.role, viewer),
  ];
  show(main, { ...data, seat: me.seat }, tools, staff);
}

if (offline) show(shell(TITLE), await carried());
else await signedIn(TITLE, null, fetched);
