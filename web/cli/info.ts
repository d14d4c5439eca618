import { resolve } from 'node:path';
import { GraphicObject, init, loadScene, Model, type Texture } from 'fwgl';
import { printable } from './terminal.js';

function brief(value: number): number {
  return Number(value.toPrecision(6));
}

export async function info(path: string, asJson: boolean): Promise<void> {
  await init();
  const scene = await loadScene(resolve(path));
  await scene.ready();

  const textures = new Set<Texture>();
  const animations = new Set<string>();
  for (const node of scene.findAll()) {
    if (node instanceof Model) for (const { name } of node.animations) animations.add(name);
    if (!(node instanceof GraphicObject)) continue;
    for (const texture of [node.texture, ...Object.values(node.material?.maps ?? {})])
      if (texture?.state === 'ready') textures.add(texture);
  }
  const facts = {
    ...scene.measure(),
    textures: textures.size,
    animations: [...animations],
    warnings: scene.warnings.map((warning) => warning.message),
  };
  if (asJson) return console.log(JSON.stringify(facts, null, 2));

  const point = (values: number[]) => `(${values.map(brief).join(', ')})`;
  console.log(`nodes      ${facts.nodes}
triangles  ${facts.triangles}
area       ${brief(facts.area)}
bounds     ${point(facts.bounds.min)} to ${point(facts.bounds.max)}
textures   ${facts.textures}
animations ${printable(facts.animations.join(', ')) || 'none'}
warnings   ${facts.warnings.length}`);
  for (const warning of facts.warnings) console.log(`  ${printable(warning)}`);
}
