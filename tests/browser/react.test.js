// fwgl/react, in strict mode.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, Model, OrbitControls, Scene } from 'fwgl/react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { needsDriver, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { blue, green, red } from '../support/files.js';
import { openReactPage } from '../support/react-page.js';
import { chairGltf } from '../support/variants.js';

const chair = ['model/gltf-binary', chairGltf().glb()];
const browser = useBrowser({ routes: { '/chair.glb': chair } });
const run = async (t, body, argument) => (await openReactPage(browser, t)).evaluate(body, argument);

test('props reach the picture and the nodes, and a removed one goes back to its default', async (t) => {
  const seen = await run(t, async () => {
    const { holder, show } = makeApp();
    const [scene, cube, camera, light] = [createRef(), createRef(), createRef(), createRef()];
    const app = (own = {}, ofScene = {}, ofCamera = {}, ofLight = {}) =>
      h(
        Scene,
        { ref: scene, className: 'stage', ...ofScene },
        h(Camera, { ref: camera, ...ofCamera }),
        h(Light, { ref: light, type: 'spot', position: [0, 0, 9], ...ofLight }),
        h(Cube, { ref: cube, ...own }),
      );
    const own = { color: 'red', size: 1, scale: 2, visible: true, material: { model: 'unlit' }, data: { sku: 1 } };
    show(app(own, { background: 'blue', fog: 'linear' }, { rotation: [0, 1, 0], fovY: 60 }, { target: [1, 0, 0] }));
    const canvas = holder.querySelector('.stage canvas');
    await until(() => cube.current && pixelAt(canvas)[3] > 0);
    const [first, colors] = [cube.current, [colorAt(canvas), colorAt(canvas, 0.02, 0.02)]];
    show(app());
    const plain = (node, names) => JSON.stringify(names.map((name) => node[name]));
    const pairs = [
      [cube.current, new fwgl.Cube(), ['color', 'size', 'scaling', 'visible', 'material', 'data']],
      [scene.current, new fwgl.Scene(), ['background', 'fog']],
      [camera.current, new fwgl.Camera(), ['target', 'fovY', 'worldMatrix']],
      [light.current, new fwgl.Light({ type: 'spot', position: [0, 0, 9] }), ['target']],
    ].map(([used, fresh, names]) => [plain(used, names), plain(fresh, names)]);
    return { colors, pairs, isSameNode: first === cube.current && first instanceof fwgl.Cube };
  });
  assert.deepEqual(seen.colors, [red, blue]);
  assert.ok(seen.isSameNode);
  for (const [used, fresh] of seen.pairs) assert.equal(used, fresh);
});

test('a change of one prop sets that property and nothing else', async (t) => {
  const seen = await run(t, async () => {
    const { show } = makeApp();
    const cube = createRef();
    const app = (color, roughness) =>
      h(Scene, null, h(Cube, { ref: cube, position: [1, 2, 3], color, material: { metallic: 1, roughness } }));
    show(app('red', 0.25));
    const { material } = await until(() => cube.current);
    cube.current.position.x = 9;
    material.metallic = 0.5;
    show(app('lime', 0.75));
    const { position, color } = cube.current;
    return [[...position], [...color], cube.current.material === material, material.metallic, material.roughness];
  });
  assert.deepEqual(seen, [[9, 2, 3], [0, 1, 0], true, 0.5, 0.75]);
});

test("children stay in React's order, however they are added, moved or removed", async (t) => {
  const wrong = await run(t, async () => {
    const { show } = makeApp();
    const group = createRef();
    const Memoized = memo(({ id }) => h(Fragment, null, h(Cube, { id }), h('div', null, h(Sphere, { id: `${id}'` }))));
    let setIds;
    const List = ({ Item }) => {
      const [ids, set] = useState([]);
      setIds = set;
      return ids.map((id) => h(Item, { key: id, id }));
    };
    let seed = 1;
    const random = () => {
      seed = (seed * 16807) % 2147483647;
      return seed / 2147483647;
    };
    const wrong = [];
    for (const Item of [Cube, Memoized]) {
      show(h(Scene, null, h(Group, { ref: group }, h(Cone, { id: '<' }), h(List, { Item }), h(Cone, { id: '>' }))));
      await until(() => group.current);
      for (let round = 0; round < 60; round++) {
        const kept = [...'abcdefgh'].filter(() => round % 3 === 0 || random() < 0.7);
        const ids = kept
          .map((id) => [random(), id])
          .sort()
          .map(([, id]) => id);
        flushSync(() => setIds(ids));
        if (Item === Memoized) await null;
        const wanted = ['<', ...ids.flatMap((id) => (Item === Cube ? id : [id, `${id}'`])), '>'].join();
        const found = group.current.objects.map(({ id }) => id).join();
        if (found !== wanted) wrong.push([found, wanted]);
      }
    }
    return wrong;
  });
  assert.deepEqual(wrong, []);
});

test('new vertices keep the node, and a new constructor option keeps its children and its place', async (t) => {
  const seen = await run(t, async () => {
    const { show } = makeApp();
    const [scene, points, joint, cube] = [createRef(), createRef(), createRef(), createRef()];
    const app = (x, max) =>
      h(
        Scene,
        { ref: scene },
        h(Joint, { ref: joint, id: 'joint', dofs: [{ max }], angles: 50 }, h(Cube, { ref: cube })),
        h(Points, { ref: points, id: 'points', positions: [x, 0, 0] }),
      );
    show(app(1, 90));
    await until(() => joint.current);
    const before = [points, joint, cube].map(({ current }) => current);
    show(app(5, 20));
    return {
      kept: [points, joint, cube].map(({ current }, i) => current === before[i]),
      values: [before[1].disposed, points.current.vertexPositions(), joint.current.angles[0]],
      graph: [scene.current.objects.map(({ id }) => id), cube.current.parentNode === joint.current],
    };
  });
  assert.deepEqual(seen, {
    kept: [true, false, true],
    values: [true, [5, 0, 0], 20],
    graph: [['joint', 'points'], true],
  });
});

test('every class of node has a component, whose geometry follows its props', async (t) => {
  const seen = await run(t, async () => {
    const { show } = makeApp();
    const [extrusion, surface] = [createRef(), createRef()];
    const square = (side, at = 0) => [
      [at, at],
      [at + side, at],
      [at + side, at + side],
      [at, at + side],
    ];
    // Neither the old outline holds the new hole, nor the new outline the old.
    const app = (at) =>
      h(
        Scene,
        null,
        h(Extrusion, { ref: extrusion, outline: square(3, at), holes: [square(1, at + 1)] }),
        h(Surface, { ref: surface, segments: 2, at: (u, v) => [u + at, 0, v] }),
      );
    show(app(0));
    await until(() => surface.current);
    const nodes = [extrusion.current, surface.current];
    show(app(10));
    const isNodeClass = (name) => fwgl[name].prototype instanceof fwgl.SceneNode;
    return [
      nodes.map((node) => node.bounds().min[0]),
      Object.keys(fwgl).filter((name) => isNodeClass(name) && !window[name]?.render),
    ];
  });
  assert.deepEqual(seen, [
    [10, 10],
    ['GraphicObject', 'ProceduralShape'],
  ]);
});

test("Primitives that trade nodes give each the new one's props", async (t) => {
  const seen = await run(t, async () => {
    await fwgl.init();
    const { show } = makeApp();
    const [scene, nodes] = [createRef(), ['a', 'b'].map((id) => new fwgl.SceneNode(id))];
    const seen = [];
    for (const order of [nodes, nodes.toReversed()]) {
      show(
        h(
          Scene,
          { ref: scene },
          order.map((object, key) => h(Primitive, { key, object, position: [key + 1, 0, 0] })),
        ),
      );
      await until(() => scene.current);
      seen.push(scene.current.objects.map(({ id, position }) => id + position.x).join());
    }
    return seen;
  });
  assert.deepEqual(seen, ['a1,b2', 'b1,a2']);
});

test('a model suspends, is loaded once, and has its own variant, materials and parts', async (t) => {
  browser.server.requests.length = 0;
  const seen = await run(t, async () => {
    const { holder, show } = makeApp();
    const [a, b] = [createRef(), createRef()];
    const app = (props) =>
      h(
        Scene,
        null,
        h(
          Suspense,
          { fallback: h('p', null, 'Loading') },
          h(Model, { ref: a, src: 'chair.glb', ...props }),
          h(Model, { ref: b, src: 'chair.glb' }),
        ),
      );
    const state = ({ current }) =>
      ['seat', 'tag']
        .map((id) => current.find(id))
        .map(({ material, visible }) => `${material.id} ${material.roughness.toFixed(1)} ${visible}`)
        .join();
    const materials = { Plain: { roughness: 0.9 }, Walnut: { roughness: 0.8 } };
    show(app({ materials, parts: { tag: { visible: false } } }));
    await until(() => holder.textContent === 'Loading');
    const first = await until(() => a.current);
    const states = [holder.textContent, state(a), state(b)];
    for (const props of [{ variant: 'Walnut', materials }, { variant: 'Oak', materials }, {}]) {
      show(app(props));
      states.push(state(a));
    }
    return [...states, first === a.current];
  });
  assert.deepEqual(seen, [
    '',
    'Plain 0.9 true,Plain 0.9 false',
    'Plain 0.1 true,Plain 0.1 true',
    'Walnut 0.8 true,Plain 0.9 true',
    'Oak 0.2 true,Plain 0.9 true',
    'Plain 0.1 true,Plain 0.1 true',
    true,
  ]);
  assert.equal(browser.server.requests.filter((path) => path === '/chair.glb').length, 1);
});

test('what Suspense hides leaves the scene, and comes back in its place', async (t) => {
  const seen = await run(t, async () => {
    const { show } = makeApp();
    const scene = createRef();
    const inside = (src) =>
      h(Suspense, { fallback: h(Cone, { id: 'spinner' }) }, h(Cube, { id: 'table' }), h(Model, { id: 'chair', src }));
    const ids = () => scene.current?.objects.map(({ id }) => id).join(' ');
    const seen = [];
    for (const src of ['chair.glb', 'chair.glb?again']) {
      show(h(Scene, { ref: scene }, inside(src), h(Plane, { id: 'floor' })));
      seen.push(await until(() => !ids()?.includes('table') && ids()));
      seen.push(await until(() => ids().includes('chair') && ids()));
    }
    return seen;
  });
  assert.deepEqual(seen, ['spinner floor', 'table chair floor', 'spinner floor', 'table chair floor']);
});

test('errors go to the nearest boundary, and the rest of the scene goes on', async (t) => {
  const page = await openReactPage(browser, t);
  const seen = await page.evaluate(async () => {
    const { holder, show } = makeApp();
    const scene = createRef();
    const Thrower = () => useFrame(() => new fwgl.Sphere({ radius: -1 }));
    // While the next attempt is suspended, the last one's message is only hidden.
    const message = () => [...holder.querySelectorAll('output')].find((each) => each.checkVisibility())?.value ?? '';
    window.attempt = async (key, child) => {
      show(h(Scene, { ref: scene }, h(Boundary, { key }, child), h(Plane)));
      await until(() => message() || scene.current?.find('seat'));
      return `${scene.current.objects.length} ${message()}`;
    };
    const seen = [];
    for (const child of [
      h(Model, { src: 'late.glb' }),
      h(Model, { src: 'chair.glb', materials: { Plian: { roughness: 1 } } }),
      h(Group, { castShadow: true }, h(Cube)),
      h(Thrower),
    ])
      seen.push(await attempt(seen.length, child));
    for (const outside of [h(Scene, { dpr: 2 }), h(Cube)]) {
      show(h(Boundary, { key: seen.length }, outside));
      seen.push(await until(() => holder.textContent));
    }
    return seen;
  });
  const patterns = [
    /^1 FILE_NOT_FOUND .*late\.glb/,
    /^1 UNKNOWN_NAME .*Did you mean "Plain"/,
    /^1 INVALID_ARGUMENT There is no option "castShadow". Set shadows: true on a light/,
    /^1 INVALID_ARGUMENT radius must be/,
    /^INVALID_ARGUMENT .*Use maxPixelRatio/,
    /^INVALID_ARGUMENT <Cube> must be used inside a <Scene>/,
  ];
  for (const [i, pattern] of patterns.entries()) assert.match(seen[i], pattern);

  const again = (key) => page.evaluate((key) => attempt(key, h(Model, { src: 'late.glb' })), key);
  assert.match(await again('first'), /FILE_NOT_FOUND/);
  browser.server.routes['/late.glb'] = chair;
  assert.equal(await again('second'), '2 ');
});

test('context reaches useFrame and useScene, which end with their component', async (t) => {
  const seen = await run(t, async () => {
    const { show } = makeApp();
    const [Word, scene, calls] = [createContext(''), createRef(), []];
    const Probe = () => {
      const [word, own] = [useContext(Word), useScene()];
      useFrame((seconds) => calls.push(`${word} ${own === scene.current} ${seconds >= 0 && seconds <= 0.25}`));
    };
    const inOneFrame = async (value, child) => {
      show(h(Word.Provider, { value }, h(Scene, { ref: scene }, child)));
      await until(() => scene.current?.time > 0);
      await frames(1);
      calls.length = 0;
      await frames(1);
      return [...calls];
    };
    return [await inOneFrame('a', h(Probe)), await inOneFrame('b', h(Probe)), await inOneFrame('c', null)];
  });
  assert.deepEqual(seen, [['a true true'], ['b true true'], []]);
});

test('pointer props call the latest handler, and bubble', needsDriver, async (t) => {
  const page = await openReactPage(browser, t);
  await page.evaluate(async () => {
    const { holder, show } = makeApp();
    window.log = [];
    window.showWith = (word) => {
      const onClick = word && (({ hit }) => log.push(`${word} ${hit.object.id}`));
      const cube = h(Cube, { id: 'cube', onClick, onPointerEnter: () => log.push('enter') });
      show(h(Scene, null, h(Camera), h(Group, { onClick: () => log.push('group') }, cube)));
    };
    showWith('old');
    await until(() => pixelAt(holder.querySelector('canvas'))[3] > 0);
    showWith('new');
  });
  await page.mouse.click(100, 50);
  await page.evaluate(() => showWith(undefined));
  await page.mouse.click(100, 50);
  assert.deepEqual(await page.evaluate(() => log), ['enter', 'new cube', 'group', 'group']);
});

test('OrbitControls frames a scene that has no camera, and moves to one that is added', async (t) => {
  const seen = await run(t, async () => {
    const { show } = makeApp();
    const [scene, orbit, camera] = [createRef(), createRef(), createRef()];
    let inEffect;
    const Content = ({ props, hasCamera }) => {
      useEffect(() => {
        inEffect ??= orbit.current instanceof fwgl.OrbitControls;
      });
      const children = [h(OrbitControls, { ref: orbit, ...props }), h(Cube, { position: [40, 0, 0] })];
      return h(Fragment, null, ...children, hasCamera && h(Camera, { ref: camera }));
    };
    const update = (props, hasCamera) => show(h(Scene, { ref: scene }, h(Content, { props, hasCamera })));
    update({ damping: 0.5 });
    const first = await until(() => orbit.current);
    const target = [...first.camera.target];
    update({ damping: 0.25 });
    const changed = [orbit.current === first, first.damping];
    update({}, true);
    const { damping, camera: driven } = orbit.current;
    return { inEffect, target, changed, after: [damping, driven === camera.current, scene.current.objects.length] };
  });
  assertClose(seen.target, [40, 0, 0], 0.5);
  assert.deepEqual([seen.inEffect, seen.changed, seen.after], [true, [true, 0.25], [0, true, 2]]);
});

test("a Pin's HTML follows its node", async (t) => {
  const centres = await run(t, async () => {
    const { holder, show } = makeApp();
    const centres = [];
    for (const [x, offset] of [[0], [1, [0, 0.5, 0]], [-1]]) {
      const pin = h(Pin, { offset, className: 'pin' }, h('b', null, 'Here'));
      show(
        h(
          Scene,
          null,
          h(Camera, { projection: 'orthographic', viewHeight: 2 }),
          h(Group, { position: [x, 0, 0] }, pin),
        ),
      );
      await until(() => holder.querySelector('.pin b')?.checkVisibility({ visibilityProperty: true }));
      await frames(3);
      const { left, top, width, height } = holder.querySelector('.pin').getBoundingClientRect();
      centres.push(left + width / 2, top + height / 2);
    }
    return centres;
  });
  // The canvas is 200 by 100, so a unit is 50 pixels.
  assertClose(centres, [100, 50, 150, 25, 50, 50], 1);
});

test("unmounting frees every node and stops the loop, but gives back the program's own node", async (t) => {
  const seen = await run(t, async () => {
    await fwgl.init();
    const own = new fwgl.Cube({ color: 'lime' });
    const liveObjects = countGlObjects();
    const counts = [];
    for (let round = 0; round < 10; round++) {
      const { holder, show, unmount } = makeApp();
      const model = createRef();
      const content = h(
        Group,
        null,
        h(Model, { ref: model, src: 'chair.glb' }, h(Pin, null, 'Seat')),
        h(Primitive, { object: own, color: 'red' }, h(Sphere)),
      );
      show(h(Scene, null, h(OrbitControls, { autoRotate: 20 }), content));
      await until(() => model.current && pixelAt(holder.querySelector('canvas'))[3] > 0);
      if (round % 2) {
        show(h(Scene));
        await frames(1);
        counts.push(fwgl.memoryUse().nodes);
      }
      unmount();
      await frames(2);
      // By then the page has made the context that its later canvases share.
      if (round === 5 || round === 9) counts.push([fwgl.memoryUse().nodes, liveObjects()].join());
    }
    const ask = requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = () => asked++;
    await new Promise(ask).then(() => new Promise(ask));
    return { counts, asked, own: [own.disposed, own.scene, [...own.color].map((each) => each * 255), own.objects] };
  });
  const early = seen.counts[3];
  assert.match(early, /^1,/);
  assert.deepEqual(seen, { counts: [1, 1, 1, early, 1, 1, early], asked: 0, own: [false, null, green, []] });
});

test('a server renders the canvas and the fallback, and the page hydrates them', async (t) => {
  const children = [Cube, OrbitControls].map((type) => createElement(type));
  const props = { style: { height: 80 }, background: 'blue', fallback: 'Wait' };
  const markup = renderToString(createElement(Scene, props, ...children, createElement(Model, { src: 'chair.glb' })));
  assert.match(markup, /^<div style="height:80px"><div [^>]*><canvas [^>]*><\/canvas>Wait<\/div><\/div>$/);
  const seen = await run(
    t,
    async ([markup, props]) => {
      document.body.innerHTML = `<main>${markup}</main>`;
      const [main, canvas] = ['main', 'canvas'].map((name) => document.querySelector(name));
      hydrateRoot(main, h(Scene, props, h(Cube), h(OrbitControls), h(Model, { src: 'chair.glb' })));
      await until(() => main.textContent === '' && pixelAt(canvas)[3] > 0);
      return [colorAt(canvas, 0.01, 0.01), canvas.clientHeight];
    },
    [markup, props],
  );
  assert.deepEqual(seen, [blue, 80]);
});
