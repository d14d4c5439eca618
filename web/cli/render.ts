import { extname, resolve } from 'node:path';
import { Camera, init, loadScene, renderPng, renderSvg } from 'fwgl';
import { addDefaultLighting, hasPbr, isLoneModel } from '../shared/default-lighting.js';
import { autoExposure, statesExposure } from '../shared/exposure.js';
import { boundingSphere } from '../shared/framing.js';
import { guardInputs } from './inputs.js';
import { save } from './output.js';
import { UsageError, warn } from './terminal.js';

export async function render(from: string, to: string | undefined, size = '800x600'): Promise<void> {
  if (!to) throw new UsageError('fwgl render needs the name of the picture to write, as -o picture.png.');
  const [input, output] = [resolve(from), resolve(to)];
  const format = extname(output).toLowerCase();
  if (format !== '.png' && format !== '.svg')
    throw new UsageError(`fwgl render writes .png or .svg, not ${format || 'a name with no extension'}.`);
  const [, width, height] = (size.match(/^(\d+)\s*[x×]\s*(\d+)$/i) ?? []).map(Number);
  if (!(width > 0 && height > 0))
    throw new UsageError(`--size takes a width and a height, such as 800x600, not "${size}".`);
  const checkIsUnused = guardInputs(input, output);

  await init();
  const scene = await loadScene(input);
  await scene.ready();
  checkIsUnused();
  const metered = autoExposure(scene);
  const exposure = metered !== 1 && statesExposure(scene) ? 1 : metered;
  // Any other scene without a light is meant to show its plain colours.
  if (isLoneModel(scene) || hasPbr(scene) || exposure !== 1)
    addDefaultLighting(scene, boundingSphere(scene.bounds()), exposure);
  if (!scene.activeCamera)
    scene
      .addCamera(new Camera({ fovY: 30 }))
      .frame(scene, { from: [3, 2, 5], aspectRatio: width / height, recenter: true });
  save(output, await (format === '.png' ? renderPng : renderSvg)(scene, { width, height }));
  for (const warning of scene.warnings) warn(warning);
}
