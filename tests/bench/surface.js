// A rippling surface whose vertices and normals change in every frame.
import { match } from './match.js';
import { figure } from './report.js';

export const surface = {
  name: 'surface',
  entrants: [
    { name: 'FWGL, mesh.update()', file: 'fwgl-surface', entry: 'ripples' },
    { name: 'three.js, computeVertexNormals()', file: 'three-surface', entry: 'ripples', tuned: true, isRival: true },
  ],
  task: { scene: { segments: 256, size: 256, eye: [0, 1.6, 2.2], light: [1, 2, 1] } },
};

export function raceSurface(arena, options) {
  const { scene } = surface.task;
  const title = `${scene.segments} x ${scene.segments} squares, with new positions and normals for ${figure((scene.segments + 1) ** 2)} vertices in each frame`;
  return match(arena, options, { ...surface, title, task: { scene, warmUpScene: { ...scene, segments: 16 } } });
}
