// A match's graphics, sound and camera. Nothing here changes the match.
import { type Camera, Material, type Scene, Sphere } from 'fwgl';
import { burst, Emitter, Trail } from 'fwgl/effects';
import { Sound, World } from 'fwgl/game';
import type { Fighter } from '../rules/fighter.js';
import type { Blow, Match, MatchEvent, Result } from '../rules/match.js';
import type { Arena } from './arena.js';
import { Avatar } from './avatar.js';
import { FightCamera } from './fight-camera.js';

const sounds = ['punch', 'kick', 'block', 'swing', 'missile', 'jump', 'fall', 'gong', 'learnt'] as const;
const fileOf = (sound: string): string => `sounds/${sound}.wav`;
const blowHeights = { punch: 1.45, kick: 1.05, missile: 1.05 };

export class MatchView {
  readonly avatars: Avatar[];
  /** The playback speed, where 1 is real time. */
  speed = 1;
  readonly #arena: Arena;
  readonly #scene: Scene;
  readonly #world: World;
  readonly #camera: FightCamera;
  readonly #glow = new Material({ model: 'unlit' });
  readonly #missiles = new Map<Blow, Sphere>();
  /** Both count down in real time. */
  #hitStopSeconds = 0;
  #slowMotionSeconds = 0;

  constructor(arena: Arena, canvas: HTMLCanvasElement) {
    const { scene } = arena;
    this.#arena = arena;
    this.#scene = scene;
    this.#world = World.for(scene);
    this.avatars = [new Avatar(scene, 'left', '#3d8bf0'), new Avatar(scene, 'right', '#e8503a')];
    this.#camera = new FightCamera(scene.activeCamera as Camera, canvas);
    Sound.preload(scene, sounds.map(fileOf));
  }

  play(sound: (typeof sounds)[number], pitch = 1): void {
    Sound.play(this.#scene, fileOf(sound), { pitch });
  }

  begin(match: Match): void {
    this.#arena.resetCrates();
    this.#syncMissiles([]);
    this.#hitStopSeconds = this.#slowMotionSeconds = 0;
    for (const fighter of match.fighters) this.#avatarOf(fighter).reset(fighter);
  }

  /** After each step of the match. */
  step(match: Match): void {
    for (const fighter of match.fighters) this.#avatarOf(fighter).follow(fighter);
    for (const event of match.events) this.#announce(event, match);
    this.#syncMissiles(match.result ? [] : match.missiles);
    if (match.result) this.#finish(match, match.result);
  }

  /** @param seconds - Of real time. */
  frame(match: Match, seconds: number): void {
    const nodes = this.avatars.map(({ node }) => node);
    this.#camera.frame(nodes, match.fighters[0], seconds * this.speed);
    // Steps keep their length and only come less often, so hit-stop changes nothing in the rules.
    this.#world.timeScale = this.speed * (this.#hitStopSeconds > 0 ? 0.08 : this.#slowMotionSeconds > 0 ? 0.35 : 1);
    this.#hitStopSeconds -= seconds * this.speed;
    this.#slowMotionSeconds -= seconds * this.speed;
  }

  #avatarOf(fighter: Fighter): Avatar {
    return this.avatars[fighter.side > 0 ? 0 : 1];
  }

  #announce(event: MatchEvent, match: Match): void {
    if (event.type === 'start') {
      this.#avatarOf(event.by).perform(event.move);
      if (event.move === 'jump') this.play('jump');
      else if (event.move !== 'block') this.play('swing', event.move === 'kick' ? 0.75 : 1);
    } else if (event.type === 'throw') this.play('missile');
    else if (event.type === 'hit')
      this.#strike(event.blow, match.enemyOf(event.blow.by), event.damage, event.isBlocked);
  }

  #strike({ attack, towardsX, towardsZ }: Blow, victim: Fighter, damage: number, isBlocked: boolean): void {
    const point = [victim.x - towardsX * 0.25, blowHeights[attack], victim.z - towardsZ * 0.25];
    const light = { color: isBlocked ? '#7fd4ff' : '#ffc85a', blending: 'additive' } as const;
    const flash = { ...light, count: 1, speed: 0, gravity: [0, 0, 0], life: 0.18 };
    burst(this.#scene, point, {
      ...light,
      count: 10 + 3 * Math.round(damage),
      speed: [3, 8],
      size: [0.07, 0.02],
      stretch: 0.04,
    });
    burst(this.#scene, point, { ...flash, look: isBlocked ? 'ring' : 'star', size: [1.1, 1.7] });
    this.play(isBlocked ? 'block' : attack === 'punch' ? 'punch' : 'kick', 0.9 + Math.random() * 0.2);
    this.#camera.shake(0.012 * damage);
    this.#hitStopSeconds = 0.03 + 0.008 * damage;
    if (isBlocked) return;
    this.#avatarOf(victim).flinch();
    const dust = { count: 6, color: '#d8c39c', opacity: [0.5, 0], size: [0.25, 0.7], speed: [0.4, 1.2] };
    burst(this.#scene, [victim.x, 0.1, victim.z], { ...dust, look: 'puff', gravity: [0, 0.6, 0] });
  }

  #syncMissiles(missiles: Blow[]): void {
    for (const [missile, node] of this.#missiles) {
      if (missiles.includes(missile)) continue;
      node.dispose();
      this.#missiles.delete(missile);
    }
    for (const missile of missiles) {
      const node = this.#missiles.get(missile) ?? this.#launch(missile);
      // It starts from the thrower's middle, and is drawn from its hand.
      node.setPosition(missile.x + missile.towardsX * 0.3, blowHeights.missile, missile.z + missile.towardsZ * 0.3);
    }
  }

  #launch(missile: Blow): Sphere {
    const { color } = this.#avatarOf(missile.by);
    const position = [missile.x, blowHeights.missile, missile.z];
    const node = this.#scene.addObject(new Sphere({ radius: 0.13, color: 'white', material: this.#glow, position }));
    new Trail(node, { life: 0.3, width: [0.28, 0], color, blending: 'additive' });
    new Emitter(node, { rate: 45, life: 0.2, speed: 0.8, spread: 180, size: [0.6, 0.05], color, blending: 'additive' });
    this.#world.smooth(node);
    this.#missiles.set(missile, node);
    return node;
  }

  #finish(match: Match, { reason, winner }: Result): void {
    for (const fighter of match.fighters) {
      if (fighter !== winner && reason === 'ringOut') this.#avatarOf(fighter).tumble(fighter);
      else this.#avatarOf(fighter).finish(fighter !== winner && reason === 'knockout');
    }
    this.play('gong', 0.8);
    if (reason === 'time') return;
    this.#slowMotionSeconds = 0.9;
    this.#camera.shake(0.16);
    this.#world.after(0.6, () => this.play('fall'));
  }
}
