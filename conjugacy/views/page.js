// What ipywidgets offers no way to do from Python. Every widget brings this script.
if (!window.conjugacyPage) {
  window.conjugacyPage = true;
  const on = (event, action) => window.addEventListener(event, action, true);

  // A text box keeps every key to itself, so Jupyter would never hear of Ctrl+S.
  const letSavingThrough = (event) => {
    const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    if (isSave && event.target.closest(".conjugacy-widget")) event.stopPropagation = () => {};
  };
  on("keydown", letSavingThrough);

  // The kernel may rewrite the box that she is in, as when k follows n down. That must not wipe out
  // what she is typing. Nor may it drop the selection that Tab made, or her digits would be added.
  const text = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  const isDial = (element) => element.matches?.(".conjugacy-dials input");
  let typedIn = null; // the box whose text has not yet gone to the kernel
  const rewrite = (box, number) => {
    if (box === typedIn) return;
    const isSelected = box.selectionStart === 0 && box.selectionEnd === box.value.length;
    text.set.call(box, number);
    if (isSelected && box === document.activeElement) box.select();
  };
  const guard = (box) => {
    const value = { get: text.get, set: (number) => rewrite(box, number), configurable: true };
    Object.defineProperty(box, "value", value);
  };
  // The browser sends nothing if she types the box's old number again, though the kernel's differs.
  const send = () => typedIn?.dispatchEvent(new Event("change", { bubbles: true }));
  on("focusin", ({ target }) => {
    if (isDial(target)) guard(target);
  });
  on("input", ({ target }) => {
    if (isDial(target)) typedIn = target;
  });
  on("keydown", ({ key }) => {
    if (key === "Enter") send();
  });
  on("pointerdown", ({ target }) => {
    if (target !== typedIn) send();
  });
  on("focusout", send);
  on("change", () => (typedIn = null));

  // A slider's label is not tied to its handle, so a screen reader would find no name.
  const nameHandle = (handle) => {
    const label = handle.closest(".widget-slider, .widget-hslider, .widget-vslider").querySelector("label");
    handle.setAttribute("aria-label", label.textContent);
  };
  document.addEventListener("animationstart", (event) => {
    if (event.animationName === "conjugacy-appear") nameHandle(event.target);
  });
}
