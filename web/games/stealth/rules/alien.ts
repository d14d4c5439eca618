import type { Controller, SceneNode } from 'fwgl';
import { Actions, type World } from 'fwgl/game';
import { Agent } from 'fwgl/navigation';
import { type FloorPoint, positionOf } from './floor.js';
import { component, controllerOf, part } from './parts.js';

/** The player's character. A pointer, the keys and the tests all give it the same orders. */
export class Alien {
  readonly node: SceneNode;
  readonly agent: Agent;
  readonly actions: Actions;
  readonly #controller: Controller;
  /** The latest order. It waits here while an action, such as a push, runs its course. */
  #order: (() => void) | null = null;
  #onArrival: (() => void) | undefined;
  #isFinished = false;

  constructor(node: SceneNode, world: World) {
    this.node = node;
    this.agent = component(node, Agent);
    this.actions = component(node, Actions);
    this.#controller = controllerOf(node);
    this.agent.on('arrive', () => this.#onArrival?.());
    world.onStep(() => this.#step());
  }

  get position(): FloorPoint {
    return positionOf(this.node);
  }

  get isIdle(): boolean {
    return !this.#order && !this.agent.moving && !this.actions.current;
  }

  /** Finds a path there, and gets as near as it can. */
  walkTo(goal: FloorPoint, onArrival?: () => void): void {
    this.order(() => {
      this.agent.goTo(goal);
      this.#onArrival = onArrival;
    });
  }

  follow(route: FloorPoint[]): void {
    this.order(() => this.agent.follow(route));
  }

  /** Runs that way until the next order. */
  steer(direction: FloorPoint | null): void {
    this.order(() => (direction ? this.agent.move(direction) : this.agent.stop()));
  }

  order(start: () => void): void {
    if (!this.#isFinished) this.#order = start;
  }

  /** Balances a copy of the node on top of those that it already has. */
  carry(loot: SceneNode): void {
    const tray = part(this.node, 'tray');
    const height = tray.objects.length * 0.24;
    const copy = tray.addObject(loot.clone());
    copy.stop();
    copy.setPosition(0, height + 0.8, 0).setScale(0.8);
    copy.tween({ position: [0, height, 0], scale: [0.55, 0.55, 0.55] }, 0.45, { easing: 'bounce' });
  }

  finish(outcome: 'won' | 'caught'): void {
    this.#isFinished = true;
    this.#order = null;
    this.#onArrival = undefined;
    this.actions.cancel();
    this.agent.stop();
    this.#controller.trigger(outcome);
  }

  #step(): void {
    while (this.#order && !this.actions.current) {
      const start = this.#order;
      this.#order = null;
      this.#onArrival = undefined;
      start();
    }
    this.#controller.set('speed', Math.hypot(...this.agent.velocity)).set('pushing', this.actions.isRunning('push'));
  }
}
