import { Sprite, Texture } from 'fwgl';
import type { Vector } from '../../../lib/math/types.js';
import type { Projector } from '../../model/projector.js';
import { pixelRatio } from '../../viewport/settings.js';

const side = 26;

/** Pink between two white edges, which shows on any colour. The vertex is seen through its middle. */
function ringTexture(): Texture {
  const context = new OffscreenCanvas(64, 64).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.arc(32, 32, 22, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: 'white', lineWidth: 16 }).stroke();
  Object.assign(context, { strokeStyle: '#ff2d95', lineWidth: 9 }).stroke();
  return new Texture(context.getImageData(0, 0, 64, 64));
}

export function vertexMarker(): Sprite {
  return new Sprite({ texture: ringTexture(), inPixels: true, castsShadow: false });
}

/** Puts the marker at a point in normalised device coordinates, just past the near plane, where nothing can hide it. */
export function placeMarker(mark: Sprite, [x, y]: Vector, projector: Projector): void {
  mark.position = projector.unproject(
    x,
    y,
    projector.near + Math.min(Math.abs(projector.near) || 1, projector.far - projector.near) / 50,
  );
  mark.size = side * pixelRatio();
}
