import type { Scene, SceneNode } from 'fwgl';
import { Behaviour, World } from 'fwgl/game';
import { Alien } from './alien.js';
import { part, play } from './parts.js';

/** Something that the player can tap. */
export interface Thing {
  node: SceneNode;
  kind: 'cake' | 'crate' | 'exit';
  use(): void;
}

const heists = new WeakMap<Scene, Heist>();

/** One go at one level: what its behaviours share, and what the page shows. */
export class Heist {
  readonly scene: Scene;
  readonly world: World;
  readonly alien: Alien;
  readonly things = new Set<Thing>();
  /** Words for what has happened so far, which hints wait for. */
  readonly history = new Set<string>(['start']);
  readonly cakes: number;
  stolen = 0;
  /** The key, in strings.xml, of the hint that is on show. */
  hint: string | null = null;
  outcome: 'won' | 'caught' | null = null;
  /** The seconds that it took, once there is an outcome. */
  seconds = 0;

  static of(owner: Scene | World): Heist {
    const scene = owner instanceof World ? (owner.node as Scene) : owner;
    const heist = heists.get(scene) ?? new Heist(scene);
    heists.set(scene, heist);
    return heist;
  }

  private constructor(scene: Scene) {
    this.scene = scene;
    this.world = World.for(scene);
    this.alien = new Alien(part(scene, 'alien'), this.world);
    this.cakes = Behaviour.allIn(scene).filter(({ name }) => name === 'cake').length;
  }

  /** The thing that a node is, or is a part of. */
  thingOf(node: SceneNode | null): Thing | undefined {
    return node ? ([...this.things].find((thing) => thing.node === node) ?? this.thingOf(node.parentNode)) : undefined;
  }

  end(outcome: 'won' | 'caught'): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.seconds = this.world.time;
    this.alien.finish(outcome);
    play(this.scene, outcome);
  }
}
