// The nodes that have geometry. engine/scene/graph/kind.hpp tells their families apart by their order.
import { node, nodeStructure } from './nodes.js';
import { type Attribute, type Attributes, type Kind, type Module, optional, sharing, unit, white } from './notation.js';
import { proceduralKinds } from './procedural.js';

const shape: Attributes = {
  ...node,
  color: { type: 'color', default: white, ...unit, accessors: 'shapeColor', class: null },
  ...sharing(
    { class: 'GraphicObject', options: 'GraphicOptions' },
    {
      /** Multiplies its colour or its texture, and no other object's: white by default. Objects of any tints share a draw. */
      tint: { type: 'color', default: white, ...unit, accessors: 'tint' },
      /** Whether it casts a shadow from lights that have `shadows`: true by default. Lines, points and billboards never do. */
      castsShadow: { type: 'flag', default: true, accessors: 'castsShadow' },
      /** Whether shadows fall on it: true by default. */
      receivesShadow: { type: 'flag', default: true, accessors: 'receivesShadow' },
    },
  ),
};

const billboard = sharing(
  { class: 'Billboard', options: 'CardOptions' },
  {
    /** Its pivot: the point that is at its position, from (0, 0) at bottom left to (1, 1). By default, the middle. */
    anchor: { type: 'pair', default: 0.5 },
    /** Whether `size` is in CSS pixels, and so the same at any distance. By default it is in world units. */
    inPixels: { type: 'flag', default: false },
  },
);

/** `material` is the id of a <material>, and `texture` is a URL or the `#id` of a <texture>. */
const structure = { ...nodeStructure, ...optional({ material: { type: 'text' }, texture: { type: 'text' } }) };
const { texture: _, ...untextured } = structure;

const list: Attribute = { type: 'numbers', optional: true };
/** Names its vertices, so that later elements can share them. */
const geometry: Attribute = { type: 'text', optional: true };
const unlitLists = { positions: list, indices: list, colors: list, joints: list, weights: list, morphPositions: list };

const children = ['material', 'texture'];
const primitive = { struct: 'Dimensions', structure, children };
const round = { ...primitive, options: 'RoundOptions', inlineOptions: 'names' } satisfies Partial<Kind>;
const styled = { struct: 'DrawProperties', structure, children };
const meshChildren = [...children, 'skin', 'morphTarget'];
const unlit = { ...styled, structure: { ...structure, geometry, ...unlitLists }, children: meshChildren };

const radius: Attribute = { type: 'number', default: 1, min: 0 };
const height: Attribute = { type: 'number', default: 2, min: 0 };
// docs/limits.md has these limits too.
const rings: Attribute = { type: 'whole', default: 16, min: 2, max: 1024 };
const segments: Attributes = {
  /** The number of segments around its axis: 32 by default. */
  segments: { type: 'whole', default: 32, min: 3, max: 1024 },
};

export default {
  types: {
    /** The shape of the dots of a `Points`. */
    PointShape: { choices: ['square', 'disc'] },
  },

  kinds: {
    cube: {
      ...primitive,
      class: 'Cube',
      options: 'CubeOptions',
      structure: { ...structure, geometry, vertices: list },
      attributes: {
        ...shape,
        /**
         * Its width, height and depth: 2 by default. Unlike its scale, this does not affect its children.
         * @option Its width, height and depth, or one number for all three: 2 by default.
         */
        size: { type: 'triple', default: 2, min: 0, spreads: true },
      },
    },

    plane: {
      ...primitive,
      class: 'Plane',
      options: 'PlaneOptions',
      attributes: {
        ...shape,
        /**
         * Its width (x) and depth (y): 2 by 2 by default.
         * @option Its width and depth, or one number for both: 2 by default.
         */
        size: { type: 'pair', default: 2, min: 0, spreads: true },
        /** The number of squares along each side: 1 by default. More give a vertex shader something to move. */
        segments: { type: 'whole', default: 1, min: 1, max: 1024, field: 'divisions' },
      },
    },

    sphere: {
      ...round,
      class: 'Sphere',
      attributes: {
        ...shape,
        /**
         * Its radius: 1 by default.
         * @option 1 by default, or 0.5 for a capsule. A torus's is measured to the middle of its tube.
         */
        radius: { ...radius },
        ...segments,
        /**
         * The number of rings from pole to pole: 16 by default.
         * @option The number of rings from pole to pole, or around a torus's tube: 16 by default.
         */
        rings: { ...rings },
      },
    },

    cylinder: {
      ...round,
      class: 'Cylinder',
      attributes: {
        ...shape,
        /** Its radius: 1 by default. */
        radius: { ...radius },
        /** The radius of a tapering cylinder's top. While it is null, the default, both ends have `radius`. */
        topRadius: { ...radius, default: null },
        /** Its length along Y, from end to end: 2 by default. */
        height: { ...height },
        ...segments,
      },
    },

    cone: {
      ...round,
      class: 'Cone',
      attributes: {
        ...shape,
        /** The radius of its base: 1 by default. */
        radius: { ...radius },
        /** Its height: 2 by default. */
        height: { ...height },
        ...segments,
      },
    },

    torus: {
      ...round,
      class: 'Torus',
      attributes: {
        ...shape,
        /** From its centre to the middle of its tube: 1 by default. */
        radius: { ...radius },
        /** The radius of a torus's tube: 0.4 by default. */
        tube: { ...radius, default: 0.4 },
        ...segments,
        /** The number of segments around its tube: 16 by default. */
        rings: { ...rings },
      },
    },

    capsule: {
      ...round,
      class: 'Capsule',
      attributes: {
        ...shape,
        /** Its radius: 0.5 by default. */
        radius: { ...radius, default: 0.5 },
        /** From tip to tip: 2 by default. It is never drawn shorter than its diameter. */
        height: { ...height },
        ...segments,
        /** The number of rings in its two ends together: 16 by default. */
        rings: { ...rings },
      },
    },

    ...proceduralKinds(shape, { structure, children }),

    mesh: {
      children: meshChildren,
      structure: {
        ...structure,
        geometry,
        // The first six are in the order of MeshArrays. The rest come only from models.
        positions: list,
        indices: list,
        normals: list,
        uvs: list,
        colors: list,
        secondUvs: list,
        tangents: list,
        joints: list,
        weights: list,
        morphPositions: list,
        morphNormals: list,
      },
      attributes: shape,
    },

    lines: {
      ...unlit,
      class: 'Lines',
      inlineOptions: 'type',
      attributes: {
        ...shape,
        /** Their width in CSS pixels, with round ends. The default of 1 is the thinnest that the canvas can show. */
        width: { type: 'number', default: 1, min: 0, max: 1024, field: 'lineWidth' },
        /** Whether each vertex is joined to the next, as one polyline. By default they go in pairs. `indices` override it. */
        joined: { type: 'flag', default: false, accessors: 'joined', field: 'joined' },
        /**
         * The lengths of a dash and of the gap after it in CSS pixels, such as `[4, 2]`, or of two of each. With none, the
         * default, they are solid.
         */
        dash: { type: 'numbers', default: [], min: 0, accessors: 'dash' },
        /** How far into the pattern of dashes each line starts, in CSS pixels. Animate it to make the dashes march. */
        dashOffset: { type: 'number', default: 0 },
      },
    },

    points: {
      ...unlit,
      structure: { ...unlit.structure, sizes: list },
      class: 'Points',
      inlineOptions: 'type',
      attributes: {
        ...shape,
        /** The size of a dot, in CSS pixels: 3 by default. */
        size: { type: 'number', default: 3, min: 0, max: 1024, field: 'dotSize' },
        /** The shape of a dot: `'square'` by default. */
        shape: { type: 'choice', choices: 'PointShape', default: 'square', field: 'dotShape' },
      },
    },

    sprite: {
      ...styled,
      class: 'Sprite',
      options: 'SpriteOptions',
      attributes: {
        ...shape,
        /**
         * Its width (x) and height (y): 1 by 1 by default.
         * @option Its width and height, or one number for both: 1 by default.
         */
        size: { type: 'pair', default: 1, min: 0, spreads: true, field: 'spriteSize' },
        ...billboard,
      },
    },

    label: {
      ...styled,
      class: 'Label',
      options: 'LabelOptions',
      structure: untextured,
      attributes: {
        ...shape,
        /** Its text. It may have several lines, each of which is centred. */
        text: { type: 'text', default: '' },
        /** CSS font families, with `bold` or `italic` before them if wanted: `'sans-serif'` by default. */
        font: { type: 'text', default: 'sans-serif' },
        /** The height of one line: 0.5 by default. */
        size: { type: 'number', default: 0.5, min: 0, field: 'lineHeight' },
        /** The colour of an outline around its letters, which keeps them legible over anything. It has none by default. */
        halo: { type: 'color', default: null, ...unit },
        /** How far its halo extends, as a fraction of the height of a line: 0.08 by default, and at most 0.15. */
        haloWidth: { type: 'number', default: 0.08, min: 0, max: 0.15 },
        ...billboard,
      },
    },
  },
} satisfies Module;
