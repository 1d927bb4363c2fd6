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

// The answer is dimmed while text is unfinished. ipywidgets would read a slider's 6,25 as 6, and
// its 99 as the highest value, so the kernel reads what is typed there.
function watchTyping(model, root, signal) {
  const options = { signal, capture: true };
  const readoutOf = ({ target }) => target.closest(".rx-inputs .widget-readout");
  let untyped;
  function finish(event) {
    root.toggleAttribute("data-typing", false);
    const readout = readoutOf(event);
    if (!readout) return;
    event.stopPropagation();
    if (event.type === "keydown") event.preventDefault();
    if (untyped === undefined) return;
    const [name, typed] = [readout.closest(".widget-slider").className.match(/\brx-input-(\S+)/)[1], readout.textContent];
    [readout.textContent, untyped] = [untyped, undefined];
    model.send({ ask: "type", value: `${name}=${typed}` });
  }
  root.addEventListener("beforeinput", (event) => {
    if (event.inputType === "insertLineBreak") return;
    if (event.target.closest(".rx-inputs :is(.widget-readout, input[type=text])")) root.toggleAttribute("data-typing", true);
    untyped ??= readoutOf(event)?.textContent;
  }, options);
  root.addEventListener("keydown", (event) => event.key === "Enter" && finish(event), options);
  root.addEventListener("blur", finish, options);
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
  let key;
  document.addEventListener("focusin", ({ target }) => (key = root.contains(target) ? target.dataset.focus : undefined), { signal });
  return () => key && document.activeElement === document.body && root.querySelector(`[data-focus=${key}]`)?.focus({ preventScroll: true });
}
