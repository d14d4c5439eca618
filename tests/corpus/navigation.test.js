// Paths across Recast's own sample levels, checked against the files' triangles with nothing of Recast's or of the engine's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadModel, Scene, SceneNode } from 'fwgl';
import { Agent, init, NavMesh } from 'fwgl/navigation';
import { Box3, Ray, Triangle, Vector3 } from 'three';
import { seeded } from '../../scripts/samples/synth.mjs';
import { corpus, corpusFiles, needsCorpus } from '../support/corpus.js';
import { play, pointsAlong } from '../support/walking.js';

const measures = { radius: 0.6, height: 2, climb: 0.9, slope: 45 };

function readTriangles(path) {
  const vertices = [];
  const triangles = [];
  for (const [kind, ...words] of readFileSync(path, 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/))) {
    if (kind === 'v') vertices.push(new Vector3(...words.map(Number)));
    const corners = kind === 'f' ? words.map((word) => vertices[Number.parseInt(word, 10) - 1]) : [];
    for (let i = 2; i < corners.length; i++) triangles.push(new Triangle(corners[0], corners[i - 1], corners[i]));
  }
  return triangles;
}

/** Gives the triangles that come within a unit of a place, seen from above. */
function gridOf(triangles) {
  const cells = new Map();
  for (const triangle of triangles) {
    const { min, max } = new Box3().setFromPoints([triangle.a, triangle.b, triangle.c]).expandByScalar(1);
    for (let x = Math.floor(min.x); x <= max.x; x++)
      for (let z = Math.floor(min.z); z <= max.z; z++)
        if (!cells.get(`${x} ${z}`)?.push(triangle)) cells.set(`${x} ${z}`, [triangle]);
  }
  return (x, z) => cells.get(`${Math.floor(x)} ${Math.floor(z)}`) ?? [];
}

/** The first surface under a point. */
function groundUnder(near, x, y, z) {
  const ray = new Ray(new Vector3(x, y, z), new Vector3(0, -1, 0));
  return Math.max(
    ...near(x, z).map(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, new Vector3())?.y ?? -Infinity),
  );
}

/** From the chest of one who stands there, which is higher than any step or slope within its radius. */
function clearanceAt(near, x, ground, z) {
  const chest = new Vector3(x, ground + 1.5, z);
  const closest = new Vector3();
  const distances = near(x, z).map((triangle) => {
    triangle.closestPointToPoint(chest, closest);
    return Math.abs(closest.y - chest.y) < 0.2 ? closest.distanceTo(chest) : Infinity;
  });
  return Math.min(...distances);
}

test('the corpus has levels', needsCorpus, () => assert.ok(corpusFiles('navmesh', /\.obj$/).length >= 2));

for (const file of corpusFiles('navmesh', /\.obj$/)) {
  test(`paths across ${file} stay on the ground and keep their margin, and an agent can walk them`, async () => {
    await init();
    const scene = new Scene();
    scene.addObject(await loadModel(join(corpus, file)));
    const navmesh = new NavMesh(scene, measures);
    const triangles = readTriangles(join(corpus, file));
    const near = gridOf(triangles);
    const floors = triangles.filter((each) => each.getNormal(new Vector3()).y > 0.9 && each.getArea() > 2);
    const chance = seeded(1);
    const place = () => floors[Math.floor(chance() * floors.length)].getMidpoint(new Vector3()).toArray();
    const paths = Array.from({ length: 150 }, () => navmesh.findPath(place(), place()));
    const complete = paths.filter(({ status }) => status === 'complete');
    assert.ok(complete.length >= 15, `${complete.length} are complete`);
    assert.ok(complete.some(({ length }) => length > 30));

    const clearances = [];
    const check = ([x, y, z]) => {
      const ground = groundUnder(near, x, y + measures.climb, z);
      assert.ok(Math.abs(ground - y) < measures.climb, `the ground is at ${ground} under ${[x, y, z]}`);
      clearances.push([clearanceAt(near, x, ground, z), x, y, z]);
    };
    for (const { points } of paths) for (const point of pointsAlong(points, 0.25)) check(point);

    const { points, length } = complete.reduce((a, b) => (a.length > b.length ? a : b));
    const agent = new Agent(scene.addObject(new SceneNode({ position: points[0] })), { speed: 6, acceleration: 40 });
    const events = [];
    agent.on('arrive', () => events.push('arrive'));
    agent.goTo(points.at(-1));
    play(scene, (1.2 * length) / 6, () => {
      check(agent.node.position.toArray());
      return !agent.moving;
    });
    assert.deepEqual(events, ['arrive']);

    clearances.sort((a, b) => a[0] - b[0]);
    // The mesh's edges are straightened over cells of 0.15, which may cut a little off the margin at a corner.
    assert.ok(
      clearances[0][0] > 0.95 * measures.radius,
      `it comes within ${clearances[0][0]} at ${clearances[0].slice(1)}`,
    );
    assert.ok(clearances[Math.floor(clearances.length / 1000)][0] >= measures.radius);
    // The check does meet walls.
    assert.ok(clearances[0][0] < measures.radius * 1.5);
    // The corpus has no materials for these files.
    assert.deepEqual(
      scene.warnings.filter(({ code }) => code !== 'FILE_NOT_FOUND'),
      [],
    );
  });
}
