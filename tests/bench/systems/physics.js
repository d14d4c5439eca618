// 2,000 boxes that fall into a heap: FWGL's update and draw, beside Jolt's step alone.
import { figure, printTable } from '../report.js';

const [side, layers, steps, step, canvasSize] = [10, 20, 180, 1 / 60, 256];
const fallSteps = 30;
/** How far bodies may sink into each other: FWGL's default, and Jolt's, which is looser and so less work. */
const overlaps = [0.005, 0.02];

/** Cubes of 1 m. Each layer is a little aside of the last, so that the columns topple. */
const positions = Array.from({ length: side * side * layers }, (_, i) => {
  const layer = Math.floor(i / side ** 2);
  const across = (cell, phase) => (cell - side / 2) * 1.5 + 0.45 * Math.sin(layer * 2.4 + phase);
  return [across(i % side, 0), 2 + layer * 1.3, across(Math.floor(i / side) % side, 1)];
});

async function ours(positions, step, canvas) {
  const [{ Camera, Cube, Light, Scene }, { Body, init }] = await Promise.all([import('fwgl'), import('fwgl/physics')]);
  await init();
  const scene = new Scene();
  scene.addCamera(new Camera([30, 30, 45], [0, 8, 0]));
  scene.addLight(new Light({ type: 'directional', position: [3, 9, 5] }));
  new Body(scene.addObject(new Cube({ size: 1, scale: [200, 1, 200], position: [0, -0.5, 0] })), { type: 'static' });
  const boxes = positions.map((position) => scene.addObject(new Cube({ size: 1, position, color: 'peru' })));
  for (const box of boxes) new Body(box);
  scene.draw(canvas);
  const frame = () => {
    scene.update(step);
    scene.draw(canvas);
  };
  return { frame, places: () => boxes.map((box) => [...box.position]) };
}

/** The same wasm and the same bodies. It draws nothing and reads nothing back. */
async function theirs(positions, step, overlap) {
  const jolt = await (await import('/jolt/jolt-physics.wasm.js')).default();
  const pairs = new jolt.ObjectLayerPairFilterTable(2);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [0, 1]) {
    pairs.EnableCollision(layer, 1);
    trees.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
  }
  const main = new jolt.JoltInterface(
    Object.assign(new jolt.JoltSettings(), {
      mMaxBodies: 4096,
      mMaxContactConstraints: 16_384,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: trees,
      mObjectVsBroadPhaseLayerFilter: new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2),
    }),
  );
  const system = main.GetPhysicsSystem();
  system.SetPhysicsSettings(Object.assign(system.GetPhysicsSettings(), { mPenetrationSlop: overlap }));
  const bodies = system.GetBodyInterfaceNoLock();
  function add(half, position, moves) {
    const shape = new jolt.BoxShape(new jolt.Vec3(...half), 0.05);
    const [type, at] = [moves ? jolt.EMotionType_Dynamic : jolt.EMotionType_Static, new jolt.RVec3(...position)];
    const settings = new jolt.BodyCreationSettings(shape, at, new jolt.Quat(0, 0, 0, 1), type, Number(moves));
    Object.assign(settings, { mFriction: 0.5, mLinearDamping: 0 });
    if (moves) {
      settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
      settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
      settings.mMassPropertiesOverride.mMass = 1;
    }
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    return body;
  }
  add([100, 0.5, 100], [0, -0.5, 0], false);
  const boxes = positions.map((position) => add([0.5, 0.5, 0.5], position, true));
  system.OptimizeBroadPhase();
  const placeOf = (point) => [point.GetX(), point.GetY(), point.GetZ()];
  return { frame: () => main.Step(step, 1), places: () => boxes.map((box) => placeOf(box.GetPosition())) };
}

/** They take turns, step by step, so that all meet the same load on the machine. */
async function race(steps) {
  const times = runners.map(() => []);
  for (let i = 0; i < steps; i++)
    for (const [k, { frame }] of runners.entries()) times[k].push((await timer.timeFrames(canvas, frame, 1))[0].cpu);
  return runners.map((runner, k) => ({ times: times[k], places: runner.places() }));
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export async function run(arena) {
  console.log(`\n${figure(positions.length)} boxes that fall into a heap, over ${steps} steps`);
  const page = await arena.openPage();
  await page.evaluate(`(async () => {
      window.timer = await import('/bench/timer.js');
      window.canvas = timer.makeCanvas(${canvasSize});
      const given = ${JSON.stringify([positions, step])};
      window.runners = [await (${ours})(...given, canvas)];
      for (const overlap of [${overlaps}]) runners.push(await (${theirs})(...given, overlap));
    })()`);
  const [fwgl, jolt, loose] = (await page.evaluate(race, steps)).map(({ times, places }) => ({
    all: mean(times),
    falling: mean(times.slice(0, fallSteps)),
    height: mean(places.map(([, y]) => y)),
    reach: mean(places.map(([x, , z]) => Math.hypot(x, z))),
  }));
  printTable([
    ['', 'CPU ms a frame', 'before any has landed', 'mean height', 'mean reach'],
    ['FWGL, update and draw', ...Object.values(fwgl).map(figure)],
    ["Jolt's step alone", ...Object.values(jolt).map(figure)],
    ['The same, with an overlap of 2 cm', ...Object.values(loose).map(figure)],
  ]);
  console.log(
    `  FWGL's CPU time is ${figure(fwgl.all / jolt.all)} times Jolt's, and ${figure(fwgl.all / loose.all)} times the looser.`,
  );
  if (['height', 'reach'].some((key) => Math.abs(fwgl[key] / jolt[key] - 1) > 0.05)) {
    console.log('  THE HEAPS DIFFER, so these times cannot be compared.');
    process.exitCode = 1;
  }
  await page.close();
}
