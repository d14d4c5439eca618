import { effect, untracked } from '@preact/signals';
import { Frustum, Light, type SceneNode, type Sprite } from 'fwgl';
import type { LiveScene, View } from '../../model/live-scene.js';
import { Projector } from '../../model/projector.js';
import { pixelRatio } from '../../viewport/settings.js';
import {
  drawnSettings,
  firstView,
  followedVertex,
  followsVertex,
  showsFrustum,
  showsNormals,
  termsOff,
} from '../settings.js';
import { hasNormals, hasVertices, positionsOf, vec3At } from '../shape.js';
import { transformVertex } from '../vertex-pipeline.js';
import { drawnDepth } from './frustum.js';
import { withoutTerms } from './light-terms.js';
import { NormalsOverlay } from './normals-overlay.js';
import { vertexMarker } from './vertex-marker.js';

type Undo = (() => void) | undefined;

/** Above this many nodes, searching for lights at every draw is too slow. */
const manyNodes = 5000;

/** What the Learn tab adds to a view. All of it is in the scene only while that view is being drawn. */
class Overlays {
  readonly #live: LiveScene;
  readonly #normals: NormalsOverlay;
  #mark: Sprite | undefined;
  #search: { lights: Light[]; nodes: number; selected: SceneNode | undefined } | undefined;

  constructor(live: LiveScene) {
    this.#live = live;
    this.#normals = new NormalsOverlay(live);
  }

  measureFirstView({ fixed, canvas }: View): Undo {
    if (fixed || canvas.width === 0 || canvas.height === 0) return;
    const { width, height } = canvas.getBoundingClientRect();
    const size = { width, height, aspect: canvas.width / canvas.height };
    if (JSON.stringify(size) !== JSON.stringify(firstView.value)) firstView.value = size;
  }

  dropTerms(): Undo {
    if (termsOff.value.length > 0) return withoutTerms(this.#live.scene, this.#lights(), termsOff.value);
  }

  showFrustum({ fixed }: View): Undo {
    if (!fixed || !showsFrustum.value) return;
    const { camera, extent, helpers } = this.#live;
    const { aspect } = firstView.value;
    const depth = drawnDepth(new Projector(camera, aspect, 1), extent);
    const frustum = helpers.addObject(
      new Frustum(camera, { aspect, depth, color: '#35c4f0', width: 1.5 * pixelRatio() }),
    );
    return () => frustum.dispose();
  }

  showNormals(): Undo {
    const shape = this.#live.selected.value;
    if (showsNormals.value && hasNormals(shape)) return this.#show(this.#normals.linesFor(shape));
  }

  markVertex({ camera, canvas }: View): Undo {
    const shape = this.#live.selected.value;
    if (!followsVertex.value || !hasVertices(shape)) return;
    const positions = positionsOf(this.#live, shape);
    const projector = new Projector(camera, canvas.width, canvas.height);
    const vertex = vec3At(positions, followedVertex(positions.length / 3));
    const { ndc, clipped } = transformVertex(vertex, shape.worldMatrix, projector, canvas);
    if (clipped || !ndc?.every(Number.isFinite)) return;
    this.#mark ??= vertexMarker();
    this.#mark.position = shape.toWorld(vertex);
    return this.#show(this.#mark);
  }

  dispose(): void {
    this.#normals.dispose();
    this.#mark?.dispose();
  }

  #show(node: SceneNode | undefined): Undo {
    if (!node) return;
    this.#live.helpers.addObject(node);
    return () => node.remove();
  }

  /** A large scene is searched again only when the selection changes, as it does when anything is added. */
  #lights(): Light[] {
    const selected = this.#live.selected.value;
    const isStale = this.#search?.lights.some((light) => light.disposed);
    if (!this.#search || isStale || this.#search.nodes < manyNodes || this.#search.selected !== selected) {
      const nodes = this.#live.scene.findAll();
      this.#search = { lights: nodes.filter((node) => node instanceof Light), nodes: nodes.length, selected };
    }
    return this.#search.lights;
  }
}

/** Returns a function that removes them. */
export function installOverlays(live: LiveScene): () => void {
  const overlays = new Overlays(live);
  const { measureFirstView, dropTerms, showFrustum, showNormals, markVertex } = overlays;
  // A view may be drawn inside an effect, which must not come to depend on what these read.
  const hooks = [measureFirstView, dropTerms, showFrustum, showNormals, markVertex].map(
    (step) => (view: View) => untracked(() => step.call(overlays, view)),
  );
  for (const hook of hooks) live.drawHooks.add(hook);
  const stopFollowing = effect(() => {
    // The editable view's size changes in the middle of a draw, which has to finish first.
    if (drawnSettings.value) queueMicrotask(() => live.updateView());
  });
  return () => {
    stopFollowing();
    for (const hook of hooks) live.drawHooks.delete(hook);
    overlays.dispose();
  };
}
