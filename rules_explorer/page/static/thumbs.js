// The phone page's controls. Each shows its new value at once, and Python then has the last word.

const MOST_DAMAGE_OFFERED = 42;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

const asShown = (number) => String(number).replace("-", "−");
const tidy = (number) => Number(number.toFixed(9));

function offerNumbers(dialog, title, numbers, current, chosen) {
  const grid = dialog.querySelector(".rx-grid");
  dialog.ariaLabel = dialog.querySelector("h2").textContent = title;
  grid.replaceChildren(...numbers.map((number) => {
    const onclick = () => (dialog.close(), chosen(number));
    return Object.assign(document.createElement("button"), { type: "button", textContent: asShown(number), ariaCurrent: number === current ? "true" : null, onclick });
  }));
  dialog.showModal();
  history.pushState({ ...history.state, isPicking: true }, "");
  grid.scrollTop = 0;
  (grid.querySelector("[aria-current]") ?? grid.firstChild).focus();
}

// The second half of a double tap would land on whatever the first has opened, uncovered or led to.
function ignoreTapsThatFallThrough(root, dialog, signal) {
  let last;
  root.addEventListener("click", (tap) => {
    const isRepeat = last && tap.detail && tap.timeStamp - last.at < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX;
    if (isRepeat && (last.wasOpen !== dialog.open || tap.target.closest(".rx-taps, .rx-foes"))) {
      tap.stopPropagation();
      tap.preventDefault();
    } else last = { at: tap.timeStamp, x: tap.x, y: tap.y, wasOpen: dialog.open };
  }, { signal, capture: true });
}

// The open grid has a place of its own in the history, so that Back closes it and nothing more.
function closeOnBack(dialog, signal) {
  let isLeaving = false;
  dialog.addEventListener("close", () => history.state?.isPicking && ((isLeaving = true), history.back()), { signal });
  addEventListener("popstate", (event) => {
    if (!dialog.open && !isLeaving) return;
    event.stopImmediatePropagation();
    isLeaving = false;
    dialog.close();
    dispatchEvent(new Event("rx-address")); // the entry beneath may be out of date
  }, { signal, capture: true });
}

function listenToThumbs(model, root, signal) {
  const dialog = root.querySelector(".rx-numbers");
  const set = (field, value) => model.send({ ask: "set", value: `${field.dataset.input}=${value}` });

  function step(stepper, button) {
    const [value, low, high, by] = ["value", "low", "high", "by"].map((name) => Number(stepper.dataset[name]));
    function show(number) {
      stepper.dataset.value = number;
      stepper.querySelector(".rx-number").textContent = asShown(number);
    }
    if (!button.dataset.step) {
      const numbers = Array.from({ length: Math.round((high - low) / by) + 1 }, (_, count) => tidy(low + count * by));
      return offerNumbers(dialog, stepper.ariaLabel, numbers, value, (number) => (show(number), set(stepper, number)));
    }
    const next = tidy(value + by * Number(button.dataset.step));
    if (next < low || (next > high && next > value)) return;
    show(next);
    model.send({ ask: "step", value: `${stepper.dataset.input}=${button.dataset.step}` });
  }

  function takeDamage(amount) {
    const notices = root.querySelector("[data-part=notices]");
    notices.querySelectorAll(":not(.rx-taking)").forEach((earlier) => earlier.remove());
    notices.append(Object.assign(document.createElement("p"), { className: "rx-notice rx-taking", textContent: `Taking ${amount}…` }));
    model.send({ ask: "harm", value: String(amount) });
  }

  ignoreTapsThatFallThrough(root, dialog, signal);
  closeOnBack(dialog, signal);
  root.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest(".rx-close")) return dialog.close();
    const [button, field] = [target.closest("button"), target.closest(".rx-field")];
    if (!button) return;
    if (field?.matches(".rx-stepper")) step(field, button);
    if (field?.matches(".rx-chips")) for (const chip of field.querySelectorAll("button")) chip.ariaPressed = chip === button;
    if (field?.matches(".rx-switch")) set(field, (field.ariaChecked = field.ariaChecked !== "true"));
    if (button.dataset.offer) {
      const { offer: ask, of, title, low, high, now } = button.dataset;
      const numbers = Array.from({ length: high - low + 1 }, (_, count) => Number(low) + count);
      offerNumbers(dialog, title, numbers, Number(now), (number) => model.send({ ask, value: `${of ? `${of}=` : ""}${number}` }));
    }
    if (button.matches(".rx-harm")) {
      const amounts = Array.from({ length: MOST_DAMAGE_OFFERED }, (_, count) => count + 1);
      offerNumbers(dialog, "How much do you lose?", amounts, undefined, takeDamage);
    }
  }, { signal });
  const isText = (target) => target.matches(".rx-field input");
  root.addEventListener("input", ({ target }) => isText(target) && root.toggleAttribute("data-typing", true), { signal });
  root.addEventListener("keydown", ({ target, key }) => isText(target) && key === "Enter" && target.blur(), { signal });
  root.addEventListener("focusout", ({ target }) => isText(target) && root.toggleAttribute("data-typing", false), { signal });
}
