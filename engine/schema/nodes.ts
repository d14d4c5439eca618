// The scene, and the nodes that have no geometry. Attributes are written to a file in the order that they have here.
import { type Attributes, black, type Module, optional, sharing, unit, white, zero } from './notation.js';

/** For the program and its user. Nothing draws these. */
const annotations = sharing(
  { class: 'SceneNode', options: 'NodeOptions' },
  {
    /**
     * Whether pointer events, `pick` and `raycast` meet it: true by default. With false they pass through it and its
     * descendants.
     */
    pickable: { type: 'flag', default: true, accessors: 'pickable' },
    /** The CSS cursor, such as `'pointer'`, while the mouse is over it or a descendant. It is empty by default. */
    cursor: { type: 'text', default: '', accessors: 'cursor' },
    /**
     * Its name for screen readers, such as `'Open the door'`. If it also has a `click` listener, Tab reaches it, and
     * Enter or Space presses it.
     */
    alt: { type: 'text', default: '', accessors: 'alt' },
    /**
     * The program's own JSON, which is saved and cloned with the node. glTF's `extras` arrive here. Returns a live
     * object, which is empty by default. Setting it makes a copy. @option The program's own JSON, which is copied.
     */
    data: { type: 'text', default: '', max: 2 ** 24, accessors: 'nodeData', tsType: 'NodeData' },
  },
);

/** What every node has. The transform has accessors of its own, since games set it most. */
export const node: Attributes = {
  position: { type: 'triple', default: zero, accessors: 'position', class: null },
  rotation: { type: 'triple', default: zero, accessors: 'rotation', class: null },
  scaling: { type: 'triple', xml: 'scale', default: 1, spreads: true, accessors: 'scaling', class: null },
  /** Whether it is shown: true by default. Hiding a node hides its descendants too, and turns off their lights. */
  visible: { type: 'flag', default: true, accessors: 'visible', class: 'SceneNode', options: 'NodeOptions' },
  /**
   * The colour of a line around all that shows of the node and its descendants. With null, the default, there is none.
   * A descendant's own outline takes its place there.
   */
  outline: { type: 'color', default: null, ...unit, accessors: 'outline', class: 'SceneNode', options: 'NodeOptions' },
  /** The width of its `outline` in CSS pixels, up to 16: 3 by default. */
  outlineWidth: {
    type: 'number',
    default: 3,
    min: 0,
    max: 16,
    accessors: 'outlineWidth',
    class: 'SceneNode',
    options: 'NodeOptions',
  },
  ...sharing(
    { class: 'SceneNode', options: 'NodeOptions' },
    {
      /** Fades it and its descendants, from 0 to the default of 1. It multiplies the opacity that they have of their own. */
      opacity: { type: 'number', default: 1, ...unit, accessors: 'opacity' },
      /** Whether it and its descendants are drawn over everything else, as a handle or a caption is: false by default. */
      onTop: { type: 'flag', default: false, accessors: 'onTop' },
      /**
       * The names of the layers that it and its descendants are in. With the default, `['default']`, it is in its
       * parent's. For a camera, they are the layers that it draws and picks.
       */
      layers: { type: 'words', default: ['default'], accessors: 'layers' },
      /**
       * Up to 8 clipping planes, in its local space, that cut it and its descendants. Each keeps the side that its normal
       * points to. What is cut away casts no shadow, and rays miss it.
       */
      clipPlanes: { type: 'planes', default: [], accessors: 'clipPlanes' },
    },
  ),
  ...annotations,
};

export const nodeStructure = optional({
  id: { type: 'text' },
  /** A name that is unique in its file, by which skins and models' clips refer to the node. */
  rigId: { type: 'text' },
  /** The local matrix, in column-major order. */
  matrix: { type: 'numbers' },
});

const units = optional({
  /** With `metres`, a file that declares its unit, as FBX and 3MF do, is scaled to metres. */
  units: { type: 'choice', choices: ['file', 'metres'] },
});

/** The components that a node inherits from its model's file, and that the scene removes. */
const without = optional({ without: { type: 'words' } });

/** One of a model's material variants, by name. */
const variant = optional({ variant: { type: 'text' } });

export default {
  types: {
    /**
     * Tone mapping: how light that is brighter than the screen's white is brought into range. `'none'` clips it,
     * `'neutral'` keeps colours truest, `'filmic'` has the most contrast, and `'reinhard'` is the gentlest. `'agx'` is
     * Blender's, in which bright colours fade to white without changing their hue.
     */
    ToneMapping: { choices: ['none', 'neutral', 'filmic', 'reinhard', 'agx'] },
    /**
     * `'linear'` fog thickens evenly from `fogNear` to `fogFar`, and `'exponential'` fog by `fogDensity` for each unit of
     * distance.
     */
    Fog: { choices: ['none', 'linear', 'exponential'] },
    /**
     * A point light shines in all directions from its position, a directional light in parallel rays like the sun, a spot
     * light in a cone, and a hemisphere light from the whole sky and ground.
     */
    LightType: { choices: ['point', 'directional', 'spot', 'hemisphere'] },
  },

  kinds: {
    group: { structure: nodeStructure, attributes: node },

    scene: {
      class: 'EnvironmentSettings',
      options: 'SceneOptions',
      struct: 'EnvironmentSettings',
      children: ['material', 'texture', 'postEffect'],
      structure: optional({
        version: { type: 'whole', min: 1 },
        /** The active camera: its id, `#2` for the second, or `none`. */
        camera: { type: 'text' },
      }),
      attributes: {
        /** The background (clear) colour: dark by default. With null it is transparent, and the page shows through. */
        background: { type: 'color', default: [0x20 / 255, 0x24 / 255, 0x28 / 255], nullable: true, ...unit },
        /** Multiplies all light before tone mapping: 1 by default. Unlit materials keep their colour. */
        exposure: { type: 'number', default: 1, min: 0 },
        /** The tone mapping curve: `'none'` by default. */
        toneMapping: { type: 'choice', choices: 'ToneMapping', default: 'none' },
        /**
         * Bloom: a glow around emissive surfaces, and around light that is brighter than white. It is the fraction of that
         * light that is spread: 0 by default, and 0.6 is a good start.
         */
        bloom: { type: 'number', default: 0, min: 0, max: 4 },
        /**
         * Screen-space ambient occlusion (GTAO), which darkens corners and creases. It is 0 by default, 1 is physically
         * based, and more exaggerates it.
         */
        ambientOcclusion: { type: 'number', default: 0, min: 0, max: 4 },
        /** How far ambient occlusion reaches, in world units. While it is null, the default, it is fitted to the view. */
        ambientOcclusionRadius: { type: 'number', default: null, above: 0 },
        /** The kind of fog: `'none'` by default. */
        fog: { type: 'choice', choices: 'Fog', default: 'none' },
        /** The colour of the fog. While it is null, the background colour is used. */
        fogColor: { type: 'color', default: null, ...unit },
        /** The distance at which linear fog starts: 10 by default. */
        fogNear: { type: 'number', default: 10, min: 0 },
        /** The distance at which linear fog hides everything: 100 by default. */
        fogFar: { type: 'number', default: 100, min: 0 },
        /** The density of exponential fog: 0.02 by default. */
        fogDensity: { type: 'number', default: 0.02, min: 0 },
        /** Multiplies the brightness of the environment map, and of an HDR skybox: 1 by default. */
        environmentIntensity: { type: 'number', default: 1, min: 0 },
        /** Rotates the environment map and the skybox about Y, in degrees. */
        environmentRotation: { type: 'number', default: 0 },
        /**
         * The opacity of a soft shadow on the ground under everything, from the default of 0 for none to 1. It needs no
         * light and no floor.
         */
        contactShadow: { type: 'number', default: 0, ...unit },
        /** How far the contact shadow spreads as things rise from the ground, from 0 to 4: 1 by default. */
        contactShadowSoftness: { type: 'number', default: 1, min: 0, max: 4 },
        /**
         * The Y of the ground that the contact shadow lies on. While it is null, the default, that is the top of the
         * scene's floor, or else the bottom of its lowest object.
         */
        groundLevel: { type: 'number', default: null },
        /** Whether edges are smoothed, by multisample antialiasing (MSAA): true by default. */
        antialias: { type: 'flag', default: true },
        /**
         * The size in texels of each of a directional light's shadow cascades, from 256 to 4096: 2048 by default. Other
         * lights' shadow maps are half that size.
         */
        shadowResolution: { type: 'whole', default: 2048, min: 256, max: 4096 },

        // Archives store textures by position, so new ones go last.
        /** An equirectangular panorama for image-based lighting (IBL), or `studio` for the built-in one. */
        environment: { type: 'texture', default: null, class: null },
        // In code, `sky` sets the panorama or all six faces.
        sky: { type: 'texture', default: null, class: null },
        skyRight: { type: 'texture', default: null, class: null },
        skyLeft: { type: 'texture', default: null, class: null },
        skyTop: { type: 'texture', default: null, class: null },
        skyBottom: { type: 'texture', default: null, class: null },
        skyFront: { type: 'texture', default: null, class: null },
        skyBack: { type: 'texture', default: null, class: null },
      },
    },

    model: {
      synonym: 'include',
      children: ['override'],
      structure: { ...nodeStructure, src: { type: 'address' }, ...units, ...variant, ...without },
      attributes: node,
    },

    joint: {
      children: ['dof'],
      structure: nodeStructure,
      attributes: {
        ...node,
        angles: { type: 'triple', default: zero, pads: true, accessors: 'jointAngles', class: null },
      },
    },

    camera: {
      class: 'Camera',
      options: 'CameraOptions',
      struct: 'CameraProperties',
      structure: nodeStructure,
      attributes: {
        ...node,
        position: { ...node.position, default: [0, 0, 5] },
        /**
         * The point that it keeps looking at, in its parent's space: the origin by default. Setting a rotation makes it
         * null.
         */
        target: { type: 'triple', default: zero, nullable: true, accessors: 'target' },
        /** The up vector, used while it has a target, in its parent's space: +Y by default. */
        upVec: { type: 'triple', xml: 'up', default: [0, 1, 0], accessors: 'upVector' },
        /** Perspective by default. An orthographic camera keeps things the same size at any distance. */
        projection: { type: 'choice', choices: ['perspective', 'orthographic'], default: 'perspective' },
        /** A perspective camera's vertical field of view: 45 degrees by default. */
        fovY: { type: 'number', xml: 'fov', default: 45, above: 0, below: 180 },
        /** The height of an orthographic camera's view, in world units: 10 by default. */
        viewHeight: { type: 'number', default: 10, above: 0 },
        /** The near clipping plane. Nothing nearer is drawn: 0.1 by default. */
        nearPlaneDistance: { type: 'number', xml: 'near', default: 0.1, above: 0, field: 'near' },
        /** The far clipping plane. Nothing further is drawn: 1000 by default. */
        farPlaneDistance: { type: 'number', xml: 'far', default: 1000, above: 0, field: 'far' },
        /** Width divided by height. While it is null, the default, the canvas's is used. */
        aspectRatio: { type: 'number', xml: 'aspect', default: null, above: 0 },
        /**
         * How a view with an `aspectRatio` fills a canvas of another shape: `'stretch'` by default. With `'contain'`
         * nothing is stretched or cropped, and more is seen at the sides, or above and below.
         */
        fit: { type: 'choice', choices: ['stretch', 'contain'], default: 'stretch' },
        /**
         * For depth of field: the distance that is in focus, along the line of sight. While it is null, the default, the
         * camera focuses on its target, or without one on whatever is in the middle of the picture.
         */
        focusDistance: { type: 'number', default: null, above: 0 },
        /** For depth of field: the diameter of the lens, in world units. At the default of 0, everything is sharp. */
        aperture: { type: 'number', default: 0, min: 0 },
      },
    },

    light: {
      class: 'Light',
      options: 'LightOptions',
      struct: 'LightProperties',
      structure: nodeStructure,
      attributes: {
        ...node,
        /** The point that it keeps shining at, in its parent's space. Setting a rotation makes it null. */
        target: { type: 'triple', default: null, accessors: 'target' },
        /**
         * `'point'` by default. Directional and spot lights shine along their local -Z, which aims at the origin unless they
         * are given a target or a rotation. A hemisphere light's sky is toward its local +Y.
         */
        type: { type: 'choice', choices: 'LightType', default: 'point', accessors: 'lightType', field: 'type' },
        /** Its ambient light, which reaches every surface equally at any distance: black by default. */
        ambientColor: { type: 'color', xml: 'ambient', default: black, min: 0, field: 'ambient' },
        /** Its diffuse light, on the surfaces that face it: white by default. */
        diffuseColor: { type: 'color', xml: 'diffuse', default: white, min: 0, field: 'diffuse' },
        /** The colour of its specular highlights: white by default. */
        specularColor: { type: 'color', xml: 'specular', default: white, min: 0, field: 'specular' },
        /** The distance at which it has faded to nothing. With null, the default, there is no such limit. */
        range: { type: 'number', default: null, above: 0 },
        /**
         * How it fades at distance d within its range r. `'smooth'`, the default, is (1 - d²/r²)². `'gltf'` is 1 - d⁴/r⁴,
         * which stays bright for longer.
         */
        falloff: { type: 'choice', choices: ['smooth', 'gltf'], default: 'smooth' },
        /** At distance d, the light is divided by x + y d + z d². By default it is (1, 0, 0): no fading. */
        attenuation: { type: 'triple', default: [1, 0, 0], min: 0 },
        /** A spot light's half-angle, from its axis to the edge of its cone: 30 degrees by default. */
        angle: { type: 'number', default: 30, min: 0, max: 90 },
        /** A spot light's penumbra: the fraction of `angle` over which its edge fades, from 0 to 1. It is 0.2 by default. */
        softness: { type: 'number', default: 0.2, ...unit },
        /** Multiplies all of its colours: 1 by default. */
        intensity: { type: 'number', default: 1, min: 0 },
        /** A hemisphere light's colour from below, as `diffuseColor` is from above: black by default. */
        groundColor: { type: 'color', xml: 'ground', default: black, min: 0, field: 'ground' },
        /**
         * Whether it casts shadows: false by default. Its shadow maps are fitted to the scene and the camera for you, in up
         * to three cascades for a directional light.
         */
        shadows: { type: 'flag', default: false },
        /** How blurred the edges of its shadows are (percentage-closer filtering, PCF), from 0 to 4: 1 by default. */
        shadowSoftness: { type: 'number', default: 1, min: 0, max: 4 },
      },
    },
  },

  records: {
    // A joint's degree of freedom: a rotation about an axis through a pivot, both in the joint's coordinates at zero
    // angles. Angles are in degrees.
    dof: {
      struct: 'Dof',
      attributes: {
        pivot: { type: 'triple', default: zero },
        axis: { type: 'triple', default: [0, 0, 1] },
        min: { type: 'number', default: -180 },
        max: { type: 'number', default: 180 },
        rest: { type: 'number', default: 0 },
      },
    },

    // One of a scene's `postEffects`. The engine keeps it as a material, whose attributes these are.
    postEffect: {
      attributes: {
        shader: { type: 'address' },
        ...optional({ uniforms: { type: 'text' }, shaderMap1: { type: 'text' }, shaderMap2: { type: 'text' } }),
      },
    },

    // Changes one part of a model. It takes the properties and the children of that part's kind too.
    override: {
      attributes: optional({
        part: { type: 'text' },
        removed: { type: 'flag' },
        ...variant,
        ...without,
        /** Its position among its parent's children. */
        index: { type: 'whole', min: 0 },
        /** The `rigId` of the node that the model's clips animate in its place. */
        movedTo: { type: 'text' },
        ...nodeStructure,
        material: { type: 'text' },
        texture: { type: 'text' },
      }),
    },
  },
} satisfies Module;
