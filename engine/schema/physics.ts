// The components of fwgl/physics.
import { type Attribute, type Attributes, type Module, sharing, unit, white, zero } from './notation.js';

const layers = (owner: string): Attributes =>
  sharing(
    { class: owner, options: 'LayerOptions' },
    {
      /** The name of its collision layer. */
      layer: { type: 'text', default: 'default' },
      /** The names of the layers that it does not collide with. */
      ignores: { type: 'words', default: [] },
    },
  );

const mass: Attribute = { type: 'number', min: 1e-6, max: 1e12, class: 'Collider' };

export default {
  types: {
    /**
     * `dynamic` bodies are simulated, `static` ones never move, and `kinematic` ones follow their nodes. `auto` is `static`
     * for a plane, a trigger or a mesh shape, and otherwise `dynamic`.
     */
    BodyType: { choices: ['auto', 'dynamic', 'static', 'kinematic'] },
    /** A collision shape. `hull` is a convex hull, `mesh` is a triangle mesh (not for dynamic bodies), and `auto` fits. */
    BodyShape: { choices: ['auto', 'box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh'] },
    /** A degree of freedom: translation along a world axis, or with `r`, rotation about it. */
    Axis: { choices: ['x', 'y', 'z', 'rx', 'ry', 'rz'] },
    /** An edge or a corner of a cloth. */
    ClothPin: { choices: ['top', 'bottom', 'left', 'right', 'top-left', 'top-right', 'bottom-left', 'bottom-right'] },
  },

  components: {
    physics: {
      on: 'scene',
      class: 'Physics',
      options: 'PhysicsOptions',
      attributes: {
        /** The acceleration of gravity, in metres per second squared: `[0, -9.81, 0]` by default. */
        gravity: { type: 'triple', default: [0, -9.81, 0], min: -1e4, max: 1e4 },
        // With Jolt's own 2 cm, small things are seen to sink into the floor.
        /**
         * The penetration slop: how far bodies may overlap before they are pushed apart. It is 0.005 by default, and more
         * makes piles faster.
         */
        overlap: { type: 'number', default: 0.005, ...unit },
        /** Whether collision shapes and hinges are drawn as wireframes: false by default. */
        debug: { type: 'flag', default: false },
      },
    },

    body: {
      class: 'Body',
      options: 'BodyOptions',
      attributes: {
        /** Dynamic, static or kinematic: `auto` by default. */
        type: { type: 'choice', choices: 'BodyType', default: 'auto' },
        /** The collision shape: `auto` by default. */
        shape: { type: 'choice', choices: 'BodyShape', default: 'auto' },
        /** The shape's full width, height and depth in the node's local space. With null, the default, they fit the geometry. */
        size: { type: 'triple', default: null, above: 0, spreads: true },
        /** The shape's centre in the node's local space. With null, the default, it fits the geometry. */
        offset: { type: 'triple', default: null },
        /**
         * The mass in kilograms.
         * @option The mass in kilograms: 1 by default.
         */
        mass: { ...mass, default: 1 },
        /** The coefficient of friction, from 0 for ice to about 1 for rubber: 0.5 by default. */
        friction: { type: 'number', default: 0.5, min: 0, max: 100 },
        /** The restitution, which is the fraction of its speed that it keeps in a collision: 0 by default. */
        bounce: { type: 'number', default: 0, ...unit },
        /** Linear damping, the fraction of its speed that it loses per second: 0 by default. */
        damping: { type: 'number', default: 0, min: 0 },
        /** The fraction of its angular velocity that it loses per second: 0.05 by default. */
        angularDamping: { type: 'number', default: 0.05, min: 0 },
        /** A multiplier of gravity: 1 by default. */
        gravityScale: { type: 'number', default: 1, min: -1e3, max: 1e3, class: 'Collider' },
        /** The degrees of freedom that are locked, such as `'z rx ry'` for a 2D game. */
        lock: { type: 'words', choices: 'Axis', default: [] },
        /** The initial velocity, in metres per second. */
        startVelocity: { type: 'triple', default: zero, min: -500, max: 500 },
        /** The initial angular velocity, in degrees per second. */
        startSpin: { type: 'triple', default: zero, min: -2700, max: 2700 },
        /** Continuous collision detection, which stops a fast body tunnelling through thin walls: true by default. */
        continuous: { type: 'flag', default: true },
        /** Whether it is a trigger (sensor), which things pass through, firing `enter` and `exit`: false by default. */
        trigger: { type: 'flag', default: false },
        ...layers('Collider'),
        /** The water's density divided by its own. The default of 2 floats half under, below 1 sinks, and 0 ignores water. */
        buoyancy: { type: 'number', default: 2, min: 0, max: 100 },
      },
    },

    character: {
      class: 'Character',
      options: 'CharacterOptions',
      attributes: {
        /** The capsule's radius in the node's local space. With null, the default, it fits the geometry. */
        radius: { type: 'number', default: null, above: 0 },
        /** The capsule's full height in the node's local space. With null, the default, it fits the geometry. */
        height: { type: 'number', default: null, above: 0 },
        /** The y of the capsule's bottom in the node's local space. With null, the default, it is the geometry's bottom. */
        feet: { type: 'number', default: null },
        /** The mass in kilograms: 70 by default. */
        mass: { ...mass, default: 70 },
        /** The maximum force with which it pushes bodies, in newtons: 500 by default. */
        strength: { type: 'number', default: 500, min: 0 },
        /** The steepest slope that it walks up, in degrees: 50 by default. */
        maxSlope: { type: 'number', default: 50, min: 1, max: 89 },
        /** The highest step that it climbs: 0.3 by default. */
        stepHeight: { type: 'number', default: 0.3, min: 0, max: 1e3 },
        /** How many more times it can jump before it lands: 0 by default. With 1 it has a double jump. */
        airJumps: { type: 'whole', default: 0, min: 0, max: 1e6 },
        /** The deceleration of a knockback on the ground, in metres per second squared: 12 by default. */
        braking: { type: 'number', default: 12, min: 0 },
        /** A multiplier of gravity: 1 by default. */
        gravityScale: { type: 'number', default: 1, min: 0, max: 1e3, class: 'Collider' },
        ...layers('Collider'),
      },
    },

    hinge: {
      repeats: true,
      class: 'Hinge',
      options: 'HingeOptions',
      attributes: {
        /** The id of the other body's node, which it follows through a rename. With '', the default, it is hinged to the world. */
        to: { type: 'reference', scope: 'nearest', prefers: 'body', default: '' },
        /** The pivot point in the node's local space: the origin by default. */
        anchor: { type: 'triple', default: zero, min: -1e6, max: 1e6 },
        /** The axis of rotation in the node's local space: +Y by default. */
        axis: { type: 'triple', default: [0, 1, 0] },
        /** The lower angle limit, from the default of -180 to 0 degrees. */
        min: { type: 'number', default: -180, min: -180, max: 0 },
        /** The upper angle limit, from 0 to the default of 180 degrees. */
        max: { type: 'number', default: 180, min: 0, max: 180 },
        /** The friction torque, in newton-metres: 0 by default. */
        friction: { type: 'number', default: 0, min: 0 },
        /** The motor's target speed, in degrees per second. With null, the default, it has no motor. */
        speed: { type: 'number', default: null, min: -2700, max: 2700 },
        /** The motor's maximum torque, in newton-metres: 1000 by default. */
        torque: { type: 'number', default: 1000, min: 0 },
        /** Whether the two bodies collide with each other: false by default. */
        collides: { type: 'flag', default: false },
      },
    },

    cloth: {
      class: 'Cloth',
      options: 'ClothOptions',
      attributes: {
        /** Its width and height in the node's local space: 2 by 2 by default. */
        size: { type: 'pair', default: [2, 2], above: 0, spreads: true },
        /** The number of grid cells across and down, up to 64: 16 by default. */
        segments: { type: 'pair', default: [16, 16], min: 1, max: 64, spreads: true },
        /** The edges and corners that are pinned to the node: none by default. */
        pin: { type: 'words', choices: 'ClothPin', default: [] },
        /** The colour of both sides: white by default. */
        color: { type: 'color', default: white },
        /** The URL of an image for both sides, or null. */
        texture: { type: 'address', default: null },
        /** The total mass in kilograms: 1 by default. */
        mass: { type: 'number', default: 1, min: 1e-4, max: 1e6 },
        /** The coefficient of friction: 0.5 by default. */
        friction: { type: 'number', default: 0.5, min: 0, max: 100 },
        /** The bending stiffness, from the default of 0 for silk to 1 for card. */
        stiffness: { type: 'number', default: 0, ...unit },
        /** The collision margin, which it keeps from other shapes: 0.03 by default. */
        thickness: { type: 'number', default: 0.03, min: 0, max: 10 },
        /** The wind's velocity in world space: none by default. */
        wind: { type: 'triple', default: zero, min: -100, max: 100 },
        ...layers('Cloth'),
      },
    },
  },
} satisfies Module;
