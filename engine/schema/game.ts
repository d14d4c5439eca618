// The components of fwgl/game.
import { type Attribute, type List, type Module, zero } from './notation.js';

const words: Attribute = { type: 'words', default: '' };
const amount: Attribute = { type: 'number', default: 0, min: 0 };

const controls: Omit<List, 'name'> = {
  options: 'Binding',
  hasReadonlyOptions: true,
  listedIn: 'InputOptions',
  propertyType: 'readonly Binding[]',
  optionType: 'Bindings',
  attributes: {
    /** The control's name, which is one word. */
    name: { type: 'text' },
    /** Its bindings, such as `'Space PadA Touch'`, or those names in an array. */
    bind: { ...words },
  },
};

export default {
  components: {
    world: {
      on: 'scene',
      class: 'World',
      inlineOptions: 'names',
      attributes: {
        /** The fixed timestep in seconds: 1/60 by default. */
        step: { type: 'number', default: 1 / 60, min: 0.001, max: 1 },
        /** The speed of simulated time, for slow motion or fast forward. The timestep stays the same. */
        timeScale: { type: 'number', default: 1, min: 0 },
        /** The random seed, a whole number: 1 by default. Setting it restarts {@link World.random}. */
        seed: { type: 'whole', default: 1 },
      },
    },

    behaviour: {
      on: 'either',
      repeats: true,
      class: 'Behaviour',
      inlineOptions: 'names',
      attributes: {
        /** The name that is given to {@link Behaviour.register}. The behaviour waits until that has been done. */
        name: { type: 'text', options: 'BehaviourOptions' },
        /**
         * Text such as `'speed: 90; axis: 0 1 0'`. Setting it starts the behaviour again.
         * @option An object, or the same as text: `'speed: 90; axis: 0 1 0'`.
         */
        parameters: {
          type: 'reference',
          scope: 'nearest',
          list: 'parameters',
          default: '',
          options: 'BehaviourOptions',
          optionType: 'string | Readonly<Record<string, Parameter>>',
        },
        /** While false, the behaviour does not start, and its `step` and `frame` are not called. */
        enabled: { type: 'flag', default: true },
        /** Whether its node is drawn interpolated between its last two steps. */
        smooth: { type: 'flag', default: true },
      },
    },

    input: {
      on: 'either',
      class: 'Input',
      inlineOptions: 'names',
      attributes: {
        /** Which player's gamepad it reads, from 0. With null, it reads them all. */
        gamepad: { type: 'whole', default: null, min: 0 },
        /** The radial dead zone of a gamepad's sticks: 0.2 by default. */
        deadZone: { type: 'number', default: 0.2, min: 0, max: 0.9 },
      },
      lists: {
        /**
         * Controls that are up or down.
         * @option Such as `{ jump: 'Space PadA Touch' }`.
         */
        buttons: { name: 'button', ...controls },
        /**
         * Controls that go from -1 to 1.
         * @option Such as `{ turn: 'A/D LeftStickX' }`.
         */
        axes: { name: 'axis', ...controls },
        /**
         * Controls that have an x and a y.
         * @option Such as `{ move: 'WASD Arrows LeftStick Touch' }`.
         */
        sticks: { name: 'stick', ...controls },
      },
    },

    actions: {
      on: 'either',
      class: 'Actions',
      inlineOptions: 'names',
      attributes: {
        /** The maximum energy: 100 by default. */
        maxEnergy: { ...amount, default: 100 },
        /** Energy regained per second, except while an action drains it. */
        recovery: { ...amount },
      },
      lists: {
        /**
         * The definitions. Setting them cancels running actions. Handlers are kept by name.
         * @option The definitions, by name or as a list.
         */
        actions: {
          name: 'action',
          options: 'ActionDefinition',
          listedIn: 'ActionsOptions',
          propertyType: 'readonly Readonly<ActionDefinition & { name: string }>[]',
          optionType: "Readonly<Record<string, ActionDefinition>> | Actions['actions']",
          attributes: {
            name: { type: 'text', options: null },
            /** Its duration in seconds. With 0, the default, it starts and ends inside `perform`. */
            duration: { ...amount },
            /** Seconds from its start until its `effect` handler runs. */
            windup: { ...amount },
            /** Whether it runs until `stop` is called or its energy runs out. */
            held: { type: 'flag', default: false },
            /** Seconds from its end until it may start again. */
            cooldown: { ...amount },
            /** The energy that it costs to start. */
            cost: { ...amount },
            /** The energy that it costs per second. */
            drain: { ...amount },
            /** Named conditions that must be true for it to start. A leading `!` negates one. */
            requires: { ...words },
            /** The resources that it locks: `body` by default. Actions that share one cannot run at once. */
            uses: { ...words, default: 'body' },
            /** Whether an action that needs one of its resources cancels it, instead of being refused. */
            interruptible: { type: 'flag', default: false },
            /** Actions that it runs one after another. */
            sequence: { ...words },
            /** Actions that it runs in parallel. */
            together: { ...words },
          },
        },
      },
    },

    machine: {
      on: 'either',
      repeats: true,
      class: 'Machine',
      inlineOptions: 'names',
      attributes: {
        /** Tells it apart from the node's other machines. */
        name: { type: 'text', default: '' },
        /** The initial state. If it is empty, the first state is used. */
        initial: { type: 'text', default: '' },
      },
      lists: {
        /**
         * Its states. Setting a list without the current state restarts the machine.
         * @option The names of the states.
         */
        states: {
          name: 'state',
          listedIn: 'MachineOptions',
          propertyType: 'readonly { readonly name: string }[]',
          optionType: 'string | readonly (string | { name: string })[]',
          attributes: { name: { type: 'text' } },
        },
        /** Its transitions. The first that applies is taken. */
        transitions: {
          name: 'transition',
          options: 'MachineTransition',
          tsType: 'readonly Readonly<MachineTransition>[]',
          attributes: {
            /** The source states. By default, every state but `to`. */
            from: { ...words },
            /** The target state. */
            to: { type: 'text' },
            /** Guards: named conditions that must be true. A leading `!` negates one. */
            when: { ...words },
            /** Seconds that must have passed in the state. */
            after: { ...amount },
            /** The event that triggers it. With one, the transition is taken only by {@link Machine.send}. */
            on: { type: 'text', default: '' },
          },
        },
      },
    },

    sound: {
      on: 'either',
      repeats: true,
      class: 'Sound',
      inlineOptions: 'names',
      attributes: {
        /** The URL of the audio file. */
        src: { type: 'address', options: 'SoundOptions' },
        /** The name by which {@link Sound.named} finds it. */
        name: { type: 'text', default: '' },
        /** The gain: 1 by default. It can change while it plays. */
        volume: { type: 'number', default: 1, min: 0 },
        /** The playback rate: 2 is an octave up, and twice as fast. It can change while it plays. */
        pitch: { type: 'number', default: 1, above: 0, max: 64 },
        /** Whether it repeats until it is stopped. */
        loop: { type: 'flag', default: false },
        /** Whether it starts at the first step after it enters a scene. */
        autoplay: { type: 'flag', default: false },
        /** Its group in the mixer: `effects` by default. */
        group: { type: 'text', default: 'effects' },
        /** Whether it is panned and attenuated by its node's position. */
        positional: { type: 'flag', default: true },
        /** The reference distance, 10 by default: the volume is full within it, and half at twice as far. */
        near: { type: 'number', default: 10, above: 0 },
        /** The maximum distance. If set, the sound also fades linearly to silence between `near` and this. */
        range: { type: 'number', default: null, above: 0 },
      },
    },

    vision: {
      class: 'Vision',
      options: 'VisionOptions',
      attributes: {
        /** The horizontal field of view in degrees: 90 by default. */
        angle: { type: 'number', default: 90, above: 0, max: 360 },
        /** The vertical field of view in degrees. At 180, the default, the node's pitch does not matter. */
        verticalAngle: { type: 'number', default: 180, above: 0, max: 180 },
        /** The view distance, horizontally and also up and down: 10 by default. */
        distance: { type: 'number', default: 10, above: 0, max: 1e6 },
        /** The eye's position in the node's local space: the origin by default. */
        eye: { type: 'triple', default: zero, propertyType: 'readonly [number, number, number]' },
        /** Ids of the nodes to watch for. */
        targets: { type: 'reference', scope: 'every', list: 'words', default: [] },
        /** Which part of a target must be in sight. With `feet`, the default, it is seen only inside the drawn cone. */
        aim: { type: 'choice', choices: ['feet', 'middle', 'any'], default: 'feet' },
        /** Ids of nodes that do not block its line of sight. */
        ignore: { type: 'reference', scope: 'every', list: 'words', default: [] },
        /** While false, it sees nothing and is not drawn. True by default. */
        enabled: { type: 'flag', default: true },
        /** Whether the cone is drawn on the floor: false by default. */
        show: { type: 'flag', default: false },
        /** The drawn cone's colour and opacity: a translucent yellow by default. It reads back as four numbers. */
        color: { type: 'color', default: '#ffd84059', tsType: 'ColorLike' },
      },
    },
  },
} satisfies Module;
