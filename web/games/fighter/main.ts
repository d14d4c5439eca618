import { init as initAi } from 'fwgl/ai';
import { init as initEffects } from 'fwgl/effects';
import { init as initGame } from 'fwgl/game';
import { loadTranslations } from 'fwgl/locale';
import { init as initPhysics } from 'fwgl/physics';
import { Game } from './game.js';
import { find } from './page/find.js';
import { loadArena } from './show/arena.js';

const starting = Promise.all([initGame(), initEffects(), initPhysics(), initAi()]).then(loadArena);
const strings = await loadTranslations('strings.xml', { remember: 'fwgl-language' });
strings.translatePage();

try {
  const arena = await starting;
  const canvas = find<HTMLCanvasElement>('canvas');
  const game = new Game(arena, canvas, strings);
  arena.scene.run(canvas, (seconds) => game.frame(seconds));
  find('#loading').hidden = true;
} catch (error) {
  find('#loading').removeAttribute('data-t');
  strings.show(find('#loading'), 'failed', { reason: (error as Error).message });
  throw error;
}
