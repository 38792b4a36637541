// The replay page, served or as one file. Its address always names the position on show.

import { api, sessionPath, signedIn } from "./api.js";
import { button, h, place, put } from "./dom.js";
import { carried, copyLink, shell } from "./shell.js";
import { Viewer } from "./viewer.js";
import { offline, t } from "./words.js";

const TITLE = t("Replay", "Repetición");

function show(main, data) {
  let position, pending;
  const note = () => place.set(position);
  const moved = (at, seat) => {
    position = { at, seat };
    clearTimeout(pending); // Browsers refuse a page that rewrites its address at every step of a held key.
    pending = setTimeout(note, 120);
  };
  const share = button(t("Copy link", "Copiar enlace"), () => (note(), copyLink(location.href)));
  const viewer = new Viewer(data, { moved, tools: [share] });
  const follow = () => {
    const [at, seat] = [parseInt(place.get("at")), parseInt(place.get("seat"))];
    viewer.goToVersion(at || data.start || data.hands[0]?.dealt || data.first);
    viewer.seeFrom(seat);
  };
  put(main, h("h1.unseen", `${TITLE}: ${data.session}`), viewer.element);
  document.title = `${TITLE} ${data.session} · Tallador`;
  addEventListener("hashchange", follow);
  follow();
}

async function fetched(main) {
  const [session, hand] = [place.get("session") ?? "last", place.get("hand")];
  put(main, h("p.muted", { role: "status" }, t("Loading the session…", "Cargando la sesión…")));
  const data = await api(sessionPath(session, "/reel"), { query: { hand } });
  place.set({ session: data.session });
  addEventListener(
    "hashchange",
    () => (place.get("session") !== data.session || place.get("hand") !== hand) && location.reload(),
  );
  show(main, data);
}

if (offline) show(shell(TITLE), await carried());
else await signedIn(TITLE, null, fetched);
