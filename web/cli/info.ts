import { resolve } from 'node:path';
import { GraphicObject, init, type Texture } from 'fwgl';
import { descendantsOf, openScene } from '../shared/open-scene.js';
import { printable } from './terminal.js';

function brief(value: number): number {
  return Number(value.toPrecision(6));
}

export async function info(path: string, asJson: boolean): Promise<void> {
  await init();
  const scene = await openScene(resolve(path));
  await scene.ready();

  const textures = new Set<Texture>();
  for (const node of descendantsOf(scene)) {
    if (node instanceof GraphicObject && node.texture?.state === 'ready') textures.add(node.texture);
  }
  const facts = {
    ...scene.measure(),
    textures: textures.size,
    warnings: scene.warnings.map((warning) => warning.message),
  };
  if (asJson) return console.log(JSON.stringify(facts, null, 2));

  const point = (values: number[]) => `(${values.map(brief).join(', ')})`;
  console.log(`nodes      ${facts.nodes}
triangles  ${facts.triangles}
area       ${brief(facts.area)}
bounds     ${point(facts.bounds.min)} to ${point(facts.bounds.max)}
textures   ${facts.textures}
warnings   ${facts.warnings.length}`);
  for (const warning of facts.warnings) console.log(`  ${printable(warning)}`);
}
