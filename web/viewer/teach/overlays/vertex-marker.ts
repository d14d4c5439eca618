import { Sprite, Texture } from 'fwgl';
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
  return new Sprite({ texture: ringTexture(), inPixels: true, size: side * pixelRatio(), onTop: true });
}
