// The nodes whose mesh engine/procedural generates from their attributes: swept shapes, and helpers.
import { type Attribute, type Attributes, type Kind, zero } from './notation.js';

/** A list of points. It is kept as it was written, so `max` is in bytes. docs/limits.md has that limit too. */
const points = { type: 'text', default: '', max: 2 ** 23 } satisfies Attribute;
const pairs = { ...points, propertyType: '[number, number][]', optionType: 'NumberList | string' };
const size: Attribute = { type: 'number', default: null, min: 0 };

const creaseAngle: Attributes = {
  /** A corner that turns by more than this many degrees is shaded as a sharp edge: 30 by default. */
  creaseAngle: { type: 'number', default: 30, min: 0, max: 180 },
};

/** @param shape - The attributes of every node with geometry. */
export function proceduralKinds(shape: Attributes, base: Omit<Kind, 'attributes'>): Record<string, Kind> {
  // An extrusion's `outline` is its points.
  const { outline, ...unoutlined } = shape;
  const kind = (name: string, attributes: Attributes): Kind => ({
    ...base,
    struct: 'ProceduralProperties',
    class: name,
    options: `${name}Options`,
    attributes: { ...(name === 'Extrusion' ? unoutlined : shape), ...attributes },
  });
  return {
    tube: kind('Tube', {
      /**
       * The points that it runs through. Setting it to a `Spline` also sets `smooth` and `closed`. Returns a copy.
       * @option The points that it runs through, or a `Spline`.
       */
      path: {
        ...points,
        accessors: 'firstPointList',
        propertyType: '[number, number, number][]',
        optionType: 'PathLike | string',
      },
      /** Its radius: 0.1 by default. */
      radius: { type: 'number', default: 0.1, min: 0 },
      /** The number of segments around it: 16 by default. */
      segments: { type: 'whole', default: 16, min: 3, max: 1024, field: 'sides' },
      /** Whether it curves through its points as a `Spline` does. By default it runs straight from each to the next. */
      smooth: { type: 'flag', default: false },
      /** Whether its last point is joined to its first: false by default. */
      closed: { type: 'flag', default: false },
      /** Whether its ends are covered: true by default. */
      capped: { type: 'flag', default: true },
      ...creaseAngle,
    }),

    extrusion: kind('Extrusion', {
      /**
       * The corners of its cross-section, which its option `outline` gives. Returns a copy.
       * @option The same as `outline`, which leaves that free for a colour.
       */
      profile: { ...pairs, xml: 'outline', accessors: 'firstPointList' },
      /** The colour of the line around it on the screen, which other nodes have as `outline`. It has none by default. */
      outlineColor: { ...outline, class: 'Extrusion', options: 'ExtrusionOptions' },
      /**
       * Further outlines, which are cut out of it. Returns a copy.
       * @option Further outlines, which are cut out of it.
       */
      holes: {
        ...points,
        accessors: 'secondPointList',
        propertyType: '[number, number][][]',
        optionType: 'readonly NumberList[] | string',
      },
      /** It runs from z = 0 to this z: 1 by default. With 0 it is flat. */
      depth: { type: 'number', default: 1 },
      ...creaseAngle,
    }),

    lathe: kind('Lathe', {
      /**
       * The `[radius, y]` points that are revolved about Y, in either direction. Returns a copy.
       * @option The `[radius, y]` points that are revolved about Y, in either direction.
       */
      profile: { ...pairs, accessors: 'firstPointList' },
      /** The number of segments around its axis: 32 by default. */
      segments: { type: 'whole', default: 32, min: 3, max: 1024 },
      /** How far it is revolved, in degrees: 360 by default. The gap that less leaves is at the back, toward -Z. */
      angle: { type: 'number', default: 360, min: 0, max: 360 },
      /** Whether its profile curves through its points as a `Spline` does. By default it is straight between them. */
      smooth: { type: 'flag', default: false },
      ...creaseAngle,
    }),

    arrow: kind('Arrow', {
      /** Its tail, in its local space: the origin by default. */
      from: { type: 'triple', default: zero },
      /** Its tip, in its local space: (0, 1, 0) by default. */
      to: { type: 'triple', default: [0, 1, 0] },
      /** The radius of its shaft, which its head follows. While it is null, the default, it is 1.5% of its length. */
      radius: { ...size, field: 'shaftRadius' },
      /** Text that is shown beyond its tip, in its colour. */
      label: { type: 'text', default: '' },
      /** The height of its label. While it is null, the default, that is twelve times its radius. */
      labelSize: { ...size },
    }),

    axes: kind('Axes', {
      /**
       * The lengths of its arrows: 1 by default.
       * @option The lengths of its arrows, or one number for all three: 1 by default.
       */
      size: { type: 'triple', default: 1, min: 0, spreads: true, field: 'lengths' },
      /** The radius of each shaft. While it is null, the default, it is 1.5% of the longest arrow's length. */
      radius: { ...size, field: 'shaftRadius' },
      /** The arrows' labels, with commas between them: `'x, y, z'` by default. */
      labels: { type: 'text', default: 'x, y, z' },
      /** The height of each label. While it is null, the default, that is twelve times the radius. */
      labelSize: { ...size },
    }),

    grid: kind('Grid', {
      color: { ...shape.color, default: [0.52, 0.55, 0.6] },
      /**
       * Its width (x) and depth (y): 10 by 10 by default.
       * @option Its width and depth, or one number for both: 10 by default.
       */
      size: { type: 'pair', default: 10, min: 0, spreads: true },
      /** The side of a cell: 1 by default. Its lines are at the multiples of this. */
      spacing: { type: 'number', default: 1, above: 0 },
      /** One line in this many is stronger: 5 by default. With 1, all are. */
      major: { type: 'whole', default: 5, min: 1, max: 1024 },
      /** The x and z of its middle: (0, 0) by default. Unlike its position, this does not move its lines. */
      center: { type: 'pair', default: 0 },
      /** Whether it fades away toward its edge, in a circle: false by default. */
      fade: { type: 'flag', default: false },
      /** Whether the axes are drawn too, with x in red, y in green and z in blue: false by default. */
      axes: { type: 'flag', default: false },
    }),

    frustum: kind('Frustum', {
      /**
       * The camera that it follows, which may be given by its id. With none, it is the camera that it is inside, or else
       * the scene's active one.
       */
      camera: {
        type: 'text',
        default: '',
        accessors: 'frustumCamera',
        field: 'cameraName',
        propertyType: 'Camera | null',
        optionType: 'Camera | string | null',
      },
      /** The width over the height of that camera's canvas. While it is null, the default, that of the one being drawn. */
      aspect: { type: 'number', default: null, above: 0 },
      /** It is cut off at this distance from the camera, with a dashed line. By default it reaches the far plane. */
      depth: { ...size, field: 'cutOff' },
      /** The width of its lines, in CSS pixels: 1 by default. */
      width: { type: 'number', default: 1, min: 0, max: 1024, field: 'lineWidth' },
    }),
  };
}
