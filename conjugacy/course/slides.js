// Runs in the page of `course present`: executes the lecture, starts jupyterlab-deck, and serves the clicker.
const until = async (test) => {
  while (!test()) await new Promise((resolve) => setTimeout(resolve, 50));
  return test();
};

document.body.dataset.lecture = "preparing";
try {
  const app = await until(() => window.jupyterapp);
  await app.restored;
  const panel = await until(() => app.shell.currentWidget?.sessionContext && app.shell.currentWidget);
  await panel.context.ready;
  await panel.sessionContext.ready;
  await app.commands.execute("deck:stop"); // still on, after a reload
  await app.commands.execute("notebook:run-all-cells");
  const notebook = panel.content;
  const isStop = (cell) => ["slide", "fragment"].includes(cell.model.getMetadata("slideshow")?.slide_type);
  const stops = () => notebook.widgets.flatMap((cell, i) => (isStop(cell) ? [i] : []));
  notebook.activeCellIndex = stops()[0];
  await app.commands.execute("deck:start");

  // In the capture phase, since a focused slider would take these keys for itself.
  // The deck follows the active cell; its own "forward" would spend a click on each cell within a slide.
  const turns = {
    PageDown: (at) => stops().find((i) => i > at),
    PageUp: (at) => stops().filter((i) => i <= at).at(-2),
  };
  const turn = (event) => {
    if (!turns[event.key] || !document.body.dataset.jpDeckMode) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    document.activeElement?.blur();
    notebook.deselectAll();
    notebook.activeCellIndex = turns[event.key](notebook.activeCellIndex) ?? notebook.activeCellIndex;
  };
  window.addEventListener("keydown", turn, true);
} finally {
  document.body.dataset.lecture = "ready";
}
