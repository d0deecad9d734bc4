// What ipywidgets offers no way to do from Python. Every widget brings this script.
if (!window.conjugacyPage) {
  window.conjugacyPage = true;

  // A text box keeps every key to itself, so Jupyter would never hear of Ctrl+S.
  const letSavingThrough = (event) => {
    const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    if (isSave && event.target.closest(".conjugacy-widget")) event.stopPropagation = () => {};
  };
  window.addEventListener("keydown", letSavingThrough, true);

  // Tab selects a box's number, ready to be typed over. If the kernel then changes that number, as
  // when k follows n down, the selection is lost, and her digits would be added to it.
  let entered = null;
  const keepSelected = (event) => {
    if (entered?.box === event.target && entered.text !== event.target.value) event.target.select();
    entered = null;
  };
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".conjugacy-dials input")) entered = { box: target, text: target.value };
  });
  window.addEventListener("keydown", keepSelected, true);
  window.addEventListener("pointerup", () => (entered = null), true);

  // A slider's label is not tied to its handle, so a screen reader would find no name.
  const nameHandle = (handle) => {
    const label = handle.closest(".widget-slider, .widget-hslider, .widget-vslider").querySelector("label");
    handle.setAttribute("aria-label", label.textContent);
  };
  document.addEventListener("animationstart", (event) => {
    if (event.animationName === "conjugacy-appear") nameHandle(event.target);
  });
}
