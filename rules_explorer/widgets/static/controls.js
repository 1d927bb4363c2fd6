// What ipywidgets' controls leave out: names for screen readers, buttons for thumbs, and care with typed text.

// A swipe that starts on a slider would move it, so a phone gets − and + in its place.
function addSteps(slider) {
  for (const [textContent, key, name] of [["−", "ArrowLeft", "less"], ["+", "ArrowRight", "more"]]) {
    const ariaLabel = `${slider.querySelector(".widget-label").textContent}: ${name}`;
    const onclick = () => slider.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key }));
    slider.append(Object.assign(document.createElement("button"), { type: "button", className: `rx-step rx-step-${name}`, textContent, ariaLabel, onclick }));
  }
}

function completeControls(root) {
  const set = (element, name, value) => {
    if (element && element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  };
  for (const slider of root.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector(".widget-label").textContent;
    set(slider.querySelector(".noUi-handle"), "aria-label", label);
    set(slider.querySelector(".widget-readout"), "role", "textbox");
    set(slider.querySelector(".widget-readout"), "aria-label", `${label}, typed`);
    if (onPhone && !slider.querySelector(".rx-step")) addSteps(slider);
  }
  for (const tab of root.querySelectorAll(".rx-tab-box button")) set(tab, "aria-pressed", tab.classList.contains("mod-active"));
  for (const fold of root.querySelectorAll(".rx-more")) set(fold, "aria-expanded", fold.classList.contains("rx-open"));
  for (const notices of root.querySelectorAll(".rx-notices")) set(notices, "aria-live", "polite");
}

// What finds a control again after the kernel has had it drawn afresh.
function selectorOf(field) {
  if (field.dataset.focus) return `[data-focus=${field.dataset.focus}]`;
  const control = field.closest(".rx-control");
  if (control && field.matches("input, .widget-readout")) return `.rx-input-${nameOf(control)} :is(input, .widget-readout)`;
}

const nameOf = (control) => control.className.match(/\brx-input-(\S+)/)[1];
const textOf = (field) => field.value ?? field.textContent;

// An answer to an earlier change may replace a field, or its text, while the user types there.
// Then the text is typed again. `overwritten` is first told of the field.
function keepTyping(root, signal, overwritten) {
  const options = { signal, capture: true };
  let draft, watching;
  function restore() {
    const field = draft && root.querySelector(draft.selector);
    if (!field || (field === draft.field && textOf(field) === draft.text)) return;
    const { text } = draft;
    overwritten(field);
    field.closest("details")?.toggleAttribute("open", true);
    field.focus({ preventScroll: true });
    if (document.activeElement !== field) return void (draft = undefined);
    // A field whose value is merely set would report no change.
    document.execCommand("selectAll");
    document.execCommand("insertText", false, text);
    draft = { ...draft, field, text: textOf(field) };
  }
  // No event tells that a field's value was set.
  function watch() {
    restore();
    watching = draft && !signal.aborted && requestAnimationFrame(watch);
  }
  root.addEventListener("input", ({ target: field, inputType }) => {
    const selector = inputType && selectorOf(field);
    draft = selector && { selector, field, text: textOf(field) };
    watching ||= requestAnimationFrame(watch);
  }, options);
  addEventListener("keydown", ({ key }) => {
    restore();
    if (key === "Enter") draft = undefined;
  }, options);
  addEventListener("pointerdown", ({ target }) => {
    restore();
    if (target !== draft?.field) draft = undefined;
  }, options);
  root.addEventListener("blur", ({ target }) => unlessRemoved(target, () => (draft = undefined)), options);
}

// The answer is dimmed while text is unfinished. ipywidgets would read a slider's 6,25 as 6, and
// its 99 as the highest value, so the kernel reads what is typed there.
function watchTyping(model, root, signal) {
  const options = { signal, capture: true };
  const isReadout = (field) => field.matches(".rx-inputs .widget-readout");
  const untyped = new WeakMap();
  function finish(readout) {
    if (!untyped.has(readout)) return;
    model.send({ ask: "type", value: `${nameOf(readout.closest(".rx-control"))}=${readout.textContent}` });
    readout.textContent = untyped.get(readout);
    untyped.delete(readout);
  }
  const begin = (field) => isReadout(field) && untyped.set(field, field.textContent);
  keepTyping(root, signal, begin);
  root.addEventListener("beforeinput", ({ target }) => untyped.has(target) || begin(target), options);
  root.addEventListener("input", ({ target }) => {
    if (target.matches(".rx-inputs :is(.widget-readout, input[type=text])")) root.toggleAttribute("data-typing", true);
  }, options);
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    root.toggleAttribute("data-typing", false);
    if (isReadout(event.target)) event.stopPropagation(), event.preventDefault(), finish(event.target);
  }, options);
  root.addEventListener("blur", (event) => {
    const field = event.target;
    root.toggleAttribute("data-typing", false);
    if (isReadout(field)) event.stopPropagation(), unlessRemoved(field, () => finish(field));
  }, options);
  // JupyterLab cancels what Enter does in a field that is not its own.
  root.addEventListener("keydown", (event) => {
    const field = inLab && event.key === "Enter" && event.target.closest(".widget-html input");
    if (!field) return;
    event.preventDefault();
    field.form ? field.form.requestSubmit() : field.blur();
  }, options);
}

// HTML that the kernel sends again takes the focus with it. Returns the function that puts it back.
function keepFocus(root, signal) {
  let selector;
  document.addEventListener("focusin", ({ target }) => (selector = root.contains(target) && selectorOf(target)), { signal });
  root.addEventListener("blur", ({ target }) => unlessRemoved(target, () => (selector = undefined)), { signal, capture: true });
  return () => selector && document.activeElement === document.body && root.querySelector(selector)?.focus({ preventScroll: true });
}
