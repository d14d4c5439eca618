import type { SceneNode } from 'fwgl';
import { Machine, Vision, type World } from 'fwgl/game';
import { Agent } from 'fwgl/navigation';
import { ahead, degreesOf, distance, heading, positionOf } from './floor.js';
import { LevelState } from './level-state.js';
import { component, controllerOf, part, play } from './parts.js';

/** A guard catches the alien at this distance between their centres. */
const catchDistance = 0.85;
/** Seconds for which he keeps after an alien that he cannot see. */
const persistence = 0.6;
const colors = { calm: '#ffe96ba0', wary: '#ff9426b0', angry: '#ff2e4db0' };

export const guardDefaults = { run: 2.5, sweep: 0, period: 8 };

/**
 * What a guard does in each state. The states, and what leads from one to another, are in parts/guard.xml.
 * One whose agent has no route keeps his post, and turns `sweep` degrees to each side in every `period` seconds.
 */
export function guard(
  node: SceneNode,
  { run, sweep, period }: typeof guardDefaults,
  world: World,
): (seconds: number) => void {
  const level = LevelState.of(world);
  const { alien } = level;
  const agent = component(node, Agent);
  const vision = component(node, Vision);
  const machine = component(node, Machine);
  const controller = controllerOf(node);
  const signs = { wary: part(node, 'puzzled'), angry: part(node, 'alarmed') };
  const walk = agent.speed;
  const post = { position: positionOf(node), degrees: degreesOf(node) };
  const hasRoute = agent.route.length > 0;
  let unseenFor = Number.POSITIVE_INFINITY;
  let lookingAlong = 0;

  function show(mood: keyof typeof colors): void {
    vision.color = colors[mood];
    signs.wary.visible = mood === 'wary';
    signs.angry.visible = mood === 'angry';
  }

  function lookAbout(middle: number, degrees: number, seconds: number): void {
    const turn = degrees * Math.sin((2 * Math.PI * machine.time) / seconds);
    agent.face(ahead(positionOf(node), heading(middle + turn), 10));
  }

  machine.condition('sees', () => unseenFor === 0);
  machine.condition('lostTrack', () => unseenFor > persistence);
  machine.condition('arrived', () => !agent.moving);
  machine.condition('over', () => level.outcome !== null);
  agent.on('waypoint', () => machine.send('onRound'));

  machine.on('patrol', () => {
    if (!hasRoute) lookAbout(post.degrees, sweep, period);
  });
  machine.on('notice', {
    enter() {
      show('wary');
      play(node, 'puzzled');
      agent.stop();
    },
  });
  machine.on('chase', {
    enter() {
      show('angry');
      play(node, 'alarm');
      level.history.add('chased');
      agent.speed = run;
      agent.goTo(alien.node);
    },
  });
  machine.on('search', {
    enter() {
      show('wary');
      agent.speed = (walk + run) / 2;
      agent.goTo(vision.lastSeen(alien.node) ?? post.position);
    },
  });
  machine.on('look', {
    enter() {
      agent.stop();
      lookingAlong = degreesOf(node);
    },
    step: () => lookAbout(lookingAlong, 80, 3),
  });
  machine.on('return', {
    enter() {
      show('calm');
      agent.speed = walk;
      if (hasRoute) agent.patrol();
      else agent.goTo(post.position);
    },
  });
  machine.on('rest', {
    enter() {
      agent.stop();
      agent.face(alien.node);
    },
  });
  show('calm');

  return (seconds) => {
    unseenFor = vision.seen.includes(alien.node) ? 0 : unseenFor + seconds;
    controller.set('speed', Math.hypot(...agent.velocity));
    if (level.outcome || distance(positionOf(node), alien.position) > catchDistance) return;
    show('angry');
    level.end('caught');
  };
}
