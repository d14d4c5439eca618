import { properties } from '../../graph/schema.generated.js';
import type { ColorLike } from '../../values/color.js';
import { isOptions } from '../../values/options.js';
import type { Point4D, PointLike } from '../../values/point.js';
import { defineNode, type NodeOptions, SceneNode } from './scene-node.js';

/**
 * Options for {@link Light}. Each sets the property of its name.
 * @public
 */
export interface LightOptions extends NodeOptions {
  /** The same as `position`. */
  lightPosition?: PointLike;
}

/**
 * A light source. It can be anywhere in the scene graph, and its colours may go above 1.
 * @public
 */
export class Light extends SceneNode {
  /** By default it is a white point light with no ambient term. */
  constructor(lightPosition?: PointLike, ambientColor?: ColorLike, diffuseColor?: ColorLike, specularColor?: ColorLike);
  constructor(options: LightOptions);
  constructor(
    position?: PointLike | LightOptions,
    ambientColor?: ColorLike,
    diffuseColor?: ColorLike,
    specularColor?: ColorLike,
  ) {
    super((isOptions(position) ? position : { position, ambientColor, diffuseColor, specularColor }) as LightOptions);
  }

  /** The same as its position. */
  get lightPosition(): Point4D {
    return this.position;
  }

  set lightPosition(value: PointLike) {
    this.position = value;
  }
}

// `type` is set first: it may aim the light, which `target: null` must be able to undo.
defineNode(Light, 'light', properties.Light, ['lightPosition', 'type']);
