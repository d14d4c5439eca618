// Finds what a file has that Assimp leaves out of its GLB without a word. Each phrase follows "It is shown without".
import { channelTest } from './collada-clips.js';
import { childOf, findAll, wordsOf, type XmlElement } from './xml-tree.js';

const samplerOf = (shading: XmlElement, name: string) => childOf(childOf(shading, name), 'texture')?.attributes.texture;

/** Assimp gives all meshes one skin, with the first bind pose that it finds for each joint. */
function hasConflictingSkins(root: XmlElement): boolean {
  const bindShapes = new Map<string, string>();
  return findAll(root, 'skin').some((skin) => {
    const matrix = childOf(skin, 'bind_shape_matrix');
    const shape = (matrix ? wordsOf(matrix) : [...'1000010000100001'])
      .map((word) => Math.round(Number(word) * 1e4))
      .join();
    return findAll(skin, 'Name_array', 'IDREF_array')
      .flatMap(wordsOf)
      .some((joint) => {
        if (!bindShapes.has(joint)) bindShapes.set(joint, shape);
        return bindShapes.get(joint) !== shape;
      });
  });
}

export function colladaOmissions(root: XmlElement): string[] {
  const has = (...names: string[]) => findAll(root, ...names).length > 0;
  const differs = (usual: number, ...names: string[]) =>
    findAll(root, ...names).some(({ text }) => Number(text) !== usual);
  const shadings = findAll(root, 'phong', 'blinn', 'lambert', 'constant');
  const hasMap = (name: string) => shadings.some((each) => samplerOf(each, name));
  const isPlayable = channelTest(root);
  const found = {
    'its lights': has('instance_light'),
    'its splines and B-rep solids': has('spline', 'brep'),
    'its skew transforms': has('skew'),
    'its specular maps': hasMap('specular'),
    'its reflection maps': hasMap('reflective'),
    // The alpha of the diffuse texture is used.
    'its transparency maps': shadings.some(
      (each) => ![undefined, samplerOf(each, 'diffuse')].includes(samplerOf(each, 'transparent')),
    ),
    'the tiling, offset or rotation of its textures':
      differs(1, 'repeatU', 'repeatV') || differs(0, 'offsetU', 'offsetV', 'rotateUV'),
    'the mirroring of its textures': findAll(root, 'wrap_s', 'wrap_t').some(({ text }) => text === 'MIRROR'),
    'the bone weights after the four strongest of each vertex': findAll(root, 'vertex_weights')
      .flatMap((weights) => findAll(weights, 'vcount'))
      .some((counts) => wordsOf(counts).some((count) => Number(count) > 4)),
    'the separate bind poses of meshes that share a skeleton': hasConflictingSkins(root),
    "the animation of anything but its nodes' transforms": !findAll(root, 'channel').every(isPlayable),
    'its Bézier and step interpolation, so its clips play linearly': findAll(root, 'animation')
      .flatMap(({ children }) => children.flatMap((source) => childOf(source, 'Name_array') ?? []))
      .some(({ text }) => /\b(BEZIER|HERMITE|BSPLINE|CARDINAL|STEP)\b/.test(text)),
  };
  return Object.entries(found).flatMap(([phrase, isPresent]) => (isPresent ? phrase : []));
}

const chunks3ds = new Map([
  [0x4600, 'its lights'],
  [0xa204, 'its specular maps'],
  [0xa210, 'its transparency maps'],
  [0xa220, 'its reflection maps'],
  [0xa230, 'its bump maps'],
  [0xa33a, 'its second texture layers'],
  [0xa33c, 'its shininess maps'],
]);

function omissionsOf3ds(bytes: Uint8Array): string[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const found: string[] = [];
  for (let at = 0; at + 6 <= bytes.length; ) {
    const id = view.getUint16(at, true);
    const phrase = chunks3ds.get(id);
    if (phrase) found.push(phrase);
    // The chunks that hold the others: the file, the editor's data, a material, and an object, whose name comes first.
    if (id === 0x4d4d || id === 0x3d3d || id === 0xafff) at += 6;
    else if (id === 0x4000) at = bytes.indexOf(0, at + 6) + 1 || bytes.length;
    else at += Math.max(view.getUint32(at + 2, true), 6);
  }
  return found;
}

/** By the chunks of LightWave 6 and later, and then those of earlier versions. */
const chunksLwo: [RegExp, string][] = [
  [/CHAN\0.(SPEC|GLOS)|STEX\0/s, 'its specular maps'],
  [/CHAN\0.TRAN|TTEX\0/s, 'its transparency maps'],
  [/CHAN\0.REFL|RTEX\0/s, 'its reflection maps'],
  [/CHAN\0.BUMP|BTEX\0/s, 'its bump maps'],
  [/BLOK..(PROC|GRAD)/s, 'its procedural textures'],
  [/POLS....(PTCH|SUBD)/s, 'the smoothing of its subdivision surfaces'],
];

/** For a file that Assimp has accepted. */
export function binaryOmissions(bytes: Uint8Array): string[] {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (start.startsWith('MM')) return omissionsOf3ds(bytes);
  if (!start.startsWith('FORM')) return [];
  const text = new TextDecoder('latin1').decode(bytes);
  return chunksLwo.flatMap(([pattern, phrase]) => (pattern.test(text) ? phrase : []));
}
