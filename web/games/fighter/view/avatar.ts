import type { Controller, GraphicObject, Playback, Scene, SceneNode } from 'fwgl';
import { Trail } from 'fwgl/effects';
import { World } from 'fwgl/game';
import { toDegrees } from 'fwgl/math';
import { Body } from 'fwgl/physics';
import type { Fighter } from '../rules/fighter.js';
import { isAttack, lengthOf, type Move } from '../rules/moves.js';

/** The fraction of a jump's height that moves the node. The jump clip adds the rest. */
const shownHeight = 0.7;

/** Shows a `Fighter` as a skinned figure. */
export class Avatar {
  readonly node: SceneNode;
  readonly color: string;
  readonly #body: SceneNode;
  readonly #suit: GraphicObject;
  readonly #controller: Controller;
  readonly #trails: Trail[];
  /** A jump or a flinch, played on a layer above the controller, from partway through its clip. */
  #overlay: Playback | null = null;
  #flashSteps = 0;

  constructor(scene: Scene, id: string, color: string) {
    this.node = scene.find(id) as SceneNode;
    this.color = color;
    this.#body = this.node.find('body') as SceneNode;
    this.#suit = this.node.find('suit') as GraphicObject;
    this.#controller = this.#body.controller as Controller;
    this.#trails = Trail.allIn(this.#body);
    World.for(scene).smooth(this.node);
  }

  reset(fighter: Fighter): void {
    Body.of(this.node)?.dispose();
    this.#overlay?.stop();
    this.#flashSteps = 0;
    this.#controller.trigger('rest');
    this.follow(fighter);
    for (const trail of this.#trails) trail.clear();
  }

  /** In each step. */
  follow(fighter: Fighter): void {
    const { x, y, z, facingX, facingZ, speedForward, speedLeftward, move, stun } = fighter;
    // There is no clip of a sidestep, so it turns a little that way and walks.
    const heading = toDegrees(Math.atan2(facingX, facingZ)) + speedLeftward * 18;
    this.node.setPosition(x, y * shownHeight, z).setRotation(0, heading, 0);
    this.#controller.set('speed', lengthOf(speedForward, speedLeftward));
    this.#controller.set('backing', speedForward < -0.5).set('guarding', move === 'block');
    if (move !== 'jump' && stun === 0) this.#endOverlay();
    this.#suit.color = this.#flashSteps-- > 0 ? 'white' : this.color;
    for (const [i, trail] of this.#trails.entries())
      if (isAttack(move) && Number(move === 'kick') === i) trail.play();
      else trail.stop();
  }

  perform(move: Move): void {
    if (isAttack(move)) this.#controller.trigger(move);
    // The rules leave the ground at once, so the clip starts after its crouch.
    else if (move === 'jump') this.#playOver('jump', { time: 0.35, speed: 0.7, fade: 0.05 });
  }

  flinch(): void {
    // The clip starts late, so that the head is already thrown back in the frame that hit-stop freezes.
    this.#playOver('hit', { time: 0.1, speed: 0.8 });
    this.#flashSteps = 3;
    this.#suit.color = 'white';
  }

  /** The match is over, and the rules no longer move it. */
  finish(hasFallen: boolean): void {
    this.#standDown();
    this.#endOverlay();
    if (hasFallen) this.#controller.trigger('fall');
    this.node.tween({ position: [this.node.position.x, 0, this.node.position.z] }, 0.25, { easing: 'in' });
  }

  /** Hands it over to the physics, which throws it into the crates. */
  tumble({ x, z, fromCentre }: Fighter): void {
    this.#standDown();
    this.#playOver('hit', { time: 0.08, speed: 0.08, fade: 0.1 });
    const [outX, outZ] = [x / fromCentre, z / fromCentre];
    new Body(this.node, {
      shape: 'box',
      size: [0.55, 1.7, 0.35],
      offset: [0, 0.87, 0],
      mass: 70,
      startVelocity: [outX * 3.4, 2.4, outZ * 3.4],
      startSpin: [outZ * 150, 40, -outX * 150],
    });
  }

  #standDown(): void {
    this.#controller.set('speed', 0).set('backing', false).set('guarding', false);
    for (const trail of this.#trails) trail.stop();
    this.#suit.color = this.color;
  }

  #playOver(clip: string, options: { time: number; speed: number; fade?: number }): void {
    this.#controller.trigger('rest');
    this.#overlay = this.#body.play(clip, { loop: false, layer: 1, fade: 0, ...options });
  }

  #endOverlay(): void {
    this.#overlay?.stop(0.15);
    this.#overlay = null;
  }
}
