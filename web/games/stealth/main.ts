// Connects the rules to the page: loads levels, and handles the menus.
import type { Camera, Scene } from 'fwgl';
import { Input, init, mixer, Sound, Stage, World } from 'fwgl/game';
import { loadTranslations } from 'fwgl/locale';
import { control } from './page/controls.js';
import { element, type Menu, Screen } from './page/screen.js';
import { LevelState, registerBehaviours } from './rules/index.js';
import { component, part } from './rules/parts.js';

const [strings] = await Promise.all([loadTranslations('strings.xml', { remember: 'fwgl-stealth-language' }), init()]);
registerBehaviours();
const screen = new Screen(strings);
const canvas = element<HTMLCanvasElement>('view');
const levelButtons = element('levels').querySelectorAll('button');
export const stage = new Stage(canvas);
let levelNumber = 1;

function setUp(scene: Scene, number: number): void {
  const level = LevelState.of(scene);
  const { world } = level;
  const camera = part<Camera>(scene, 'camera');
  const room = part(scene, 'room');
  let framedAspect = 0;
  const input = component(scene, Input);
  input.attach(canvas);
  input.onPress('pause', () => (screen.menu === 'paused' ? resume() : pause()));
  input.onPress('go', goOn);
  input.onPress('restart', () => play(levelNumber));
  control(level, input, camera);
  Sound.playMusic(scene, 'sounds/music.wav', { volume: 0.4 });

  screen.showLevel(number, level);
  world.onFrame(() => {
    const aspectRatio = canvas.clientWidth / Math.max(canvas.clientHeight, 1) || 1;
    // From the south on a wide screen, and from the west on a tall one.
    const from = aspectRatio < 1 ? [-1, 2.05, 0] : [0, 1.48, 1];
    if (aspectRatio !== framedAspect) camera.frame(room, { from, aspectRatio, margin: 0.02, recenter: true });
    framedAspect = aspectRatio;
    screen.showProgress(level);
  });
  const stopWaiting = world.onStep(() => {
    if (!level.outcome) return;
    stopWaiting();
    world.after(level.outcome === 'won' ? 2.2 : 1, () => showOutcome(level));
  });
}

function showOutcome({ outcome, seconds, history }: LevelState): void {
  const praise = history.has('chased') ? 'escapedText' : 'unseenText';
  if (outcome === 'caught') screen.open('caught');
  else screen.open(levelNumber < levelButtons.length ? 'won' : 'finished', praise, { seconds: Math.round(seconds) });
}

async function play(number: number, menu?: Menu): Promise<void> {
  levelNumber = number;
  try {
    if (!(await stage.show(`levels/${number}.xml`, (scene) => setUp(scene, number)))) return;
    if (menu) screen.open(menu);
    else screen.close();
  } catch (error) {
    if (stage.scene) World.for(stage.scene).paused = true;
    screen.open('failed', 'failedText', { reason: (error as Error).message });
  }
}

function pause(): void {
  if (!stage.scene || screen.menu) return;
  World.for(stage.scene).paused = true;
  screen.open('paused');
}

function resume(): void {
  if (stage.scene) World.for(stage.scene).paused = false;
  screen.close();
}

/** What each menu's big button does. */
const onward: Record<Menu, () => void> = {
  title: () => play(1),
  paused: resume,
  won: () => play(levelNumber + 1),
  finished: () => play(1),
  caught: () => play(levelNumber),
  failed: () => play(levelNumber),
};

function goOn(): void {
  if (screen.menu) onward[screen.menu]();
}

element('go').onclick = goOn;
element('pause').onclick = pause;
element('restart').onclick = () => play(levelNumber);
element('sound').onclick = () => {
  mixer.muted = !mixer.muted;
  element('sound').setAttribute('aria-pressed', String(!mixer.muted));
};
for (const button of levelButtons) button.onclick = () => play(Number(button.value));
document.addEventListener('visibilitychange', () => document.hidden && pause());

await play(1, 'title');
