import { clamp } from 'fwgl/math';
import {
  braking,
  energyRecovery,
  fullEnergy,
  fullHealth,
  guarding,
  jumping,
  lengthOf,
  type Move,
  missiles,
  moves,
  stepSeconds,
  walking,
} from './moves.js';

/** One fighter's state. All of it can be seen on the screen. */
export class Fighter {
  /** 1 for the one on the left of the picture, and -1 for the other. */
  readonly side: number;
  x: number;
  y = 0;
  z = 0;
  /** A unit vector towards the enemy. */
  facingX: number;
  facingZ = 0;
  /** To the enemy. */
  distance = 0;
  health = fullHealth;
  energy = fullEnergy;
  /** Its movement input, from -1 to 1. */
  forward = 0;
  leftward = 0;
  speedForward = 0;
  speedLeftward = 0;
  speedUp = 0;
  knockX = 0;
  knockZ = 0;
  move: Move | null = null;
  /** Steps since the move began. */
  moveAge = 0;
  /** Steps for which it can do nothing. */
  stun = 0;
  #moveLength = 0;
  #age = 0;
  readonly #readyAt: Record<Move, number> = { punch: 0, kick: 0, missile: 0, block: 0, jump: 0 };

  constructor(side: number) {
    this.side = side;
    this.x = -1.6 * side;
    this.facingX = side;
  }

  /** A guard can be dropped at any moment. One who is knocked out of a jump must land first. */
  get isFree(): boolean {
    return this.stun === 0 && this.y === 0 && (this.move === null || this.move === 'block');
  }

  get fromCentre(): number {
    return lengthOf(this.x, this.z);
  }

  whyNot(move: Move): 'busy' | 'cooldown' | 'near' | 'energy' | null {
    if (!this.isFree) return 'busy';
    if (move === this.move) return null;
    if (this.#age < this.#readyAt[move]) return 'cooldown';
    if (move === 'missile' && this.distance < missiles.nearest) return 'near';
    return this.energy < moves[move].cost ? 'energy' : null;
  }

  can(move: Move): boolean {
    return this.whyNot(move) === null;
  }

  start(move: Move): void {
    this.stop();
    this.move = move;
    this.moveAge = 0;
    this.#moveLength = moves[move].length;
    this.energy -= moves[move].cost;
    if (move === 'jump') this.speedUp = jumping.speed;
  }

  stop(): void {
    if (this.move) this.#readyAt[this.move] = this.#age + moves[this.move].cooldown;
    this.move = null;
  }

  /** Its blow has bounced off a guard. */
  recoil(): void {
    this.#moveLength += guarding.recoil;
  }

  face(enemy: Fighter): void {
    this.distance = lengthOf(enemy.x - this.x, enemy.z - this.z);
    this.facingX = (enemy.x - this.x) / this.distance;
    this.facingZ = (enemy.z - this.z) / this.distance;
  }

  /** @param stick - As the picture has it: +x is to the right, and +y is away from the camera. */
  step(stick: { x: number; y: number }): void {
    this.#age++;
    this.moveAge++;
    if (this.stun > 0) this.stun--;
    const isGuarding = this.move === 'block';
    const gain = (isGuarding ? -guarding.drain : energyRecovery) * stepSeconds;
    this.energy = clamp(this.energy + gain, 0, fullEnergy);
    if (this.moveAge >= this.#moveLength || (isGuarding && this.energy === 0)) this.stop();

    const canWalk = this.stun === 0 && (this.move === null || this.move === 'jump');
    this.forward = canWalk ? stick.x * this.side : 0;
    this.leftward = canWalk ? stick.y * this.side : 0;
    this.#accelerate();
    this.#travel();
  }

  #accelerate(): void {
    const lackingForward = this.forward * walking.topSpeed - this.speedForward;
    const lackingLeftward = this.leftward * walking.topSpeed * walking.sideways - this.speedLeftward;
    const share = Math.min((walking.acceleration * stepSeconds) / lengthOf(lackingForward, lackingLeftward), 1);
    this.speedForward += lackingForward * share;
    this.speedLeftward += lackingLeftward * share;
    const kept = Math.max(1 - (braking * stepSeconds) / lengthOf(this.knockX, this.knockZ), 0);
    this.knockX *= kept;
    this.knockZ *= kept;
  }

  #travel(): void {
    this.x += (this.facingX * this.speedForward + this.facingZ * this.speedLeftward + this.knockX) * stepSeconds;
    this.z += (this.facingZ * this.speedForward - this.facingX * this.speedLeftward + this.knockZ) * stepSeconds;
    this.y += this.speedUp * stepSeconds;
    if (this.y > 0) this.speedUp -= jumping.gravity * stepSeconds;
    else {
      this.y = this.speedUp = 0;
      if (this.move === 'jump') this.stop();
    }
  }
}
