// Animation. The engine reads these components, whether they come from a file or from the options of a method.
import { type Attribute, type List, type Module, optional, sharing, unit } from './notation.js';

const text: Attribute = { type: 'text', optional: true };
const number: Attribute = { type: 'number', optional: true };
const flag: Attribute = { type: 'flag', optional: true };
const interpolation: Attribute = { type: 'choice', choices: ['linear', 'step', 'cubic'], default: 'linear' };

const boneMask = sharing(
  { options: 'BoneMask', optional: true, tsType: 'string | string[]' },
  {
    /** The ids of the bones to animate. By default, all of them. */
    mask: { type: 'reference', scope: 'inside', list: 'semicolons' },
    /** The ids of bones to leave alone. */
    except: { type: 'reference', scope: 'inside', list: 'semicolons' },
  },
);

const playMode = sharing(
  { options: 'PlayMode', optional: true },
  {
    /** Root motion: the node itself travels and turns as the clip's hips or root bone would, and goes on at each loop. */
    rootMotion: { type: 'flag' },
    /** Keeps the hips or root bone over the spot where the clip starts. They still rise, fall and turn. */
    inPlace: { type: 'flag' },
    /** Adds the clip's difference from its own first frame to the layers below, instead of replacing them. */
    additive: { type: 'flag' },
  },
);

const events: List = { name: 'event', attributes: { name: { type: 'text' }, time: { type: 'number', min: 0 } } };

const states: List = {
  name: 'state',
  options: 'StateDefinition',
  attributes: {
    /** Its name in transitions, which is unique in its layer. */
    name: { type: 'text' },
    /** By default, the clip of the state's name. With null it plays nothing, and the layers below show. */
    clip: { ...text, nullable: true },
    /**
     * A one-dimensional blend tree, in place of one clip: each clip with its threshold of the parameter `by`, such as
     * `{ idle: 0, walk: 1.4 }`.
     */
    blend: { ...text, tsType: 'Record<string, number>' },
    /** The parameter that drives the blend tree. */
    by: { ...text },
    /** How fast its clips play: 1 by default. */
    speed: { type: 'number', default: 1 },
    /** Whether it loops: true by default, unless a transition with no condition leaves it at its end. */
    loop: { ...flag },
    ...playMode,
  },
};

const transitions: List = {
  name: 'transition',
  options: 'TransitionDefinition',
  attributes: {
    /** The state that it leaves. By default, any state. */
    from: { ...text },
    /** The name of the state that it enters. */
    to: { type: 'text' },
    /** Its condition, such as `'punch'`, `'not grounded'` or `'jump and speed > 1'`. */
    when: { ...text },
    /** Its exit time: it waits for this many seconds in the state, or for the end of the state's clip. */
    after: { ...number, min: 0, tsType: "number | 'end'" },
    /** The length of the cross-fade, in seconds: 0.2 by default. */
    fade: { type: 'number', default: 0.2, min: 0 },
  },
};

// V-ART's actions. Positions are fractions of a joint's range, and times are fractions of the movement's duration.
const amount: Attribute = { type: 'number', min: -1e3, max: 1e3 };
const optionalAmount: Attribute = { ...amount, optional: true };
const duration: Attribute = { type: 'number', min: 0, max: 1e6 };

const dofMovements: List = {
  name: 'dof_movement',
  attributes: {
    // The first four are two names each for the first two degrees of freedom.
    dofID: { type: 'choice', choices: ['FLEX', 'FLEXION', 'ADDUCT', 'ADDUCTION', 'TWIST'] },
    initialTime: { type: 'number', ...unit },
    finalTime: { type: 'number', ...unit },
    finalPosition: amount,
    keyframe: text,
  },
  lists: {
    noise: { name: 'noise', attributes: { amplitude: amount, length: duration } },
    error: {
      name: 'error',
      attributes: { overshoot: optionalAmount, offset: optionalAmount, peak_time: { ...number, ...unit } },
    },
  },
};

const jointMovements: List = {
  name: 'joint_movement',
  attributes: { joint_name: { type: 'reference', scope: 'inside', kind: 'joint' }, duration, interpolation: text },
  lists: {
    interpolation: {
      name: 'interpolation',
      attributes: { type: text },
      lists: {
        overshoot: { name: 'overshoot', attributes: { value: optionalAmount } },
        offset: { name: 'offset', attributes: { value: optionalAmount } },
      },
    },
    dofMovements,
  },
};

const action: List = {
  name: 'action',
  listedIn: null,
  attributes: {
    action_name: text,
    speed: { type: 'number', default: 1, min: 1e-6, max: 1e6 },
    cycle: { type: 'flag', default: false },
    model: text,
  },
  lists: { jointMovements },
};

export default {
  components: {
    clip: {
      options: 'ClipDefinition',
      attributes: {
        /** The name to play it by. */
        name: { type: 'text' },
        /** In seconds. By default, the time of its last keyframe. */
        duration: { ...number, min: 0 },
      },
      lists: {
        /** Its keyframe tracks. Without any, the events are added to the existing clip of this name. */
        tracks: {
          name: 'track',
          options: 'TrackDefinition',
          attributes: {
            /** The id of a descendant of the clip's node. By default the target is that node itself. */
            target: { type: 'reference', scope: 'inside', optional: true },
            /** Such as `position`, `rotation`, `quaternion`, `color`, `fovY`, `angles`, `material.opacity` or `morph.smile`. */
            property: { type: 'text' },
            /** The time of each keyframe in seconds, in rising order. */
            times: { type: 'numbers', tsType: 'ArrayLike<number>' },
            /** The value at each keyframe, or all of their numbers in one flat list. */
            values: { type: 'text', tsType: 'ArrayLike<number> | readonly AnimatedValue[]' },
            /** `'linear'` by default. `'cubic'` goes smoothly through the keyframes. */
            interpolation: { ...interpolation },
          },
        },
        /** Animation events, in seconds from its start. As playback passes each, `on` calls the listeners for its name. */
        events: { ...events },
      },
    },

    clips: {
      options: 'AddClipsOptions',
      attributes: {
        src: { type: 'address', optional: true, options: null },
        /** Adds one clip, under this name: the one that `clip` chooses, or that has the name, or else the first. */
        name: { ...text },
        /** The name of the one clip to add. By default, all of them are added. */
        clip: { ...text },
        /** Keeps the hips or root bone over the spot where each clip starts. They still rise, fall and turn. */
        inPlace: { ...flag },
        /** A bone map such as `{ Hips: 'pelvis' }`, from the clips' model to this node, for names that cannot be matched. */
        bones: { ...text, tsType: 'Record<string, string>' },
      },
    },

    controller: {
      options: 'ControllerDefinition',
      attributes: {
        /** Its parameters, with their initial values. */
        parameters: { ...text, tsType: 'Record<string, number | boolean>' },
        /** Names for {@link Controller.trigger}. Each is true for one update. */
        triggers: { ...text, tsType: 'string[]' },
        ...playMode,
      },
      lists: {
        /** Its layers, from the bottom up. */
        layers: {
          name: 'layer',
          options: 'LayerDefinition',
          attributes: {
            /** Its name for {@link Controller.state}. */
            name: { ...text },
            ...boneMask,
            /** Its blend weight from 0 to 1, or the name of a parameter that gives it. */
            weight: { ...number, ...unit, tsType: 'number | string' },
            ...playMode,
          },
          lists: {
            /** Its states. It is in one at a time. */
            states: { ...states, isRequired: true },
            /** Its transitions, in the order in which they are tried. */
            transitions: { ...transitions },
          },
        },
        /** States that make a layer of their own, below the others. */
        states: { ...states },
        /** The transitions between `states`. */
        transitions: { ...transitions },
      },
    },

    play: {
      options: 'PlayOptions',
      attributes: {
        clip: { ...text, options: null },
        action: { type: 'address', optional: true, options: null },
        ...sharing(
          { options: 'TimingOptions' },
          {
            /** Where to start, in seconds. */
            time: { ...number },
            /** The playback rate: 1 by default. Below 0, a clip plays backward. */
            speed: { ...number },
            /** True by default for a clip, and as its file says for an action. Without looping, the last pose is held. */
            loop: { ...flag },
            /** Whether it holds its pose until its `paused` is set to false. */
            paused: { ...flag },
          },
        ),
        /** The seconds over which it cross-fades from what its layer was playing. */
        fade: { type: 'number', default: 0, min: 0 },
        /** Its blend weight over the layers below, from 0 to 1. */
        weight: { ...number, ...unit },
        /** Its animation layer: 0 by default. A layer plays one clip, over those of lower layers. */
        layer: { type: 'number', default: 0, min: 0 },
        ...boneMask,
        ...playMode,
        /** Of the actions that move one degree of freedom, the highest priority wins, and then the latest. 1 by default. */
        priority: { type: 'number', default: 1, options: 'ActionOptions' },
      },
      lists: { action },
    },

    reach: {
      options: 'ReachOptions',
      attributes: optional({
        // The goal: a node, or else a point in world space.
        target: { type: 'reference', scope: 'nearest', options: null },
        point: { type: 'triple', options: null },
        /** The end effector: the point that should reach the goal, in the node's local space. By default, its origin. */
        tip: { type: 'triple' },
        /** The id of the joint at the root of the IK chain. By default, every joint above the node may bend. */
        from: { type: 'reference', scope: 'above', kind: 'joint' },
      }),
    },

    morph: { attributes: { name: { type: 'text' }, weight: { type: 'number' } } },
  },

  // The rig of a model that has no file of its own. They name nodes by `rigId`.
  records: {
    skin: { attributes: optional({ name: text, joints: { type: 'words' }, inverseBinds: { type: 'numbers' } }) },
    morphTarget: { attributes: { name: text, weight: number } },
    modelClip: {
      isInAnyNode: true,
      attributes: { name: text, duration: number },
      lists: {
        channels: {
          name: 'channel',
          attributes: {
            node: { type: 'text' },
            property: { type: 'text' },
            interpolation,
            times: { type: 'numbers' },
            values: { type: 'numbers' },
          },
        },
        events,
      },
    },
  },
} satisfies Module;
