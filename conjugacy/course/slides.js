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
  panel.content.activeCellIndex = panel.content.widgets.findIndex((cell) => cell.model.getMetadata("slideshow")?.slide_type === "slide");
  await app.commands.execute("deck:start");

  // In the capture phase, since a focused slider would take these keys for itself.
  const turns = { PageDown: "deck:forward", PageUp: "deck:back" };
  const turn = (event) => {
    if (!turns[event.key] || !document.body.dataset.jpDeckMode) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    document.activeElement?.blur();
    app.commands.execute(turns[event.key]);
  };
  window.addEventListener("keydown", turn, true);
} finally {
  document.body.dataset.lecture = "ready";
}
