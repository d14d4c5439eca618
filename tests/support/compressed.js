// The square of gltf.js, compressed by the libraries' own encoders.
import draco3d from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { Gltf } from './gltf.js';

const positions = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
const indices = Uint32Array.of(0, 1, 2, 0, 2, 3);

function requiring(extension) {
  const file = new Gltf();
  file.json.extensionsUsed = file.json.extensionsRequired = [extension];
  return file;
}

export async function dracoGltf(change = (bytes) => bytes) {
  const draco = await draco3d.createEncoderModule({});
  const [builder, mesh, encoded] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 2, indices);
  const POSITION = builder.AddFloatAttribute(mesh, draco.POSITION, 4, 3, positions);
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
  const file = requiring('KHR_draco_mesh_compression');
  const bufferView = file.view(change(Int8Array.from({ length }, (_, i) => encoded.GetValue(i))));
  file.show({
    attributes: { POSITION: file.add('accessors', { componentType: 5126, type: 'VEC3', count: 4 }) },
    indices: file.add('accessors', { componentType: 5123, type: 'SCALAR', count: 6 }),
    extensions: { KHR_draco_mesh_compression: { bufferView, attributes: { POSITION } } },
  });
  return file;
}

export async function meshoptGltf() {
  await MeshoptEncoder.ready;
  const file = requiring('EXT_meshopt_compression');
  file.json.buffers = [
    { uri: 'never-fetched.bin', byteLength: 72, extensions: { EXT_meshopt_compression: { fallback: true } } },
  ];
  const view = (bytes, count, byteStride, mode, filter) => {
    const packed = file.bytes(MeshoptEncoder.encodeGltfBuffer(bytes, count, byteStride, mode));
    const extensions = { EXT_meshopt_compression: { ...packed, byteStride, count, mode, filter } };
    return file.add('bufferViews', { buffer: 1, byteLength: bytes.length, extensions });
  };
  const ofPositions = view(MeshoptEncoder.encodeFilterExp(positions, 4, 12, 15), 4, 12, 'ATTRIBUTES', 'EXPONENTIAL');
  file.show({
    attributes: {
      POSITION: file.add('accessors', { bufferView: ofPositions, componentType: 5126, type: 'VEC3', count: 4 }),
    },
    indices: file.add('accessors', {
      bufferView: view(new Uint8Array(indices.buffer), 6, 4, 'TRIANGLES'),
      componentType: 5125,
      type: 'SCALAR',
      count: 6,
    }),
  });
  return file;
}
