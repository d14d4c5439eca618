import type { GraphicObject, SceneNode } from 'fwgl';
import type { World } from 'fwgl/game';
import { Obstacle } from 'fwgl/navigation';
import { Body } from 'fwgl/physics';
import { LevelState } from './level-state.js';
import { component, part, play } from './parts.js';

/** It is open while a crate stands on its plate. The alien is too light. */
export function gate(node: SceneNode, parameters: { plate: SceneNode | null }, world: World): () => void {
  const level = LevelState.of(world);
  const plate = parameters.plate ?? part(level.scene, 'plate');
  const trigger = component(plate, Body);
  const obstacle = component(node, Obstacle);
  const lamps = [part<GraphicObject>(node, 'sill'), part<GraphicObject>(plate, 'rim')];

  return () => {
    const isOpen = trigger.touching.some((other) => level.interactableOf(other.node as typeof node)?.kind === 'crate');
    if (isOpen !== obstacle.enabled) return;
    obstacle.enabled = !isOpen;
    for (const lamp of lamps) lamp.color = isOpen ? '#8dff6b' : '#ff5470';
    part(node, 'bars').tween({ position: [0, isOpen ? -1.25 : 0, 0] }, 0.5);
    play(node, 'gate', isOpen ? 1 : 0.7);
    if (isOpen) level.history.add(node.id);
  };
}
