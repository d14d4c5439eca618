import animation from './animation.js';
import effects from './effects.js';
import game from './game.js';
import locale from './locale.js';
import materials from './materials.js';
import navigation from './navigation.js';
import nodes from './nodes.js';
import type { Module } from './notation.js';
import physics from './physics.js';
import shapes from './shapes.js';
import wave from './wave.js';

/** The engine's own modules. Kinds are numbered in this order. */
export const engine: Module[] = [nodes, shapes, materials, animation];

/** Each is `fwgl/NAME`, whose script has its descriptions. The engine knows only their names and references. */
export const systems: Record<string, Module> = { physics, navigation, game, effects, wave, locale };
