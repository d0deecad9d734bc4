// Notes when a new picture has been painted in one cell's output. Raster and display time come later.
async ([index, selector]) => {
  await panel.content.scrollToItem(index);
  const output = panel.content.widgets[index].outputArea.node;
  const kernel = panel.sessionContext.session.kernel;
  const until = async (done, failure) => {
    const end = performance.now() + 30000;
    while (!done()) {
      if (performance.now() > end) throw Error(`cell ${index}: ${failure}`);
      await new Promise(resume => setTimeout(resume, 10));
    }
  };
  await until(() => output.querySelector(selector) && output.querySelector('.noUi-handle'), 'nothing is shown');
  output.scrollIntoView({block: 'center'});

  // An SVG is replaced whole, a label changes its text, and an image counts once it has loaded.
  const picture = () => {
    const node = output.querySelector(selector);
    if (node?.localName === 'img') return node.complete && node.naturalWidth ? node : null;
    return node?.localName === 'svg' ? node : node?.textContent;
  };
  let shown = picture(), paints = [], since = 0, active = performance.now();

  const afterPaint = new MessageChannel();  // a message posted in an animation frame arrives after its paint
  afterPaint.port1.onmessage = () => paints.push(active = performance.now());
  const watch = () => {
    const current = picture();
    if (current && current !== shown) {
      shown = current;
      afterPaint.port2.postMessage(null);
    }
    frame = requestAnimationFrame(watch);
  };
  let frame = requestAnimationFrame(watch);

  const restart = () => { paints = []; since = active = performance.now(); };
  const onKey = event => { restart(); since = event.timeStamp; };
  const onMessage = () => { active = performance.now(); };
  const settle = () => until(() => kernel.status === 'idle' && performance.now() - active > 50, 'never settled');
  window.addEventListener('keydown', onKey, true);
  kernel.anyMessage.connect(onMessage);

  window.probe = {
    handle: output.querySelector('.noUi-handle'),
    restart,
    settle,
    // Milliseconds from the last key press or restart to each paint.
    async paints() {
      await until(() => paints.length, 'the picture did not change');
      await settle();
      return paints.map(at => at - since);
    },
    stop() {
      cancelAnimationFrame(frame);
      window.removeEventListener('keydown', onKey, true);
      kernel.anyMessage.disconnect(onMessage);
    },
  };
}
