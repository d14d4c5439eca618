// What the Add menu makes.

import {
  Arrow,
  Axes,
  Camera,
  Capsule,
  Cone,
  Cube,
  Cylinder,
  Extrusion,
  Frustum,
  Grid,
  Joint,
  Label,
  Lathe,
  Light,
  type LightOptions,
  loadAnimation,
  loadModel,
  Plane,
  SceneNode,
  Sphere,
  Sprite,
  Torus,
  Tube,
} from 'fwgl';
import * as vec from '../../../lib/math/vec.js';
import { openableName } from '../../../shared/file-kinds.js';
import { boundingSphere } from '../../../shared/framing.js';
import { addAssets } from '../../files/storage/assets.js';
import { t } from '../../language.js';
import type { Editor } from '../../model/editor.js';
import type { LiveScene } from '../../model/live-scene.js';
import { kindOf, labelOf } from '../../model/outline.js';
import { loadXmlParser } from '../../source/tags.js';
import { announce, caution, notice } from '../notice.js';
import { UniqueIds } from './ids.js';
import { type InsertionPoint, insert, parentAt, placeBeside, refuse, restructure } from './operations.js';
import { findPlacement, type Placement, roundSize } from './placement.js';
import { tidyPoint } from './world-transform.js';

type NodeFactory = (placement: Placement, live: LiveScene) => SceneNode;

/** They show on a light background and on a dark one. */
const colors = ['#e8833a', '#4c9be8', '#58b368', '#d95970', '#9b7be0', '#e0b73c', '#3db5ae'];

const offset = (point: number[], by: number[], unit: number) => tidyPoint(vec.addScaled(point, by, unit));

function shape(make: (options: { position: number[]; color: string }, unit: number) => SceneNode): NodeFactory {
  return ({ free, unit }, { outline }) =>
    make({ position: free, color: colors[outline.nodes.peek().length % colors.length] }, unit);
}

function light(from: number[], options: LightOptions): NodeFactory {
  return ({ center, unit }, { outline }) => {
    const isAimed = options.type === 'directional' || options.type === 'spot';
    // A scene's first light replaces the default one, and must not leave the far sides black.
    const isFirst = !outline.nodes.peek().some((node) => node instanceof Light);
    return new Light({
      ...options,
      position: offset(center, from, unit),
      ...(isAimed && { target: center }),
      ...(isFirst && options.type !== 'hemisphere' && { ambientColor: [0.25, 0.25, 0.25] }),
      ...(!isFirst && { intensity: 0.5 }),
    });
  };
}

/** It sees what the view does, so the picture stays as it is if this becomes the scene's camera. */
const camera: NodeFactory = ({ eye, focus, unit }, { camera: { fovY } }) =>
  new Camera({
    position: eye,
    target: focus,
    fovY,
    ...(unit !== 1 && { nearPlaneDistance: unit / 10, farPlaneDistance: unit * 1000 }),
  });

/** Each number of a list, in units that suit the scene. */
const inUnits = (numbers: number[], unit: number) => numbers.map((each) => Number((each * unit).toPrecision(6)));

const tube = shape((options, unit) => {
  const path = inUnits([-1, -1, 0, -0.5, 0.8, 0.5, 0.5, -0.6, -0.5, 1, 1, 0], unit);
  return new Tube({ ...options, path, smooth: true, radius: unit / 5 });
});

const extrusion = shape((options, unit) => {
  const outline = inUnits([-1, -1, 1, -1, 1, 0.2, 0, 1, -1, 0.2], unit);
  const window = inUnits([-0.4, -0.6, 0.4, -0.6, 0.4, 0.1, -0.4, 0.1], unit);
  return new Extrusion({ ...options, outline, holes: [window], depth: unit / 2 });
});

const lathe = shape((options, unit) => {
  const profile = inUnits([0, -1, 0.6, -1, 0.1, -0.8, 0.1, 0, 0.8, 1, 0.7, 1, 0, 0.1], unit);
  return new Lathe({ ...options, profile });
});

const factories = {
  group: ({ center }) => new SceneNode({ position: center }),
  cube: shape((options, unit) => new Cube({ ...options, size: 2 * unit })),
  sphere: shape((options, unit) => new Sphere({ ...options, radius: unit })),
  plane: ({ center, unit }) =>
    new Plane({ position: offset(center, [0, -1, 0], unit), size: 10 * unit, color: '#8a939e' }),
  cylinder: shape((options, unit) => new Cylinder({ ...options, radius: unit, height: 2 * unit })),
  cone: shape((options, unit) => new Cone({ ...options, radius: unit, height: 2 * unit })),
  torus: shape((options, unit) => new Torus({ ...options, radius: unit, tube: (4 * unit) / 10 })),
  capsule: shape((options, unit) => new Capsule({ ...options, radius: unit / 2, height: 2 * unit })),
  tube,
  extrusion,
  lathe,
  arrow: shape((options, unit) => new Arrow({ ...options, to: [0, 2 * unit, 0] })),
  axes: ({ center, unit }) => new Axes({ position: center, size: 2 * unit }),
  grid: ({ center, unit }) => new Grid({ position: offset(center, [0, -1, 0], unit), size: 10 * unit, spacing: unit }),
  // Inside a camera, it shows that one. Elsewhere it shows the scene's.
  frustum: ({ unit }) => new Frustum({ depth: 10 * unit, color: '#35c4f0' }),
  label: shape((options, unit) => new Label({ ...options, text: t('Label'), size: unit / 2 })),
  sprite: shape((options, unit) => new Sprite({ ...options, size: unit })),
  joint: ({ center }) => new Joint({ position: center, dofs: [{ axis: [0, 0, 1] }] }),
  'point light': light([2, 3, 3], { type: 'point' }),
  'directional light': light([-3, 4, 2], { type: 'directional' }),
  'spot light': light([0, 5, 2], { type: 'spot' }),
  'hemisphere light': light([0, 3, 0], { type: 'hemisphere', diffuseColor: '#dcebff', groundColor: '#594d40' }),
  camera,
} satisfies Record<string, NodeFactory>;

export type Addition = keyof typeof factories | 'wave';

/** The sample reef break is embedded, so the scene needs no other file. Without the samples, it is open water. */
async function waveFactory(): Promise<NodeFactory> {
  const [{ init, Wave }, sample] = await Promise.all([import('fwgl/wave'), fetch('scenes/waves/reef.txt')]);
  await init();
  // This far into the sequence, the lip is falling at the origin.
  const wave = new Wave({ start: 14 });
  if (sample.ok) await wave.load(await sample.blob());
  return () => wave;
}

function placeForNew(editor: Editor): InsertionPoint {
  const selected = editor.live.peek().selected.peek();
  if (selected && !['group', 'joint'].includes(kindOf(selected))) return placeBeside(editor, selected);
  return { where: 'inside', node: selected ?? null };
}

function put(editor: Editor, name: string, make: NodeFactory): boolean {
  const live = editor.live.peek();
  return restructure(live, () => {
    const place = placeForNew(editor);
    const node = make(findPlacement(live, parentAt(place)), live);
    node.id = new UniqueIds(live.outline).basedOn(name);
    insert(live, node, place);
    // A search would hide it.
    live.outline.query = '';
    if (node.objects.length > 0) live.outline.toggle(node);
    announce(t('Added “{name}”.', { name: labelOf(node) }));
    return node;
  });
}

export async function add(editor: Editor, kind: Addition): Promise<void> {
  try {
    if (kind === 'joint') await loadAnimation();
    const make = kind === 'wave' ? await waveFactory() : factories[kind];
    // The clock starts only when a scene is parsed, and a wave needs it.
    if (put(editor, kind.replace(' light', 'Light'), make) && kind === 'wave') await editor.reload();
  } catch (error) {
    refuse(editor.live.peek(), (error as Error).message);
  }
}

/** Models come in metres and in millimetres. One that would be a speck, or fill the view, is scaled to be seen. */
function fitModel(model: SceneNode, { free, unit }: Placement): SceneNode {
  const { center, radius } = boundingSphere(model.bounds());
  const scale = radius > unit * 5 || radius < unit / 5 ? roundSize((unit * 1.5) / radius) : 1;
  const isFarFromOrigin = vec.length(center) > radius * 2;
  return model.setScale(scale).setPosition(isFarFromOrigin ? offset(free, center, -scale) : free);
}

/** A model that is loaded by a relative address is saved with one, so the scene's folder can still be moved. */
function fromPage(url: URL): string {
  const page = new URL(document.baseURI);
  if (url.origin !== page.origin) return url.href;
  return `./${'../'.repeat(page.pathname.split('/').length - 2)}${url.pathname.slice(1)}${url.search}`;
}

/** Throws if it cannot be loaded. */
export async function addModel(editor: Editor, address: string, fileName?: string): Promise<void> {
  const url = new URL(address, new URL(editor.address, document.baseURI));
  await loadXmlParser();
  const model = await loadModel(/^[a-z][\w+.-]*:/i.test(address) ? url : fromPage(url));
  // Another document may have been opened meanwhile.
  if (editor.live.peek().scene.disposed) return model.dispose();
  const name = (fileName ?? url.pathname).match(/([^/]{1,40})\.\w+$/)?.[1].replaceAll('%20', ' ') ?? 'model';
  if (!put(editor, name, (placement) => fitModel(model, placement))) model.dispose();
}

/** The files that are not models are there for those that are: their textures, materials and buffers. */
export async function addModelFiles(editor: Editor, files: File[]): Promise<void> {
  try {
    if (!files.some((file) => openableName.test(file.name)))
      throw new Error(
        t('None of these files is a model. Pick a GLB, glTF, OBJ, STL or PLY file, with the files it uses.'),
      );
    caution(t('Loading…'));
    const addresses = await addAssets(files);
    for (const [i, { name }] of files.entries())
      if (openableName.test(name)) await addModel(editor, addresses[i], name);
  } catch (error) {
    refuse(editor.live.peek(), (error as Error).message);
  }
  // Unless a model was added, the notice still says that it is loading.
  if (notice.peek().shown) announce('');
}
