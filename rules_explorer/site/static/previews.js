// What the site can show before Python has started. It never shows odds for other numbers than the user's.

const LAST_SCREEN = `${shelfOf()}screen`;

class Previews {
  #openings;
  #isUntouched = true;
  #last = {};

  constructor(openings) {
    this.#openings = openings;
  }

  // The messages that Python will answer this request with, if they are known.
  for({ ask, value = "" }) {
    if (ask === "arrive") return this.#onArriving(JSON.parse(value));
    if (ask === "navigate") [ask, value] = this.#tapFor(value);
    if (ask === "home") return this.#opening("home", "");
    const known = this.#isUntouched ? this.#opening(ask, value) : [];
    this.#isUntouched &&= ask === "open";
    return known;
  }

  // A live screen is kept, so that a player who comes back has it at once.
  remember(message) {
    if (message.traits) this.#last = { traits: message.traits };
    if (!message.parts) return;
    const screen = (this.#last.screen = { ...message, parts: { ...this.#last.screen?.parts, ...message.parts, notices: "" } });
    if (!message.parts.odds || message.refused || this.#last.traits.visiting) return;
    attempt(() => localStorage.setItem(LAST_SCREEN, JSON.stringify({ holdsFor: this.#holdsFor(this.#last.traits.query), messages: [{ traits: this.#last.traits }, screen] })));
  }

  #onArriving({ query, kind }) {
    const last = attempt(() => JSON.parse(localStorage.getItem(LAST_SCREEN)));
    if (last?.holdsFor === this.#holdsFor(query.replace(/^\?/, ""))) return last.messages;
    const [ask, name] = this.#tapFor(query);
    if (ask === "home") return this.#opening("home", "");
    this.#isUntouched = false;
    const isBare = /^\??(v=1&)?calculator=[^&]*$/.test(query);
    const likely = [this.#opening("open", name), this.#opening("link", name)];
    return likely.find(([first]) => `?${first?.traits.query}` === query) ?? (isBare && kind === "link" ? likely[1] : []);
  }

  #opening(ask, value) {
    const game = value.split(/[./]/)[0];
    const isOwn = Object.keys(storedEntries(SETTINGS.prefix)).some((key) => key.split("/")[3] === game);
    return (!isOwn && this.#openings[`${ask} ${value}`]) || [];
  }

  #tapFor(query) {
    const name = new URLSearchParams(query).get("calculator");
    return name ? ["open", name] : ["home", ""];
  }

  #holdsFor(query) {
    return JSON.stringify([import.meta.url, query, storedEntries(SETTINGS.prefix)]);
  }
}
