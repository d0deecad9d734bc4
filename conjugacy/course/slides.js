// Runs in the page of `course present`: executes the lecture, starts jupyterlab-deck, lays out each
// slide, and serves the clicker. The deck shows the slide that holds the notebook's active cell.
const { body } = document;
const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const PLACE = `place in ${config.serverRoot}`; // each lecture is served from a folder of its own
const FILES = `${config.baseUrl}files/`; // where JupyterLab points a link to a notebook
let app, panel, notebook;

const isPresenting = () => body.dataset.jpDeckMode && app?.shell.currentWidget === panel;
const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
const indicesOf = (...types) => notebook.widgets.flatMap((cell, i) => (types.includes(slideType(cell)) ? [i] : []));
const stops = () => indicesOf("slide", "fragment");
const onSlide = () => [...notebook.node.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")]; // revealed or not
const onSlideAll = (selector) => onSlide().flatMap((cell) => [...cell.querySelectorAll(selector)]);

// ---- The look of a slide

// Formulas are matched too, so that one which is not typeset yet stays in one piece.
const CURVE_OR_FORMULA = /\$\$[^]+?\$\$|\$[^$]+\$|(?<!marginal (?:maximum )?)\b(prior|likelihood|posterior)s?\b/gi;

function wrap(range) {
  const span = document.createElement("span");
  range.surroundContents(span);
  return span;
}

function setQuestionsApart(prose) {
  for (const label of prose.querySelectorAll("p > strong")) {
    if (!label.textContent.startsWith("To the room")) continue;
    const question = new Range();
    question.selectNodeContents(label.parentNode);
    question.setStartBefore(label);
    wrap(question).className = "slide-question";
  }
}

function colourCurveNames(prose) {
  const plain = [...prose.querySelectorAll("*")].filter((e) => !e.closest("h1, code, mjx-container, [data-curve]"));
  const texts = plain.flatMap((e) => [...e.childNodes]).filter((node) => node instanceof Text);
  for (const text of texts) {
    const names = [...text.data.matchAll(CURVE_OR_FORMULA)].filter((match) => match[1]);
    for (const { 0: word, 1: curve, index } of names.reverse()) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      wrap(range).dataset.curve = curve.toLowerCase();
    }
  }
}

// Kept above the notebook's panel, since the deck wipes that one's style after each resize.
const slideSizes = () => panel.node.parentElement.style;

// The height that the slide leaves free. Cells that wait to be revealed count, so a reveal moves nothing.
const spareHeight = () => notebook.node.getBoundingClientRect().bottom - onSlide().at(-1).getBoundingClientRect().bottom;

function isTooWide() {
  const { right } = notebook.node.getBoundingClientRect();
  const sticksOut = (part) => part.getBoundingClientRect().right > right + 1;
  const scrolls = (part) => part.scrollWidth > part.clientWidth + 2;
  return onSlideAll("mjx-math, table").some(sticksOut) || onSlideAll("pre, .cm-scroller").some(scrolls);
}

function giveFiguresTheRest() {
  const style = slideSizes();
  const figures = onSlideAll(".jp-OutputArea-child:has(img, svg)").filter((output) => output.offsetHeight);
  const height = parseFloat(style.getPropertyValue("--figure")) + spareHeight() / Math.max(1, figures.length);
  style.setProperty("--figure", `${Math.floor(height)}px`);
}

// The words shrink until the figures have their least height. Then the figures take what is left.
function fit() {
  const style = slideSizes();
  const leastFigure = 0.37 * innerHeight;
  style.setProperty("--spare", "0px");
  style.setProperty("--figure", `${leastFigure}px`);
  for (let percent = 100; percent >= 50; percent -= 2) {
    style.setProperty("--zoom", percent / 100);
    if (spareHeight() >= 0 && !isTooWide()) break;
  }
  giveFiguresTheRest();
  style.setProperty("--spare", `${Math.max(0, 0.42 * spareHeight())}px`); // a little above the middle
}

let isExplorerInUse = false; // then its words may grow and shrink, and its sliders must stay put

function layOut() {
  const cells = onSlide();
  if (!isPresenting() || !cells.length) return;
  if (isExplorerInUse) {
    if (spareHeight() < 0) giveFiguresTheRest();
    return;
  }
  const slides = indicesOf("slide");
  const number = slides.filter((i) => i <= notebook.activeCellIndex).length;
  const isOpening = Boolean(cells[0].querySelector("h1"));
  panel.node.toggleAttribute("data-opening", isOpening);
  panel.node.dataset.number = `${number} / ${slides.length}`;
  panel.node.dataset.title = notebook.widgets[slides[0]].model.sharedModel.getSource().match(/^# (.*)/)?.[1] ?? "";
  for (const prose of onSlideAll(".jp-RenderedMarkdown")) {
    setQuestionsApart(prose);
    if (!isOpening) colourCurveNames(prose);
  }
  fit();
}

// ---- The clicker

const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const BLANK = ["b", "B", "."];
const CLICKERS_OWN = ["PageDown", "PageUp", "b", "B", "F5", "Escape"]; // even inside an explorer

function goTo(index) {
  if (index === undefined) return;
  document.activeElement?.blur();
  notebook.deselectAll();
  notebook.activeCellIndex = index;
}

function obey(key) {
  const at = notebook.activeCellIndex;
  if (key === "F5") document.documentElement.requestFullscreen(); // a clicker's "start the show"
  else if (body.hasAttribute("data-blank")) body.removeAttribute("data-blank");
  else if (BLANK.includes(key)) body.setAttribute("data-blank", "");
  else if (FORWARD.includes(key)) goTo(stops().find((i) => i > at));
  else if (BACK.includes(key)) goTo(stops().filter((i) => i <= at).at(-2));
  else if (key === "Escape") document.activeElement?.blur();
}

// ---- No key or click reaches the notebook, which would edit, add and select cells

const isInExplorer = (event) => event.target.closest?.(".jupyter-widgets");
const isInRemote = (event) => event.target.closest?.(".jp-Deck-Remote, .jp-Dialog");

function onKey(event) {
  if (event.target.closest?.(".jp-Dialog")) return;
  const isForExplorer = isInExplorer(event) && !body.hasAttribute("data-blank");
  if (isForExplorer && !CLICKERS_OWN.includes(event.key)) return;
  event.stopImmediatePropagation();
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey; // the browser's own still work
  if (isShortcut || ![...FORWARD, ...BACK, ...BLANK, ...CLICKERS_OWN].includes(event.key)) return;
  event.preventDefault();
  obey(event.key);
}

function onMouseOrEdit(event) {
  if (isInExplorer(event) || isInRemote(event)) return;
  event.stopImmediatePropagation();
  if (event.type === "mousedown") {
    document.activeElement?.blur();
    body.removeAttribute("data-blank");
  }
  const link = event.type === "click" && event.target.closest("a[href], summary");
  const isToFile = link?.host === location.host && link.pathname.startsWith(FILES);
  if (link && !isToFile) return; // it unfolds, or opens in another tab
  event.preventDefault();
  if (isToFile) openBeside(decodeURIComponent(link.pathname.slice(FILES.length)));
}

async function openBeside(path) {
  if (path === LECTURE) return;
  await app.commands.execute("deck:stop");
  await app.commands.execute("docmanager:open", { path });
}

// The arrow keys go back to the clicker as soon as the lecturer is done with a control.
function release(event) {
  if (!isInExplorer(event)) return;
  const control = document.activeElement;
  const isDone = {
    click: !control.matches("input, select"),
    change: control.matches("select"),
    keyup: control.matches("input") && event.key === "Enter",
  };
  const isByKeyboard = event.type === "click" && event.detail === 0;
  if (isDone[event.type] && !isByKeyboard) control.blur();
}

function whilePresenting(target, types, listener, { capture }) {
  for (const type of types) target.addEventListener(type, (event) => isPresenting() && listener(event), capture);
}

function guard() {
  const mouse = ["mousedown", "click", "dblclick", "contextmenu"];
  const edits = ["beforeinput", "paste", "cut", "drop"];
  whilePresenting(window, ["keydown"], onKey, { capture: true });
  whilePresenting(window, [...mouse, ...edits], onMouseOrEdit, { capture: true });
  whilePresenting(window, ["click", "change", "keyup"], release, { capture: false });
  whilePresenting(window, ["pointerdown", "focusin"], (e) => (isExplorerInUse ||= Boolean(isInExplorer(e))), { capture: true });
  // What an explorer was given stops above it, and below the notebook.
  const cells = notebook.widgets[0].node.parentNode;
  const forNotebook = ["keydown", "mousedown", "dblclick", "contextmenu", "focusin"];
  whilePresenting(cells, forNotebook, (event) => event.stopPropagation(), { capture: false });
}

// ---- The start

async function until(test) {
  while (!test()) await new Promise((resolve) => setTimeout(resolve, 50));
  return test();
}

async function runLecture() {
  app = await until(() => window.jupyterapp);
  await app.restored;
  await app.commands.execute("deck:stop"); // still on, after a reload
  panel = await app.commands.execute("docmanager:open", { path: LECTURE });
  notebook = panel.content;
  await panel.context.ready;
  await panel.sessionContext.ready;
  await until(() => app.shell.currentWidget === panel);
  panel.sessionContext.session.kernel.requestExecute({ code: "%load_ext conjugacy.course.projector", silent: true });
  await app.commands.execute("notebook:run-all-cells");
}

async function startShow() {
  notebook.activeCellIndex = Number(sessionStorage.getItem(PLACE) ?? stops()[0]);
  await app.commands.execute("deck:start");
}

function follow() {
  const layOutAnew = () => {
    isExplorerInUse = false;
    requestAnimationFrame(layOut); // after the deck has chosen the cells, and before they are painted
  };
  notebook.activeCellChanged.connect(() => {
    if (isPresenting()) sessionStorage.setItem(PLACE, notebook.activeCellIndex);
    layOutAnew();
  });
  window.addEventListener("resize", layOutAnew);
  const sizes = new ResizeObserver(() => requestAnimationFrame(layOut)); // formulas and pictures arrive late
  for (const cell of notebook.widgets) sizes.observe(cell.node);
  app.shell.currentChanged.connect((_, { newValue }) => newValue === panel && startShow());
}

body.dataset.lecture = "preparing";
try {
  await runLecture();
  guard();
  await startShow();
  follow();
  layOut();
} finally {
  body.dataset.lecture = "ready";
}
