// A prebuilt JupyterLab extension with no build step. It makes our notebooks live on opening, by
// running only the cells that are exactly one known call with literal arguments.
(() => {
  const NAME = "rules-explorer-autorun";
  const TEXT = String.raw`"[\w .+*()-]*"`;
  const LITERAL = String.raw`(?:${TEXT}|-?\d+(?:\.\d+)?|True|False)`;
  const ARGUMENTS = String.raw`(?:${TEXT}(?:, [a-z_]+=${LITERAL})*)?`;
  const KNOWN_CALL = new RegExp(String.raw`^from rules_explorer import (start|explore|lesson)\n+\1\(${ARGUMENTS}\)$`);
  const IMPORTABLE = /\.(py[cdw]?|so)$/i;

  // A second tab is sent on to a workspace of its own, and the + of a link's spaces is lost on the way.
  try {
    if (!location.pathname.includes("/workspaces/")) sessionStorage.setItem("rules-explorer/opened", location.href.replace(/\btoken=[^&]*/, ""));
  } catch {} // storage is turned off

  // Python imports from a notebook's folder first, so code there could pose as ours.
  async function hasCodeBeside(contents, notebookPath) {
    const list = async (path) => (await contents.get(path, { content: true })).content;
    const entries = await list(notebookPath.split("/").slice(0, -1).join("/"));
    const folders = await Promise.all(entries.filter((each) => each.type === "directory").map((each) => list(each.path)));
    const packages = folders.flat().filter((each) => each.name.startsWith("__init__."));
    return [...entries, ...packages].some((each) => IMPORTABLE.test(each.name));
  }

  const isKnown = ({ model }) => model.type === "code" && KNOWN_CALL.test(model.sharedModel.getSource().trim());

  async function runKnownCalls(app, panel) {
    if (await hasCodeBeside(app.serviceManager.contents, panel.context.path)) return;
    await Promise.all(panel.content.widgets.filter(isKnown).map((cell) => cell.constructor.execute(cell, panel.sessionContext)));
  }

  // An explorer fills a laptop's screen, so the title and the code above it give way.
  function openOnTheAnswer(panel) {
    const cell = panel.content.widgets.find(isKnown);
    const placed = new MutationObserver(() => {
      const explorer = cell.node.querySelector(".rx-root[data-ready] .rx-explorer");
      if (!explorer) return;
      placed.disconnect();
      if (!panel.content.outerNode.scrollTop) explorer.closest(".rx-root").scrollIntoView();
    });
    placed.observe(cell.node, { subtree: true, childList: true, attributeFilter: ["data-ready"] });
  }

  // A lesson keeps nothing in its kernel, so only the one that is being read needs one.
  const isALesson = ({ content }) => {
    const code = content.widgets.filter(({ model }) => model.type === "code");
    return code.length > 0 && code.every((cell) => isKnown(cell) && cell.model.sharedModel.getSource().includes("lesson("));
  };

  const panelOf = (app, element) => [...app.shell.widgets("main")].find((each) => each.node.contains(element));

  // For the button of an explorer whose kernel has stopped. Pressing it runs that explorer's cell.
  async function revive(app, element) {
    const panel = panelOf(app, element);
    const cell = panel?.content?.widgets?.find((each) => each.node.contains(element));
    if (!cell) return;
    const { sessionContext } = panel;
    if (!sessionContext.session?.kernel) await sessionContext.changeKernel({ name: panel.context.model.defaultKernelName });
    await cell.constructor.execute(cell, sessionContext);
  }

  function activate(app) {
    window.rulesExplorerRevive = (element) => revive(app, element);
    window.rulesExplorerNotebook = (element) => panelOf(app, element)?.context?.path;
    const [watched, resting] = [new WeakSet(), new WeakSet()];
    let lesson;
    async function watch() {
      const panel = app.shell.currentWidget;
      if (!panel?.content?.model?.cells || !panel.sessionContext) return;
      const isNew = !watched.has(panel);
      watched.add(panel);
      await Promise.all([panel.context.ready, panel.sessionContext.ready]);
      if (isALesson(panel) && lesson !== panel) {
        const last = lesson;
        lesson = panel;
        if (last && !last.isDisposed && isALesson(last)) resting.add(last), last.sessionContext.shutdown();
      }
      if (resting.delete(panel)) {
        await panel.sessionContext.changeKernel({ name: panel.context.model.defaultKernelName });
        await runKnownCalls(app, panel);
      }
      if (!isNew) return;
      if (!panel.content.widgets.some(isKnown)) return;
      let restarted = false;
      panel.sessionContext.statusChanged.connect((_, status) => {
        restarted ||= status.endsWith("restarting");
        if (restarted && status === "idle") {
          restarted = false;
          runKnownCalls(app, panel);
        }
      });
      openOnTheAnswer(panel);
      await runKnownCalls(app, panel);
    }
    app.shell.restored?.then(({ fresh }) => fresh && app.restored.then(() => app.shell.collapseLeft()));
    app.restored.then(() => {
      app.shell.currentChanged?.connect(watch);
      watch();
    });
  }

  const plugin = { id: `${NAME}:plugin`, autoStart: true, activate };
  (window._JUPYTERLAB ??= {})[NAME] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
