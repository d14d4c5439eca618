import type { SceneNode } from 'fwgl';
import type { Component } from '../systems/index.js';
import type { WaveModule } from './module.js';

type NumberName = 'id' | 'version' | 'time' | 'length' | 'spacing' | 'cellSize' | 'detail' | 'ripples' | 'spray';

/** What the wave system, its renderers and its spray use of a WaterSurface. */
export interface DrawnSurface
  extends Component,
    Readonly<Record<NumberName, number> & Record<'size' | 'color' | 'glow', readonly number[]>> {
  readonly node: SceneNode;
  readonly module: WaveModule;
  readonly wireframe: boolean;
  advance(seconds: number, lead: number): void;
  current(): WaveModule;
}
