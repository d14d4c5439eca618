// A component for each class of node. Its props are that class's options, which engine/schema describes.
import * as fwgl from 'fwgl';
import { ClassBinding, type NodeClass } from './class-binding.js';
import { type NodeComponent, nodeComponent } from './node-component.js';

/**
 * The options of a class whose constructor takes nothing else.
 * @public
 */
export type OptionsOf<Class extends abstract new (...args: never[]) => unknown> = Exclude<
  ConstructorParameters<Class>[0],
  string | undefined
>;

const vertexLists = ['positions', 'indices', 'normals', 'uvs', 'secondUvs', 'colors', 'sizes'];

function componentOf<Node extends fwgl.SceneNode, Options>(
  name: string,
  type: NodeClass<Node>,
  geometry: readonly string[] = [],
): NodeComponent<Node, Options> {
  return nodeComponent(name, (parent) => new ClassBinding(parent, type, geometry));
}

/** A node with no geometry, which moves and hides its children together. @public */
export const Group: NodeComponent<fwgl.SceneNode, fwgl.NodeOptions> = /* @__PURE__ */ componentOf(
  'Group',
  fwgl.SceneNode,
);

/** A camera. The scene is drawn through its first, unless you set its `activeCamera`. @public */
export const Camera: NodeComponent<fwgl.Camera, fwgl.CameraOptions> = /* @__PURE__ */ componentOf(
  'Camera',
  fwgl.Camera,
);

/** A light of any `type`. @public */
export const Light: NodeComponent<fwgl.Light, fwgl.LightOptions> = /* @__PURE__ */ componentOf('Light', fwgl.Light);

/** An articulated joint. New `dofs` make a new node. @public */
export const Joint: NodeComponent<fwgl.Joint, fwgl.JointOptions> = /* @__PURE__ */ componentOf('Joint', fwgl.Joint);

/** A box. @public */
export const Cube: NodeComponent<fwgl.Cube, fwgl.CubeOptions> = /* @__PURE__ */ componentOf('Cube', fwgl.Cube);

/** A rectangle that lies like a floor. @public */
export const Plane: NodeComponent<fwgl.Plane, fwgl.PlaneOptions> = /* @__PURE__ */ componentOf('Plane', fwgl.Plane);

/** A UV sphere. @public */
export const Sphere: NodeComponent<fwgl.Sphere, OptionsOf<typeof fwgl.Sphere>> = /* @__PURE__ */ componentOf(
  'Sphere',
  fwgl.Sphere,
);

/** A closed cylinder along Y. @public */
export const Cylinder: NodeComponent<fwgl.Cylinder, OptionsOf<typeof fwgl.Cylinder>> = /* @__PURE__ */ componentOf(
  'Cylinder',
  fwgl.Cylinder,
);

/** A closed cone that points along +Y. @public */
export const Cone: NodeComponent<fwgl.Cone, OptionsOf<typeof fwgl.Cone>> = /* @__PURE__ */ componentOf(
  'Cone',
  fwgl.Cone,
);

/** A ring that lies flat, around Y. @public */
export const Torus: NodeComponent<fwgl.Torus, OptionsOf<typeof fwgl.Torus>> = /* @__PURE__ */ componentOf(
  'Torus',
  fwgl.Torus,
);

/** A cylinder along Y with round ends. @public */
export const Capsule: NodeComponent<fwgl.Capsule, OptionsOf<typeof fwgl.Capsule>> = /* @__PURE__ */ componentOf(
  'Capsule',
  fwgl.Capsule,
);

/** A triangle mesh from your own arrays. @public */
export const Mesh: NodeComponent<fwgl.Mesh, fwgl.MeshOptions> = /* @__PURE__ */ componentOf(
  'Mesh',
  fwgl.Mesh,
  vertexLists,
);

/** Line segments from your own arrays. @public */
export const Lines: NodeComponent<fwgl.Lines, OptionsOf<typeof fwgl.Lines>> = /* @__PURE__ */ componentOf(
  'Lines',
  fwgl.Lines,
  vertexLists,
);

/** A point cloud from your own arrays. @public */
export const Points: NodeComponent<fwgl.Points, OptionsOf<typeof fwgl.Points>> = /* @__PURE__ */ componentOf(
  'Points',
  fwgl.Points,
  vertexLists,
);

/** An image that always faces the camera. @public */
export const Sprite: NodeComponent<fwgl.Sprite, fwgl.SpriteOptions> = /* @__PURE__ */ componentOf(
  'Sprite',
  fwgl.Sprite,
);

/** Text that always faces the camera. @public */
export const Label: NodeComponent<fwgl.Label, fwgl.LabelOptions> = /* @__PURE__ */ componentOf('Label', fwgl.Label);

/** A tube along a path. @public */
export const Tube: NodeComponent<fwgl.Tube, fwgl.TubeOptions> = /* @__PURE__ */ componentOf('Tube', fwgl.Tube, [
  'path',
  'smooth',
  'closed',
]);

/** An outline, extruded along Z. Its `outline` prop is that cross-section. @public */
export const Extrusion: NodeComponent<fwgl.Extrusion, fwgl.ExtrusionOptions> = /* @__PURE__ */ componentOf(
  'Extrusion',
  fwgl.Extrusion,
  ['outline', 'holes'],
);

/** A profile, revolved about Y. @public */
export const Lathe: NodeComponent<fwgl.Lathe, fwgl.LatheOptions> = /* @__PURE__ */ componentOf('Lathe', fwgl.Lathe);

/** A parametric surface. It is sampled again whenever `at` or `colorAt` is a new function. @public */
export const Surface: NodeComponent<fwgl.Surface, fwgl.SurfaceOptions> = /* @__PURE__ */ componentOf(
  'Surface',
  fwgl.Surface,
  ['at', 'colorAt'],
);

/** An arrow from one point to another. @public */
export const Arrow: NodeComponent<fwgl.Arrow, fwgl.ArrowOptions> = /* @__PURE__ */ componentOf('Arrow', fwgl.Arrow, [
  'from',
  'to',
]);

/** Three arrows along its local axes. @public */
export const Axes: NodeComponent<fwgl.Axes, fwgl.AxesOptions> = /* @__PURE__ */ componentOf('Axes', fwgl.Axes);

/** A grid of lines on the ground. @public */
export const Grid: NodeComponent<fwgl.Grid, fwgl.GridOptions> = /* @__PURE__ */ componentOf('Grid', fwgl.Grid);

/** The outline of what a camera sees. @public */
export const Frustum: NodeComponent<fwgl.Frustum, fwgl.FrustumOptions> = /* @__PURE__ */ componentOf(
  'Frustum',
  fwgl.Frustum,
);
