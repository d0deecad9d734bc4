// The page of `course start`. NEWS names the start page, and the new version of each outdated copy.
while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
const app = window.jupyterapp;
await app.restored;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function button(label, action) {
  const node = element("button", "jp-mod-styled jp-mod-accept", label);
  node.dataset.lmSuppressShortcuts = "true"; // or Enter would edit the cell
  node.addEventListener("click", action);
  return node;
}

const sourceOf = (cell) => cell.model.sharedModel.getSource();
const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");

// Calls a function of kernel.py with strings. It leaves no output, history or variable behind.
async function ask(panel, name, ...texts) {
  const module = "__import__('importlib').import_module('conjugacy.course.kernel')";
  const answer = `${module}.${name}(${texts.map((text) => JSON.stringify(text)).join(", ")})`;
  const request = { code: "", silent: true, store_history: false, user_expressions: { answer } };
  while (true) {
    const { content } = await panel.sessionContext.session.kernel.requestExecute(request).done;
    // Just after an error, the kernel turns down all that is waiting.
    if (!content.status.startsWith("abort")) return content.user_expressions?.answer?.data?.["text/plain"];
  }
}

// Only for the notebook in front: JupyterLab starts a kernel for every tab that it restores.
async function preload(panel) {
  await panel.context.ready;
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  await kernel?.info;
  if (panel !== app.shell.currentWidget || kernel?.connectionStatus !== "connected") return;
  await ask(panel, "preload", codeCells(panel).map(sourceOf).join("\n"));
}

// Catching up

async function explainMissingName(panel, message) {
  if (message.header.msg_type !== "error" || message.content.ename !== "NameError") return;
  const name = message.content.evalue.match(/^name '(.+?)' is not defined/)?.[1];
  const cells = codeCells(panel);
  const request = message.parent_header.msg_id;
  const cell = cells.find(({ outputArea }) => outputArea.future?.msg.header.msg_id === request);
  if (!name || !cell) return;
  const above = cells.slice(0, cells.indexOf(cell));
  const origin = above[await ask(panel, "cell_to_run", name, JSON.stringify(above.map(sourceOf)))];
  if (!origin) return;

  const ranEarlier = origin.model.executionCount !== null && !origin.model.isDirty;
  const code = element("code", "", name);
  const words = ranEarlier
    ? ["Python has been restarted since the cells above last ran, so it no longer knows ", code, ". Nothing on this page is lost."]
    : ["Python does not know ", code, " yet. It comes from a cell above that has not been run."];
  const action = button("Run the cells above, and then this one", () => catchUp(panel, cell));
  const note = element("div", "conjugacy-note conjugacy-catch-up", element("span", "", ...words), action);
  note.role = "alert";
  cell.node.querySelector(".conjugacy-catch-up")?.remove();
  cell.node.querySelector(".jp-Cell-outputWrapper").before(note);
  note.scrollIntoView({ block: "nearest" });
  cell.model.outputs.changed.connect((outputs) => outputs.length || note.remove());
}

// JupyterLab's own "Run All Above" would stop at any cell that she has left with an error.
async function catchUp(panel, last) {
  const cells = codeCells(panel);
  const options = { tags: ["raises-exception"], recordTiming: true };
  const run = (cell) => cell.constructor.execute(cell, panel.sessionContext, options);
  await Promise.allSettled(cells.slice(0, cells.indexOf(last) + 1).map(run));
  await panel.content.scrollToCell(last, "center");
}

// New versions

function announceNewVersions(panel) {
  const path = panel.context.path;
  const opener = (file) => button(file.split("/").pop(), () => app.commands.execute("docmanager:open", { path: file }));
  if (path in NEWS.newer) {
    const words = "This is your own copy, as you left it. There is a new version beside it:";
    showBar(panel, words, opener(NEWS.newer[path]));
  } else if (path === NEWS.first && Object.keys(NEWS.newer).length) {
    const words = "The course has been updated. The copies that you changed are untouched, and these new versions are beside them:";
    showBar(panel, words, ...[...new Set(Object.values(NEWS.newer))].map(opener));
  }
}

// A bar above the notebook, which covers nothing. Once closed, the same bar does not come back.
function showBar(panel, words, ...buttons) {
  const node = element("div", "conjugacy-note conjugacy-news", element("span", "", words), ...buttons);
  const key = `conjugacy:${panel.context.path}:${node.textContent}`;
  if (localStorage.getItem(key)) return;
  // Lumino's Widget, which a script cannot import, is the class at the root of every panel's.
  let Widget = panel.constructor;
  while (Object.getPrototypeOf(Widget) !== Function.prototype) Widget = Object.getPrototypeOf(Widget);
  const bar = new Widget();
  const close = button("Close", () => {
    localStorage.setItem(key, "closed");
    bar.dispose();
  });
  close.classList.replace("jp-mod-accept", "jp-mod-reject");
  node.append(close);
  bar.node.append(node);
  panel.contentHeader.addWidget(bar);
  new ResizeObserver(() => {
    bar.node.style.minHeight = `${node.offsetHeight}px`;
    panel.contentHeader.fit();
  }).observe(node);
}

const known = new WeakSet();

function attend(panel) {
  if (!panel?.content?.hasClass?.("jp-Notebook")) return;
  if (!known.has(panel)) {
    known.add(panel);
    panel.sessionContext.iopubMessage.connect((_, message) => explainMissingName(panel, message));
    panel.sessionContext.connectionStatusChanged.connect(() => preload(panel));
    announceNewVersions(panel);
  }
  preload(panel);
}

app.shell.currentChanged.connect(() => attend(app.shell.currentWidget));
attend(app.shell.currentWidget);
