/** In the order of engine/scene/graph/kind.hpp. */
export const nodeKinds = [
  'group',
  'scene',
  'model',
  'joint',
  'camera',
  'light',
  'cube',
  'plane',
  'sphere',
  'cylinder',
  'cone',
  'torus',
  'capsule',
  'mesh',
  'lines',
  'points',
  'sprite',
  'label',
] as const;

export type NodeKind = (typeof nodeKinds)[number];
export type Kind = NodeKind | 'material' | 'texture';
