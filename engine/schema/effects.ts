// The components of fwgl/effects.
import { type Attribute, type Module, sharing, unit, zero } from './notation.js';

const color: Attribute = { type: 'color', default: null, tsType: 'ColorLike' };
const vector: Attribute = { type: 'triple', default: zero, tsType: 'PointLike' };
const range: Attribute = { type: 'pair', spreads: true, tsType: 'NumberRange' };
const curve: Attribute = { type: 'numbers', min: 0, spreads: true, tsType: 'Curve' };

const ofEffect = { class: 'Effect', options: 'EffectOptions' };
/** `burst` and `scatter` do not take these. */
const ofEmitter = { options: 'EmitterOptions' };

const effect = sharing(ofEffect, {
  /** The start colour: white by default. Colours read back as red, green, blue and alpha. */
  color: { ...color, default: 'white' },
  /** The colour at half the lifetime. By default it is halfway between `color` and `endColor`. */
  midColor: { ...color },
  /** The colour at the end of the lifetime. By default the colour does not change. */
  endColor: { ...color },
  /** The blend mode: `'normal'` by default. */
  blending: { type: 'choice', choices: 'Blending', default: 'normal' },
  /** The URL of an image, which is multiplied by the colour. */
  texture: { type: 'address', default: null, tsType: 'string | URL' },
  /** Its position in the node's local space. */
  offset: { ...vector },
  /** The id of a descendant, such as a model's bone, to follow instead of the node itself. */
  bone: { type: 'reference', scope: 'inside', default: '' },
  /** Whether it starts when its node enters a scene: true by default. */
  autoplay: { type: 'flag', default: true },
});

const { opacity } = sharing(ofEffect, {
  /** Opacity over the lifetime, from 0 to 1. By default it fades out. */
  opacity: { ...curve, max: 1 },
});

const mostParticles = 1_000_000;

export default {
  types: {
    /** The blend mode: alpha blending covers what is behind, and additive blending brightens it. */
    Blending: { choices: ['normal', 'additive'] },
    /** Where particles spawn: at a point, inside a sphere or a box, or on a disc or its rim in the XZ plane. */
    EmitterShape: { choices: ['point', 'sphere', 'box', 'disc', 'ring'] },
    /** The built-in sprite of a particle that has no texture. */
    ParticleLook: { choices: ['soft', 'disc', 'square', 'ring', 'star', 'puff'] },
  },

  components: {
    emitter: {
      repeats: true,
      class: 'Emitter',
      options: 'ParticleOptions',
      attributes: {
        /** Particles per second. If unset it is 20, or 0 with `bursts` or `perUnit`. */
        rate: { type: 'number', default: null, min: 0, max: 1e7, ...ofEmitter },
        /** Particles per unit of distance that the node travels. */
        perUnit: { type: 'number', default: 0, min: 0, max: 1e6, ...ofEmitter },
        /** Seconds after which it stops emitting. By default it never does. */
        duration: { type: 'number', default: null, above: 0, ...ofEmitter },
        /** Seconds to simulate in advance (prewarm) when it enters a scene. */
        warmUp: { type: 'number', default: 0, min: 0, max: 3600, ...ofEmitter },
        /** The shape in which particles spawn: `'point'` by default. */
        shape: { type: 'choice', choices: 'EmitterShape', default: 'point' },
        /** The shape's full width, height and depth: 1 by default. */
        shapeSize: { type: 'triple', default: 1, min: 0, spreads: true, tsType: 'number | PointLike' },
        /** The simulation space. By default particles stay in world space; `'local'` ones move with the node's transform. */
        space: { type: 'choice', choices: ['world', 'local'], default: 'world', ...ofEmitter },
        /** The same seed gives the same particles at any frame rate. By default emitters are seeded by their order. */
        seed: { type: 'whole', default: null, min: 0, max: 2 ** 32 - 1 },
        /** The particle limit, beyond which the oldest are dropped: 100,000 by default, and at most a million. */
        limit: { type: 'whole', default: 100_000, min: 1, max: mostParticles },
        /** Each particle's lifetime in seconds: `[1, 2]` by default. */
        life: { ...range, default: [1, 2], above: 0, max: 3600 },
        /** The emission direction in the node's local space: up by default. */
        direction: { ...vector, default: [0, 1, 0] },
        /** The emission cone's half-angle in degrees: 20 by default, and 180 for all directions. */
        spread: { type: 'number', default: 20, min: 0, max: 180 },
        /** The initial speed in units per second: `[1, 2]` by default. */
        speed: { ...range, default: [1, 2] },
        /** Extra initial speed, away from the centre of the shape. */
        outward: { type: 'number', default: 0 },
        /** The fraction of the node's velocity that particles inherit: 0 by default. */
        inherit: { type: 'number', default: 0, ...ofEmitter },
        /** A constant acceleration: none by default. */
        gravity: { ...vector },
        /** Linear drag: speed falls to 37% in 1 / `drag` seconds. */
        drag: { type: 'number', default: 0, min: 0, max: 1e4 },
        /** How far a particle may wander from its path, along each axis. */
        turbulence: { type: 'number', default: 0, min: 0 },
        /** The built-in sprite, for particles with no texture: `'soft'` by default. */
        look: { type: 'choice', choices: 'ParticleLook', default: 'soft' },
        /** A particle's width over its lifetime: 0.2 by default. */
        size: { ...curve, default: [0.2] },
        /** Each particle is randomly smaller by up to this fraction, from 0 to 1. */
        sizeVariation: { type: 'number', default: 0, ...unit },
        /** Each particle's hue is randomly shifted by up to this many degrees, either way. */
        hueVariation: { type: 'number', default: 0, min: 0, max: 180 },
        opacity: { ...opacity, default: [1, 1, 0] },
        /** The initial rotation, in degrees anticlockwise on the screen. */
        rotation: { ...range, default: 0 },
        /** The angular velocity on the screen, in degrees per second. */
        spin: { ...range, default: 0 },
        /** Stretches each particle along its velocity, by this many seconds of motion. It overrides `rotation`. */
        stretch: { type: 'number', default: 0, min: 0 },
        /** The columns and rows of a sprite sheet (flipbook). Its frames play once per lifetime, from the top left. */
        sheet: { type: 'pair', default: [1, 1], min: 1, max: 256, tsType: 'readonly number[]' },
        /** Whether the scene's lights affect the particles: false by default. */
        lit: { type: 'flag', default: false },
        ...effect,
      },
      lists: {
        /** Timed bursts of particles. An emitter with only single bursts stops after the last one. */
        bursts: {
          name: 'burst',
          options: 'TimedBurst',
          listedIn: 'EmitterOptions',
          tsType: 'readonly TimedBurst[]',
          attributes: {
            /** Seconds after the emitter starts: 0 by default. */
            time: { type: 'number', default: 0, min: 0 },
            /** The number of particles. */
            count: { type: 'whole', min: 0, max: mostParticles },
            /** The repeat interval in seconds. By default it does not repeat. */
            every: { type: 'number', default: null, min: 0.001 },
          },
        },
      },
    },

    trail: {
      repeats: true,
      class: 'Trail',
      options: 'TrailOptions',
      attributes: {
        /** Seconds for which each point of the trail lasts: 0.5 by default. */
        life: { type: 'number', default: 0.5, above: 0, max: 3600 },
        /** The width in world units, from the node to the tail: `[0.2, 0]` by default. */
        width: { ...curve, default: [0.2, 0] },
        opacity: { ...opacity, default: [1, 0] },
        /** The fraction of the way from an edge to the middle over which it fades in: 0.5 by default. */
        softness: { type: 'number', default: 0.5, ...unit },
        /** Makes a sword trail: the ribbon is swept by the line from `offset` to `offset + span`, and ignores `width`. */
        span: { ...vector, default: null },
        ...effect,
      },
    },
  },
} satisfies Module;
