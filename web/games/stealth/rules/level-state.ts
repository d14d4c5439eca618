import type { Scene, SceneNode } from 'fwgl';
import { Behaviour, World } from 'fwgl/game';
import { Alien } from './alien.js';
import { part, play } from './parts.js';

/** Something that the player can tap. */
export interface Interactable {
  node: SceneNode;
  kind: 'cake' | 'crate' | 'exit';
  use(): void;
}

const levels = new WeakMap<Scene, LevelState>();

/** One attempt at a level: the state that its behaviours share, and that the page shows. */
export class LevelState {
  readonly scene: Scene;
  readonly world: World;
  readonly alien: Alien;
  readonly interactables = new Set<Interactable>();
  /** The names of the events so far, which hints wait for. */
  readonly history = new Set<string>(['start']);
  readonly cakes: number;
  stolen = 0;
  /** The key, in strings.xml, of the hint that is on show. */
  hint: string | null = null;
  outcome: 'won' | 'caught' | null = null;
  /** The seconds that it took, once there is an outcome. */
  seconds = 0;

  static of(owner: Scene | World): LevelState {
    const scene = owner instanceof World ? (owner.node as Scene) : owner;
    const level = levels.get(scene) ?? new LevelState(scene);
    levels.set(scene, level);
    return level;
  }

  private constructor(scene: Scene) {
    this.scene = scene;
    this.world = World.for(scene);
    this.alien = new Alien(part(scene, 'alien'), this.world);
    this.cakes = Behaviour.allIn(scene).filter(({ name }) => name === 'cake').length;
  }

  /** The thing that a node is, or is a part of. */
  interactableOf(node: SceneNode | null): Interactable | undefined {
    return node
      ? ([...this.interactables].find((interactable) => interactable.node === node) ??
          this.interactableOf(node.parentNode))
      : undefined;
  }

  end(outcome: 'won' | 'caught'): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.seconds = this.world.time;
    this.alien.finish(outcome);
    play(this.scene, outcome);
  }
}
