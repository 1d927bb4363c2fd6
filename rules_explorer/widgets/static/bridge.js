// The browser's end of a page in Jupyter.

// A message that comes up out of sight is brought into it.
function showNewNotice(records) {
  const notice = records.map(({ target }) => target.closest(".rx-notices")?.querySelector(".rx-notice")).find(Boolean);
  notice?.scrollIntoView({ block: "nearest" });
}

async function render({ model, el }) {
  const done = new AbortController();
  let changes, root;
  el.classList.add("rx-bridge");
  // The element is put on the page only after this function returns.
  const placed = new ResizeObserver(() => {
    root = el.closest(".rx-root");
    if (!root?.offsetParent) return;
    placed.disconnect();
    const isPlaying = onPhone && model.get("opening") === "start";
    const line = isPlaying ? phonePage(model, root, el, done.signal) : model;
    root.toggleAttribute("data-no-address", !hasAddress);
    root.toggleAttribute("data-phone", onPhone);
    listenToButtons(line, root, done.signal);
    deliverFilesAndText(model, root);
    watchTyping(model, root, done.signal);
    watchKernel(model, root, el, done.signal);
    const refocus = keepFocus(root, done.signal);
    if (inApp) {
      endKernelOnLeaving(done.signal);
      model.send({ ask: "resend" }); // Voila drops the updates that are sent while its page loads
    }
    changes = new MutationObserver((records) => {
      if (records.every(({ target }) => target.closest(".rx-live, .rx-bridge, .widget-readout"))) return;
      completeControls(root);
      refocus();
      showNewNotice(records.filter(({ type }) => type === "childList"));
    });
    changes.observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
    completeControls(root);
    if (model.get("opening")) arrive(line, root, isPlaying, done.signal);
    else root.dataset.ready = "true";
  });
  placed.observe(el);
  model.on("msg:custom", ({ arrived }) => arrived && root && (root.dataset.ready = "true"));
  return () => {
    done.abort();
    placed.disconnect();
    changes?.disconnect();
  };
}

export default { render };
