// Runs the manual's samples in the page.
import * as fwgl from 'fwgl';
import { makeCanvas } from './in-page.js';

const baseUrl = new URL('/docs/', location.href);
const systems = await Promise.all(
  ['game', 'physics', 'navigation', 'effects', 'locale'].map((name) => import(`fwgl/${name}`)),
);
const library = Object.assign({}, ...systems, await import('fwgl/math'), fwgl);
const nothing = () => {};

async function open(xml) {
  await fwgl.init();
  const scene = await new fwgl.XMLReader().parseText(xml, { baseUrl });
  await scene.ready();
  return scene;
}

function playOut(scene) {
  scene.update(0.5);
  scene.draw(makeCanvas(8));
  const warnings = scene.warnings.map(String);
  scene.dispose();
  return warnings;
}

export async function warningsOfScene(xml) {
  await Promise.all(systems.map(({ init }) => init()));
  return playOut(await open(xml));
}

/** What the samples take for granted, beside the library's exports and the scene's nodes by their ids. */
async function propsFor(scene) {
  const points = ['origin', 'centre', 'point'].map((name) => [name, [0, 1, 0]]);
  const actions = ['show', 'hitWhatIsNear', 'canSee', 'runAt', 'jump', 'walkTo', 'search', 'onProgress', 'writeFile'];
  return {
    ...Object.fromEntries([...points, ...actions.map((name) => [name, nothing])]),
    scene,
    canvas: makeCanvas(8),
    get world() {
      return library.World.for(scene);
    },
    get input() {
      return library.Input.of(scene.find('hero'));
    },
    direction: [0, -1, 0],
    hit: { point: [0, 1, 0] },
    positions: new Float32Array([0, 1, 0]),
    velocities: new Float32Array([0, 1, 0]),
    danger: true,
    near: true,
    signal: new AbortController().signal,
    event: { dataTransfer: { files: [new File(['<scene><cube/></scene>'], 'dropped.xml')] } },
    restartButton: document.createElement('button'),
    pageStrings: await library.loadTranslations('strings.xml'),
  };
}

/** Each sample is inside the one before, and so sees its variables, as a reader does. */
export async function warningsOfScripts(samples, xml) {
  await Promise.all(systems.map(({ init }) => init()));
  const scene = await open(xml);
  const props = await propsFor(scene);
  const scope = new Proxy(props, {
    has: (_, name) => name in props || name in library || (!scene.disposed && scene.find(name) !== null),
    get: (_, name) => (typeof name === 'string' ? (props[name] ?? library[name] ?? scene.find(name)) : undefined),
  });
  const code = samples
    .map((sample) =>
      sample.replace(
        /^import (\{.*\}) from ('.*');/gm,
        (_, names, from) => `const ${names.replaceAll(' as ', ': ')} = await import(${from});`,
      ),
    )
    .reduceRight((inner, sample) => `${sample}\n{ ${inner} }`, '');
  // Some samples wait for time to pass, or for a key.
  const life = setInterval(() => {
    for (const type of ['keydown', 'keyup'])
      document.body.dispatchEvent(new KeyboardEvent(type, { code: 'KeyJ', bubbles: true }));
    scene.update(0.1);
  }, 10);
  await new Function('scope', `with (scope) return (async () => { ${code} })()`)(scope);
  await new Promise(requestAnimationFrame);
  clearInterval(life);
  await scene.ready();
  return playOut(scene);
}
