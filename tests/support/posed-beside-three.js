// Runs in the browser. Plays a glTF file's clips in FWGL and in three.js, and compares their vertices.
import { GraphicObject, loadScene } from 'fwgl';
import { AnimationMixer, Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/gltf/'));

function ourPoints(node) {
  const numbers = node instanceof GraphicObject ? node.vertexPositions() : [];
  const matrix = new Matrix4().fromArray(node.worldMatrix);
  const own = Array.from({ length: numbers.length / 3 }, (_, i) =>
    new Vector3().fromArray(numbers, i * 3).applyMatrix4(matrix),
  );
  return [...own, ...node.objects.flatMap(ourPoints)];
}

function theirPoints(top) {
  const points = [];
  top.updateMatrixWorld(true);
  top.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (const vertex of index ? new Set(index.array) : new Array(attributes.position.count).keys())
      points.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
  });
  return points;
}

/** The furthest that any point of one list is from its nearest in the other. The two engines number vertices differently. */
function gapBetween(a, b) {
  const furthest = (from, to) =>
    Math.max(
      ...from.map((point) => to.reduce((least, other) => Math.min(least, point.distanceToSquared(other)), Infinity)),
    );
  return Math.sqrt(Math.max(furthest(a, b), furthest(b, a)));
}

/** As parts of the model's size: the widest gap between the engines, and the most that a clip moved it. */
export async function comparePoses(url) {
  const [scene, gltf] = await Promise.all([loadScene(url), loader.loadAsync(url)]);
  const [model] = scene.objects;
  const atRest = theirPoints(gltf.scene);
  const size = new Box3().setFromPoints(atRest).getSize(new Vector3()).length();
  const result = { poses: 1, gap: gapBetween(ourPoints(model), atRest) / size, moved: 0 };
  const mixer = new AnimationMixer(gltf.scene);
  for (const [i, clip] of gltf.animations.entries()) {
    // Two files write quarter turns as 0.707, which is not quite a unit quaternion, and which three.js would scale by.
    for (const { values, times } of clip.tracks.filter((track) => track.ValueTypeName === 'quaternion')) {
      for (
        let at = 0;
        at < values.length && values.length === times.length * 4 && values instanceof Float32Array;
        at += 4
      )
        new Quaternion().fromArray(values, at).normalize().toArray(values, at);
    }
    model.play(model.animations[i]);
    mixer.stopAllAction().clipAction(clip).play();
    // The last goes round the loop.
    for (const part of [0.13, 0.24, 0.21, 0.35, 0.3]) {
      scene.update(clip.duration * part);
      mixer.update(clip.duration * part);
      const [ours, theirs] = [ourPoints(model), theirPoints(gltf.scene)];
      result.poses++;
      result.gap = Math.max(result.gap, gapBetween(ours, theirs) / size);
      result.moved = Math.max(result.moved, ...theirs.map((point, k) => point.distanceTo(atRest[k]) / size));
    }
  }
  scene.dispose();
  return result;
}
