// The panel that changes the wave while it runs.
import { FwglError } from 'fwgl';
import type { Translator } from 'fwgl/locale';
import type { Wave } from 'fwgl/wave';
import type { Ride } from './ride.js';

export const element = <T extends Element = HTMLElement>(id: string) => document.querySelector(`#${id}`) as T;

export function setUpWavePanel(wave: Wave, strings: Translator): void {
  const [sequence, blend, detail, wireframe, file] = ['sequence', 'blend', 'detail', 'wireframe', 'file'].map(
    element<HTMLInputElement>,
  );
  const problem = element('problem');

  /** The wave refuses a bad sequence or file, and goes on as it was. */
  async function attempt(change: () => unknown): Promise<void> {
    try {
      await change();
      strings.show(problem, null);
      problem.textContent = '';
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      strings.show(problem, 'refused', { reason: error.message });
      element<HTMLDetailsElement>('workshop').open = true;
    }
  }

  function useSequence(): void {
    const words = sequence.value.split(/[\s,;]+/).filter(Boolean);
    attempt(() => {
      wave.sequence = words.length > 0 ? words.map(Number) : null;
    });
  }

  function useFile(chosen: File | undefined): void {
    if (!chosen) return;
    attempt(async () => {
      await wave.load(chosen);
      wave.blend = blend.valueAsNumber = 0;
      sequence.value = '';
      strings.show(element('ownName'), 'yours');
    });
    file.value = '';
  }

  sequence.onchange = useSequence;
  for (const preset of document.querySelectorAll<HTMLButtonElement>('#presets button')) {
    preset.onclick = () => {
      sequence.value = preset.value;
      useSequence();
    };
  }
  blend.oninput = () => {
    wave.blend = blend.valueAsNumber;
  };
  detail.oninput = () => {
    wave.detail = detail.valueAsNumber;
  };
  // Otherwise the arrow keys would go on moving a slider that has been dragged, as well as the surfer.
  for (const slider of [blend, detail]) slider.onpointerup = () => slider.blur();
  wireframe.onchange = () => {
    wave.wireframe = wireframe.checked;
  };
  element('choose').onclick = () => file.click();
  file.onchange = () => useFile(file.files?.[0]);
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    useFile(event.dataTransfer?.files[0]);
  };
  strings.show(element('ownName'), 'reef');
}

/** The cross-section under the surfer. The plot's y goes down. */
export function plotProfile(wave: Wave, ride: Ride): void {
  const points = wave.profileAt(ride.x).map(([, y, z]) => `${z.toFixed(2)},${(-y).toFixed(2)}`);
  element('profile').setAttribute('points', `-99,9 ${points.join(' ')} 99,9`);
  element('marker').setAttribute('transform', `translate(${ride.z} ${-ride.water.height})`);
}
