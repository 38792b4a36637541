// A session's frames, and the ways to move among them. A position is an index into the frames.

import { UNKNOWN } from "./cards.js";

/** A line that is still to come, without its cards or what it goes on to say of them. */
export function faceDown(line) {
  const at = line.cards ? line.text.lastIndexOf(line.cards.join(" ")) : -1;
  if (!line.cards || line.cards.every((card) => card === UNKNOWN)) return line;
  const cards = line.cards.map(() => UNKNOWN);
  return { ...line, cards, text: `${at < 0 ? "" : line.text.slice(0, at)}${cards.join(" ")}`, unseen: true };
}

export class Reel {
  constructor(data) {
    Object.assign(this, data);
    let scene = {};
    this.scenes = data.frames.map((changes) => (scene = { ...scene, ...changes }));
    this.last = this.scenes.length - 1;
    this.handStops = data.hands.map((hand) => this.indexOf(hand.dealt ?? hand.first));
    const flops = this.scenes.flatMap(({ line, boards }, index) => (line.heading && boards[0].length ? [index] : []));
    const endings = data.hands.filter((hand) => hand.last).map((hand) => this.indexOf(hand.last));
    this.streetStops = [...this.handStops, ...flops, ...endings].sort((a, b) => a - b);
  }

  indexOf(version) {
    return Math.min(this.last, Math.max(0, version - this.first));
  }

  /** Where a mark is best seen: for a wrong move, the decision just before it. */
  indexOfMark(mark) {
    return this.indexOf(mark.moment ?? mark.version);
  }

  /** The next of these stops in that direction, or else the end. */
  stop(stops, index, direction) {
    return direction > 0
      ? (stops.find((stop) => stop > index) ?? this.last)
      : (stops.findLast((stop) => stop < index) ?? 0);
  }

  /** Its place among the hands: -1 before the first. */
  handAt(index) {
    return this.hands.findLastIndex((hand) => this.indexOf(hand.first) <= index);
  }

  line(index, viewer) {
    const { line } = this.scenes[index];
    return { ...(viewer && line.public && line.owner !== viewer ? line.public : line), version: this.first + index };
  }

  /** From a hand's start to the next one's, so that what happens between hands is told too. */
  lines(place, viewer) {
    const from = place < 0 ? 0 : this.indexOf(this.hands[place].first);
    const to = this.hands[place + 1] ? this.indexOf(this.hands[place + 1].first) : this.last + 1;
    return Array.from({ length: to - from }, (_, n) => this.line(from + n, viewer));
  }

  /** With a viewer, the other seats show only what Python says was public. */
  scene(index, viewer) {
    const scene = this.scenes[index];
    if (!viewer) return scene;
    const seen = { ...scene, burns: scene.burns.map(() => UNKNOWN) };
    for (let number = 1; number <= this.terms.seats; number++) {
      const seat = scene[`seat${number}`];
      if (!seat) continue;
      const cards =
        number === viewer ? seat.cards : seat.cards.map((_, n) => scene.public.cards[number]?.[n] ?? UNKNOWN);
      seen[`seat${number}`] = { ...seat, cards, chance: scene.public.chances ? seat.chance : null };
    }
    return seen;
  }
}
