// Builds elements. Text only ever becomes a text node, so nothing that a user typed can be read as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, ...children);
}

/** `h("p.note", {title}, child, ...)`: the attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = fill(document.createElement(tag), attributes, rest);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children. Lists are flattened, and what is absent is left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const panel = (title, ...children) => h("section.panel", h("h2", title), children);

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export const unseen = (text) => h("span.unseen", text);

/** `choices` are pairs of value and label. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label));
  return h("select", attributes, options);
}

export function grid(caption, headings, rows) {
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((heading) => h("th", { scope: "col" }, heading)),
    ),
  );
  const body = h(
    "tbody",
    rows.map((cells) =>
      h(
        "tr",
        cells.map((cell) => h("td", cell)),
      ),
    ),
  );
  return h("div.scrolls", { tabindex: 0, role: "group", "aria-label": caption }, h("table", head, body));
}

const ICONS = {
  start: "M5 5v14M19 5l-9 7 9 7z",
  end: "M19 5v14M5 5l9 7-9 7z",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  backStreet: "M12 5l-7 7 7 7M19 5l-7 7 7 7",
  nextStreet: "M12 5l7 7-7 7M5 5l7 7-7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  right: "M4 13l5 5L20 7",
  wrong: "M6 6l12 12M18 6L6 18",
  corrected: "M4 12a8 8 0 1 0 3-6.2M4 4v5h5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  all_in: "M12 4l9 16H3z",
  dead_button: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M6.5 17.5l11-11",
  violation: "M12 2l10 10-10 10L2 12zM12 8v5M12 16v.1",
  note: "M4 4h16v16H4zM12 11v6M12 7.5v.1",
  incident: "M4 18h16M6 18v-6a6 6 0 0 1 12 0v6M12 3v3M10 21h4",
  dispute: "M6 21V4h13l-3 4.5 3 4.5H6",
};

export const icon = (name) =>
  svg("svg", { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** Storage can be switched off or full. The page then works for this visit alone. */
export function kept(name, shelf = "localStorage") {
  const key = `tallador.${name}`;
  return {
    get() {
      try {
        return JSON.parse(window[shelf].getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        window[shelf].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

let unwritten = {};
let writing;

/** A page keeps its place in the address's fragment, which is never sent anywhere. */
export const place = {
  get: (name) => new URLSearchParams(location.hash.slice(1)).get(name),
  /** Also writes what `setSoon` holds back, so that the address is then right for a reload or a link. */
  set(values = {}) {
    const all = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of Object.entries({ ...unwritten, ...values }))
      value ? all.set(name, value) : all.delete(name);
    unwritten = {};
    clearTimeout(writing);
    history.replaceState(null, "", `#${all}`);
  },
  /** Browsers refuse a page that rewrites its address at every step of a held key. */
  setSoon(values) {
    Object.assign(unwritten, values);
    clearTimeout(writing);
    writing = setTimeout(() => place.set(), 120);
  },
};
