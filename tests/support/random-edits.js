// A scene with a little of everything that can be saved, and seeded edits of it.
import { join } from 'node:path';
import { Camera, GraphicObject, loadModel, Material, Shader, Texture } from 'fwgl';
import { Emitter, Trail } from 'fwgl/effects';
import { Sound } from 'fwgl/game';
import { makers } from './every-kind.js';
import { folderWith } from './expect.js';
import { quartersPng, squareObj } from './files.js';
import { riggedGltf } from './rigged.js';
import { nodesOf } from './same-scene.js';

const rigged = riggedGltf().glb();
const slide = (target) =>
  `<clip name="slide"><track target="${target}" property="position" times="0 2" values="0 0 0; 0 0 4"/></clip>`;

export const folder = folderWith({
  'q.png': quartersPng,
  'beep.wav': 'OggS beep',
  'rig.glb': rigged,
  'parts/sq.obj': `${squareObj('sq.mtl', 'm')}o twin\nf 1 2 3\n`,
  'parts/sq.mtl': 'newmtl m\nNs 10\nmap_Kd ../q.png',
  'parts/beep.wav': 'OggS another beep',
  'parts/inner.xml': `<scene>
    <material id="m" normalMap="../q.png"/>
    <camera id="watch"/>
    <group id="shelf" position="0 3 0">
      ${slide('jar')}
      <cube id="jar" material="m"><sound src="beep.wav"/><trail/></cube>
      <cone id="lid" texture="../q.png" position="2 0 0"/>
    </group>
    <model id="pet" src="../rig.glb" position="-3 0 .45"><morph name="0" weight=".5"/></model>
  </scene>`,
  'outer.xml': '<scene><include id="nested" src="parts/inner.xml"><override part="lid" scale="2"/></include></scene>',
});

export const startingText = `<scene version="1">
  <material id="bumpy" normalMap="q.png" emissiveMap="#tiles"/>
  <texture id="tiles" src="q.png" tiling="2"/>
  <camera id="eye" position="3 3 15"/>
  <light position="4 9 6"/>
  <!-- The crate -->
  <cube id="crate" position="1 2 3" material="bumpy">
    ${slide('ball')}
    <sound src="beep.wav" volume=".5"/>
    <vision targets="ball"/>
    <sphere id="ball" segments="4" rings="3" texture="#tiles"/>
  </cube>
  <joint id="elbow" angles="20 0 0"><dof axis="1 0 0"/><plane id="screen" texture="camera:eye"/></joint>
  <model id="pair" src="parts/sq.obj"><override part="twin" position="0 0 1"><material shininess="3"/></override></model>
  <model id="hero" src="rig.glb" position="3 0 .3"/>
  <model id="double" src="rig.glb" position="6 0 .7"/>
  <include id="inner" src="parts/inner.xml"/>
  <include id="outer" src="outer.xml" position="0 -4 .1"/>
</scene>`;

export class Editor {
  #seed;

  constructor(seed) {
    this.#seed = (seed * 2654435761) % 2147483647;
  }

  below(limit) {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return this.#seed % limit;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  triple() {
    return [this.below(5) - 2, this.below(3), this.below(7) / 2];
  }

  /** Makes one edit, and says which. */
  async edit(scene) {
    const nodes = nodesOf(scene);
    const [name, { on = () => true, run }] = this.pick(Object.entries(edits));
    const node = this.pick(nodes.filter(on));
    const parent = this.pick([scene, ...nodes]);
    if (!node) return `no ${name}`;
    const said = `${name}: ${nodes.indexOf(node)} "${node.id}", ${nodes.indexOf(parent)} "${parent.id}"`;
    await run(node, this, parent, scene);
    return said;
  }
}

const isShape = (node) => node instanceof GraphicObject && !('text' in node);
const isBone = (node) => /^(base|tip|body)$/.test(node.id);
const hasComponent = (node) => node.components.length > 0;
const moveTo = (node, _, parent) => parent !== node && !nodesOf(node).includes(parent) && parent.addObject(node);

/** Surfaces that lie in one plane are drawn in no set order, so each new node has a depth and a shape of its own. */
function addApart(node, random, parent) {
  parent.addObject(node).translate(0, 0, random.below(997) / 997);
  if ('0' in node.morphs) node.setMorph('0', random.below(997) / 997);
}
const cloneTo = (node, random, parent) => addApart(node.clone(), random, parent);

const edits = {
  place: { run: (node, random) => node.setPosition(...random.triple()) },
  turn: { run: (node) => node.rotate(10, 20, 0) },
  bend: { on: isBone, run: (node, random) => node.translate(...random.triple()).setScale(1, 2, 1) },
  shear: { run: (node, random) => node.setMatrix([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2, 0, ...random.triple(), 1]) },
  hide: { run: (node) => Object.assign(node, { visible: !node.visible }) },
  rename: { run: (node, random) => Object.assign(node, { id: random.pick(['', 'eye', 'ball', 'jar', 'x y']) }) },
  add: { run: (node, random) => addApart(random.pick(makers)(), random, node) },
  load: {
    async run(node, random) {
      const source = random.pick([rigged, join(folder, 'rig.glb'), join(folder, 'parts/inner.xml')]);
      addApart(await loadModel(source), random, node);
    },
  },
  clone: { run: cloneTo },
  'clone a bone': { on: isBone, run: cloneTo },
  move: { run: moveTo },
  'move a bone': { on: isBone, run: moveTo },
  reorder: {
    run(node, _, __, scene) {
      const parent = node.parentNode ?? scene;
      parent.removeObject(node);
      parent.addObject(node);
    },
  },
  dispose: { on: (node) => nodesOf(node).length < 5, run: (node) => node.dispose() },
  borrow: {
    on: isShape,
    run(node, random, _, scene) {
      const { material, texture } = random.pick(nodesOf(scene).filter(isShape));
      Object.assign(node, { material, texture });
    },
  },
  paint: {
    on: isShape,
    run(node, random) {
      const shader = random.pick([null, new Shader('void surface(inout Surface s) {}')]);
      node.material = new Material({ shader, emissiveMap: new Texture(join(folder, 'q.png'), { tiling: 3 }) });
    },
  },
  polish: {
    on: (node) => node.material,
    run: ({ material }, random) =>
      Object.assign(material, random.pick([{ shininess: 7 }, { normalMap: null }, { emissive: 'red' }])),
  },
  tile: {
    on: (node) => node.texture || node.material?.normalMap,
    run: (node, random) => Object.assign(node.texture ?? node.material.normalMap, { tiling: 1 + random.below(3) }),
  },
  morph: {
    on: (node) => '0' in node.morphs,
    run: (node, random) => node.setMorph('0', random.below(3) / 2),
  },
  'add a clip': {
    run(node, random) {
      const tracks = [{ property: 'position', times: [0, 2], values: [random.triple(), random.triple()] }];
      node.addClip({ name: 'added', tracks });
    },
  },
  'add a component': {
    run: (node, random) =>
      random.pick([
        () => new Emitter(node, { rate: 3 }),
        () => new Trail(node),
        () => new Sound(node, { src: join(folder, 'beep.wav') }),
      ])(),
  },
  'change a component': {
    on: (node) => Sound.of(node),
    run: (node, random) => Object.assign(Sound.of(node), { volume: random.below(4) / 4 }),
  },
  'remove a component': { on: hasComponent, run: (node, random) => random.pick(node.components).dispose() },
  'choose a camera': {
    on: (node) => node instanceof Camera,
    run: (node, _, __, scene) => Object.assign(scene, { activeCamera: node }),
  },
};
