import { loadScene, type Scene, type SceneNode } from 'fwgl';
import { toRadians } from 'fwgl/math';
import { Body } from 'fwgl/physics';
import { ringRadius } from '../rules/moves.js';

export interface Arena {
  scene: Scene;
  /** Stacks the crates again. */
  resetCrates(): void;
}

/** The node and its copies. */
function replicate(scene: Scene, id: string, count: number): SceneNode[] {
  const first = scene.find(id) as SceneNode;
  return Array.from({ length: count }, (_, i) => (i === 0 ? first : scene.addObject(first.clone())));
}

/** Places it on a circle about the centre, facing along the radius. */
function placeRound(node: SceneNode, degrees: number, radius: number, y: number): void {
  const angle = toRadians(degrees);
  node.setPosition(Math.sin(angle) * radius, y, Math.cos(angle) * radius).setRotation(0, degrees, 0);
}

export async function loadArena(): Promise<Arena> {
  const scene = await loadScene('arena.xml');
  for (const [i, gate] of replicate(scene, 'gate', 10).entries()) placeRound(gate, i * 36, 17, 0);
  const crates = replicate(scene, 'crate', 36);
  const resetCrates = (): void => {
    // In heaps of three: two on the ground, and one across them.
    for (const [i, crate] of crates.entries()) {
      const degrees = Math.floor(i / 3) * 30 + [-3.6, 3.6, 0][i % 3];
      placeRound(crate, degrees, ringRadius + 2, i % 3 === 2 ? -0.25 : -0.95);
      Body.of(crate)?.teleport(crate.position);
    }
  };
  resetCrates();
  return { scene, resetCrates };
}
