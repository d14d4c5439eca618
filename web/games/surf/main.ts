import { type Camera, type SceneNode, XMLReader } from 'fwgl';
import { Input, init, World } from 'fwgl/game';
import { loadTranslations } from 'fwgl/locale';
import type { Wave } from 'fwgl/wave';
import { ChaseCamera, type ViewName } from './chase-camera.js';
import { Ride } from './ride.js';
import { Surfer } from './surfer.js';
import { element, plotProfile, setUpWavePanel } from './wave-panel.js';

/** Seconds from the end of one ride to the next. */
const rest = 3;

const [strings] = await Promise.all([loadTranslations('strings.xml', { remember: 'fwgl-language' }), init()]);
strings.translatePage();
strings.bindSelect(element<HTMLSelectElement>('language'));
strings.show(element('message'), 'loading');

export const scene = await new XMLReader().parse('surf.xml').catch((error: Error) => {
  strings.show(element('message'), 'failed', { reason: error.message });
  throw error;
});
const canvas = element<HTMLCanvasElement>('sea');
const world = World.for(scene);
const wave = scene.find('wave') as Wave;
const board = scene.find('surfer') as SceneNode;
const input = Input.of(board) as Input;
const surfer = new Surfer(board);
const chaseCamera = new ChaseCamera(scene.activeCamera as Camera, wave);

let ride = new Ride(wave);
let best = 0;
let resting = 0;

function restart(): void {
  ride = new Ride(wave);
  resting = 0;
}

surfer.follow(ride, 1);
world.smooth(board);
world.onStep((seconds) => {
  if (resting > rest) restart();
  const { x, y } = input.stick('ride');
  ride.step(x * chaseCamera.right, y, seconds);
  surfer.follow(ride, seconds);
  best = Math.max(best, ride.score);
  if (ride.outcome !== 'riding') resting += seconds;
});

world.onFrame((seconds) => {
  chaseCamera.follow(board, canvas.width / canvas.height, seconds);
  strings.show(element('score'), 'score', { points: Math.floor(ride.score) });
  strings.show(element('best'), 'best', { points: Math.floor(best) });
  element<HTMLProgressElement>('progress').value = ride.progress;
  const message = ride.isInTube ? 'tube' : ride.outcome;
  strings.show(element('message'), message, { seconds: Math.floor(ride.tubeSeconds) });
  element('message').dataset.kind = message;
  if (!workshop.open) return;
  plotProfile(wave, ride);
  strings.show(element('triangles'), 'triangles', { count: scene.stats.triangles });
});

const view = element<HTMLSelectElement>('view');
const workshop = element<HTMLDetailsElement>('workshop');
workshop.open = matchMedia('(min-width: 900px)').matches;
view.onchange = () => {
  chaseCamera.view = view.value as ViewName;
};
input.onPress('view', () => {
  view.selectedIndex = (view.selectedIndex + 1) % view.length;
  chaseCamera.view = view.value as ViewName;
});
input.onPress('restart', restart);
element('restart').onclick = restart;
const attach = () => input.attach(canvas, { labels: { ride: strings.t('stick') } });
strings.on('change', attach);
attach();
setUpWavePanel(wave, strings);
scene.run(canvas);
