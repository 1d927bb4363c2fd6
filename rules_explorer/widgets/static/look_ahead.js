// Keeps the frames that the kernel sends ahead for one slider, so that moving it needs no round trip.

const QUIET_MS = 50; // a passing pointer asks for nothing, and a drag keeps the kernel to itself

const sliderAround = (element) => element.closest(".rx-inputs .widget-slider");
const nameOf = (slider) => slider.className.match(/\brx-input-(\S+)/)[1];
const valueOf = (slider) => Number(slider.querySelector(".noUi-handle").getAttribute("aria-valuetext")); // aria-valuenow is rounded
const isHeld = (slider) => slider?.matches(":focus-within, :has(.noUi-active)");

class LookAhead {
  #model;
  #slider;
  #frames = new Map();
  #holdsFor;
  #complete = false;
  #timer;
  #asking = false;
  #askAgain = false;

  constructor(model) {
    this.#model = model;
  }

  // Calls `show` with a frame whenever a slider under `root` comes to a value that has one.
  watch(root, show, signal) {
    const showIfKnown = () => this.frame() && show(this.frame());
    for (const type of ["pointerover", "focusin"])
      root.addEventListener(type, ({ target }) => this.#follow(sliderAround(target)), { signal });
    const moves = new MutationObserver((changes) => {
      const moved = changes.map(({ target }) => sliderAround(target));
      this.#follow(moved.find(isHeld));
      if (moved.includes(this.#slider)) showIfKnown();
    });
    moves.observe(root, { subtree: true, attributeFilter: ["aria-valuetext"] });
    this.#model.on("msg:custom", (batch) => {
      if (!this.#slider || batch.slider !== nameOf(this.#slider)) return;
      this.#keep(batch);
      showIfKnown();
    });
    signal.addEventListener("abort", () => {
      moves.disconnect();
      clearTimeout(this.#timer);
    });
  }

  // The frame for where the slider stands now, which may be ahead of the kernel's.
  frame() {
    if (this.#slider?.isConnected && this.#model.get("status") === "ready") return this.#frames.get(valueOf(this.#slider));
  }

  // To be called when the kernel has answered. The frames hold for as long as only their slider moves.
  catchUp() {
    if (!this.#slider) return;
    const name = nameOf(this.#slider);
    const { [name]: value, ...others } = this.#model.get("inputs");
    const holdsFor = JSON.stringify([name, others, this.#model.get("edition")]);
    if (holdsFor !== this.#holdsFor) this.#forget();
    this.#holdsFor = holdsFor;
    if (this.#model.get("status") !== "ready") return;
    this.#frames.set(value, this.#model.get("packed"));
    if (this.#slider.matches(":hover, :focus-within")) this.#askSoon();
  }

  #follow(slider) {
    if (!slider) return;
    if (slider !== this.#slider) {
      this.#forget();
      [this.#slider, this.#asking] = [slider, false];
      this.catchUp();
    }
    this.#askSoon();
  }

  #forget() {
    this.#frames.clear();
    this.#complete = false;
    this.#askAgain = true; // a batch on its way leaves out the frames that were here
    delete this.#slider?.dataset.ahead;
  }

  #askSoon() {
    clearTimeout(this.#timer);
    if (this.#complete) return;
    this.#timer = setTimeout(() => {
      this.#askAgain = this.#asking;
      if (this.#asking) return;
      this.#asking = true;
      this.#model.send({ ask: "ahead", slider: nameOf(this.#slider), have: [...this.#frames.keys()] });
    }, QUIET_MS);
  }

  #keep({ frames, rest }) {
    for (const [value, frame] of frames) this.#frames.set(value, frame);
    this.#asking = false;
    if (rest === "now" || this.#askAgain) return this.#askSoon();
    this.#complete = rest === "none";
    this.#slider.dataset.ahead = this.#frames.size;
  }
}
