import { init as initAi } from 'fwgl/ai';
import { init as initEffects } from 'fwgl/effects';
import { init as initGame } from 'fwgl/game';
import { loadTranslations } from 'fwgl/locale';
import { init as initPhysics } from 'fwgl/physics';
import { Game } from './game.js';
import { find } from './page/dom.js';
import { loadArena } from './view/arena.js';

const starting = Promise.all([initGame(), initEffects(), initPhysics(), initAi()]).then(loadArena);
const strings = await loadTranslations('strings.xml', { remember: 'fwgl-language' });
strings.translatePage();

const arena = await starting.catch((error: Error) => {
  find('#loading').removeAttribute('data-t');
  strings.show(find('#loading'), 'failed', { reason: error.message });
  throw error;
});
const canvas = find<HTMLCanvasElement>('canvas');
export const { scene } = arena;
export const game = new Game(arena, canvas, strings);
scene.run(canvas, (seconds) => game.frame(seconds));
find('#loading').hidden = true;
