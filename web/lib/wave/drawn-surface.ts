import type { SceneNode } from 'fwgl';
import type { Component } from '../systems/index.js';
import type { WaveModule } from './module.js';
import type { WaveAttributes } from './schema.generated.js';

/** What the wave system, its renderers and its spray use of a WaterSurface. */
export interface DrawnSurface extends Component, WaveAttributes {
  readonly node: SceneNode;
  readonly module: WaveModule;
  readonly id: number;
  readonly version: number;
  readonly time: number;
  advance(seconds: number, lead: number): void;
  current(): WaveModule;
}
