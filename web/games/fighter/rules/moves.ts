// The game's numbers. Lengths are in metres, speeds in metres a second, and times in steps.

export const stepSeconds = 1 / 60;
export const ringRadius = 4.5;
export const matchSteps = 60 * 60;
export const fullHealth = 100;
export const fullEnergy = 100;
/** Each second, except behind a guard. */
export const energyRecovery = 15;

export const walking = { topSpeed: 2.8, sideways: 0.75, acceleration: 18, closest: 0.75 };
/** Kicks and missiles pass under a fighter who is above `clearance`. */
export const jumping = { speed: 6.2, gravity: 17, clearance: 0.5 };
/** A blow that is blocked does this share of its damage and knock-back, and leaves its striker open for longer. */
export const guarding = { damage: 0.2, knockBack: 0.5, recoil: 14, drain: 9 };
export const missiles = { speed: 7, radius: 0.42, nearest: 2.4, range: 11 };
/** How quickly a knock-back dies down. */
export const braking = 12;

export const attacks = {
  punch: { reach: 1.1, damage: 10, windup: 12, knockBack: 2.2, stun: 14 },
  kick: { reach: 1.55, damage: 7, windup: 17, knockBack: 4.2, stun: 18 },
  missile: { reach: missiles.range, damage: 5, windup: 15, knockBack: 2.6, stun: 12 },
};

/** A cooldown starts when its move ends. A block lasts while it is held, and a jump until it lands. */
export const moves = {
  punch: { cost: 14, length: 28, cooldown: 10 },
  kick: { cost: 16, length: 38, cooldown: 14 },
  missile: { cost: 18, length: 30, cooldown: 30 },
  block: { cost: 3, length: Number.POSITIVE_INFINITY, cooldown: 8 },
  jump: { cost: 10, length: Number.POSITIVE_INFINITY, cooldown: 12 },
};

export type Attack = keyof typeof attacks;
export type Move = keyof typeof moves;

export const moveNames = Object.keys(moves) as Move[];

export function isAttack(move: string | null): move is Attack {
  return move === 'punch' || move === 'kick' || move === 'missile';
}

/** `Math.hypot` is many times slower, and the benchmark takes millions of steps. */
export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}
