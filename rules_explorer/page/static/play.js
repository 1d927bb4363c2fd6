// The phone page. Python sends its parts as HTML; an answer is dimmed from a tap until its own has come.

const PHONE_PAGE = `
  <div data-part="top"></div>
  <div data-part="standing"></div>
  <div data-part="home"></div>
  <div data-part="advice" aria-live="polite"></div>
  <div data-part="chips"></div>
  <div data-part="foes"></div>
  <div data-part="trend"></div>
  <div data-part="odds"></div>
  <div data-part="sheet"></div>
  <div class="rx-dock">
    <div class="rx-strip">
      <progress aria-label="Working it out" hidden></progress>
      <div data-part="notices" aria-live="polite"></div>
      <output class="rx-copied"></output>
      <p class="rx-gist" aria-hidden="true"></p>
    </div>
    <div data-part="controls"></div>
    <nav aria-label="This question">
      <button type="button" data-to="play">Play</button>
      <button type="button" data-to="odds">Odds</button>
      <button type="button" data-to="sheet">Sheet</button>
      ${inApp ? '<button type="button" data-to="views">More views</button>' : ""}
      <button type="button" data-ask="copy_link">Copy link</button>
    </nav>
  </div>
  <dialog class="rx-numbers"><div><h2></h2><div class="rx-grid"></div><button type="button" class="rx-button rx-close">Cancel</button></div></dialog>`;
const ANSWERS = ["advice", "odds"];
const WORKING = '<p class="rx-headline">Working it out…</p>';
const UNNUMBERED = ["ping", "chunk", "resend", "exact", "type"];
const NOT_WORTH_REPEATING = /^(arrive|stored|no_store|navigate|upload|home|views|play|party|keep_party|export|handout|rule|copy_.*)$/;

// Returns the model to send requests through.
function phonePage(model, root, el, signal) {
  el.insertAdjacentHTML("beforeend", PHONE_PAGE);
  root.classList.add("rx-play");
  root.toggleAttribute("data-in-safari", inSite && navigator.standalone === false); // only an iPhone or iPad has this
  const part = (name) => el.querySelector(`[data-part=${name}]`);
  const progress = el.querySelector("progress");
  const unheard = unheardTaps(model, signal);
  let [ticket, answered, where] = [0, 0, ""];
  let awaited; // the tab that was tapped last, while an answer that may turn the page is on its way

  function turnTo(screen) {
    root.dataset.screen = screen;
    el.querySelector("dialog").close();
    for (const button of el.querySelectorAll("[data-to]")) button.ariaCurrent = button.dataset.to === screen ? "page" : null;
    part("foes").scrollTop = 0;
    for (let outer = root; outer; outer = outer.parentElement) outer.scrollTop = 0;
  }

  function send(message, ...rest) {
    if (UNNUMBERED.includes(message.ask)) return model.send(message, ...rest);
    const numbered = { ...message, ticket: ++ticket };
    for (const name of [...ANSWERS, "home"]) part(name).ariaBusy = "true";
    part("controls").querySelectorAll(".rx-taps").forEach((taps) => (taps.ariaBusy = "true"));
    if (!NOT_WORTH_REPEATING.test(message.ask)) unheard.add(numbered);
    model.send(numbered, ...rest);
    if (message.ask === "arrive") unheard.leftAt(JSON.parse(message.value).query).forEach((tap) => send(tap));
  }

  function show({ place, question, refused, parts }) {
    const isElsewhere = where !== `${place} ${question}`;
    if (isElsewhere) {
      where = `${place} ${question}`;
      for (const name of ANSWERS) patchHtml(part(name), name === "advice" ? WORKING : "");
      for (const name of ["controls", "sheet", "chips", "foes", "trend"]) part(name).replaceChildren();
    }
    const tab = ["odds", "sheet"].includes(awaited) ? awaited : "play";
    const screen = place === "question" ? tab : place;
    if (isElsewhere || (awaited && screen !== root.dataset.screen)) turnTo(screen);
    [answered, awaited] = [ticket, undefined];
    root.toggleAttribute("data-refused", refused);
    for (const [name, html] of Object.entries(parts)) {
      patchHtml(part(name), html);
      showValues(part(name));
      part(name).ariaBusy = null;
    }
    if (place !== "question" || "odds" in parts) progress.hidden = true;
    el.querySelector(".rx-gist").textContent = part("advice").querySelector(".rx-headline")?.textContent ?? "";
  }

  model.on("msg:custom", (message) => {
    if (message.ticket && !message.isPreview) unheard.dropUpTo(message.ticket);
    if (message.parts && message.ticket === ticket) show(message);
    if ("progress" in message) Object.assign(progress, { hidden: false, value: message.progress });
  });
  el.querySelector("nav").addEventListener("click", ({ target }) => {
    const [from, to] = [awaited ?? root.dataset.screen, target.dataset.to];
    if (!to) return;
    el.querySelector(".rx-copied").replaceChildren();
    if (!root.hasAttribute("data-refused")) part("notices").replaceChildren();
    if ((from === "views") !== (to === "views")) send({ ask: to === "views" ? "views" : "play" });
    else if (!awaited || to !== "views") turnTo(to);
    if (answered !== ticket) awaited = to;
  }, { signal });
  const line = { send, get: (name) => model.get(name), on: (event, listener) => model.on(event, listener) };
  listenToThumbs(line, root, signal);
  return line;
}

// A list or a box that the user has touched no longer follows its HTML.
function showValues(part) {
  for (const list of part.querySelectorAll("select")) list.value = list.querySelector("[selected]")?.value ?? "";
  for (const box of part.querySelectorAll(".rx-field input:not(:focus)")) box.value = box.defaultValue;
}

// Taps that Python has not answered outlast the page, and are made again if it opens at the same place.
function unheardTaps(model, signal) {
  const key = `rules-explorer/unheard/${location.pathname}`;
  let taps = [];
  const forget = () => attempt(() => localStorage.removeItem(key));
  const keep = () => taps.length && attempt(() => localStorage.setItem(key, JSON.stringify({ query: model.get("query"), taps })));
  addEventListener("pagehide", keep, { signal });
  // A phone drops a hidden tab with no further word.
  document.addEventListener("visibilitychange", () => (document.hidden ? keep() : taps.length && forget()), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && inSite && forget(), { signal });
  return {
    add: (tap) => taps.push(tap),
    dropUpTo(ticket) {
      if (!taps.length) return;
      taps = taps.filter((tap) => tap.ticket > ticket);
      if (document.hidden) forget(), keep();
    },
    leftAt(query) {
      const left = attempt(() => JSON.parse(localStorage.getItem(key)));
      const isReload = performance.getEntriesByType("navigation")[0].type === "reload";
      forget();
      return left && (isReload || left.query === query.replace(/^\?/, "")) ? left.taps : [];
    },
  };
}
