import { median } from '../../src/contract/median';

export async function msOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function report(measure, value, unit = '×') {
  console.log(`    ${measure}: ${value.toPrecision(3)} ${unit}`);
  return value;
}

/** From the slider's event until the output pane names that B, while it is being dragged. */
export async function dragMs(app, moves = 15) {
  const times = await app.slider.evaluate(async (slider, count) => {
    const header = document.querySelector('section[aria-label=Output] header');
    const taken = [];
    for (let move = 0; move < count; move++) {
      const brightness = (0.25 + move / 100).toFixed(3);
      const began = performance.now();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (header.textContent.includes(`B ${brightness}`)) resolve(observer.disconnect());
        });
        observer.observe(header, { subtree: true, characterData: true, childList: true });
        Reflect.set(HTMLInputElement.prototype, 'value', brightness, slider);
        slider.dispatchEvent(new Event('input', { bubbles: true }));
      });
      taken.push(performance.now() - began);
      await new Promise(requestAnimationFrame);
    }
    return taken;
  }, moves);
  return median(times);
}
