// The stealth game's rules, without its page, and a scripted player for them.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { init, XMLReader } from 'fwgl';
import { Machine } from 'fwgl/game';
import { importSources } from './game-sources.js';

export const folder = new URL('../../web/games/stealth/', import.meta.url);

const { LevelState, registerBehaviours } = await importSources({
  entryPoints: [fileURLToPath(new URL('rules/index.ts', folder))],
});

export async function openLevel(t, number) {
  await init();
  const scene = await new XMLReader().parse(new URL(`levels/${number}.xml`, folder));
  t.after(() => scene.dispose());
  return scene;
}

/** Gives only the orders that a pointer can, and lets the time pass. */
export async function startLevel(t, number) {
  const scene = await openLevel(t, number);
  registerBehaviours();
  const level = LevelState.of(scene);
  const { alien } = level;
  scene.update(1 / 30);

  function until(isDone, seconds = 40) {
    const end = level.world.time + seconds;
    while (!isDone()) {
      assert.ok(
        level.world.time < end,
        `Waited in vain for ${isDone}. The alien is at ${alien.position}: ${level.outcome}`,
      );
      scene.update(1 / 60);
    }
  }
  function finish() {
    until(() => alien.isIdle || level.outcome);
  }
  return {
    scene,
    level,
    until,
    walk(x, z) {
      alien.walkTo([x, 0, z]);
      finish();
    },
    follow(...points) {
      alien.follow(points.map(([x, z]) => [x, 0, z]));
      finish();
    },
    tap(id, times = 1) {
      for (let i = 0; i < times; i++) {
        level.interactableOf(scene.find(id))?.use();
        finish();
      }
    },
    guard(id) {
      const node = scene.find(id);
      const [machine] = Machine.allIn(node);
      const states = [machine.state];
      machine.onChange((state) => states.push(state));
      return { node, position: node.position, machine, states };
    },
  };
}
