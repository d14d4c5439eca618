// What clips, tweens and controllers are made from. Scene files have the same names.
import type { ColorLike } from '../values/color.js';
import type { PointLike } from '../values/point.js';

/**
 * One animation that a node can play.
 * @public
 */
export interface Clip {
  /** What {@link Animatable.play} takes. */
  name: string;
  /** Seconds. */
  duration: number;
}

/**
 * A value of any property that can be animated.
 * @public
 */
export type AnimatedValue = number | boolean | PointLike | ColorLike;

/**
 * The keys of one property.
 * @public
 */
export interface TrackDefinition {
  /** The id of a node in the clip's own. By default it is that node itself. */
  target?: string;
  /** Such as `position`, `rotation`, `quaternion`, `color`, `fovY`, `angles`, `material.opacity` or `morph.smile`. */
  property: string;
  /** Seconds, rising. */
  times: ArrayLike<number>;
  /** One for each time, or all of their numbers in one list. */
  values: ArrayLike<number> | readonly AnimatedValue[];
  /** `'linear'` by default. A cubic curve goes smoothly through the keys. */
  interpolation?: 'linear' | 'step' | 'cubic';
}

/**
 * For {@link Animatable.addClip}.
 * @public
 */
export interface ClipDefinition {
  /** What it is played by. */
  name: string;
  /** Without any, the events are added to the clip that has this name already. */
  tracks?: TrackDefinition[];
  /** Moments, in seconds from its start, which `on` hears by their names as they are passed. */
  events?: { name: string; time: number }[];
  /** By default, the time of its last key. */
  duration?: number;
}

/**
 * Which bones are moved. Each stands for all that is in it, and the nearest above a node decides.
 * @public
 */
export interface BoneMask {
  /** By default, all of them. */
  mask?: string | string[];
  /** The ids of bones to leave alone. */
  except?: string | string[];
}

/**
 * What both a clip and an action can be played with.
 * @public
 */
export interface TimingOptions {
  /** Where to start, in seconds. */
  time?: number;
  /** 1 by default. A clip runs backward below 0. */
  speed?: number;
  /** True by default for a clip; an action's file says. Without it, the last pose stays. */
  loop?: boolean;
  /** Whether it holds its pose until its `paused` is set to false. */
  paused?: boolean;
}

/**
 * For playing a clip.
 * @public
 */
export interface PlayOptions extends TimingOptions, BoneMask {
  /** The seconds in which it takes over from what its layer was playing. */
  fade?: number;
  /** A layer plays one clip, over those of lower layers. 0 by default. */
  layer?: number;
  /** From 0 to 1: how much of it shows over what is below. */
  weight?: number;
}

/**
 * For playing a V-ART action.
 * @public
 */
export interface ActionOptions extends TimingOptions {
  /** Where actions want the same degree of freedom, the highest has it, and among equals the latest. 1 by default. */
  priority?: number;
}

/**
 * For {@link Animatable.tween}.
 * @public
 */
export interface TweenOptions {
  /** By default it eases at both ends. `'back'` goes a little too far first. */
  easing?: 'ease' | 'linear' | 'in' | 'out' | 'back' | 'bounce';
  /** Seconds before it starts. */
  delay?: number;
  /** Returns to where it started, in as long again. */
  back?: boolean;
  /** Goes on until it is stopped. */
  loop?: boolean;
}

/**
 * One state of a controller.
 * @public
 */
export interface StateDefinition {
  /** What transitions call it. No two in a layer are the same. */
  name: string;
  /** By default, the clip of the state's name. With null it plays nothing, and the layers below show. */
  clip?: string | null;
  /** In place of one clip: several, each at a value of the parameter `by`, such as `{ idle: 0, walk: 1.4 }`. */
  blend?: Record<string, number>;
  /** The parameter that chooses among the clips of `blend`. */
  by?: string;
  /** How fast its clips play: 1 by default. */
  speed?: number;
  /** True by default, unless it is always left at its end. */
  loop?: boolean;
}

/**
 * A way from one state to another. The first that is due is taken.
 * @public
 */
export interface TransitionDefinition {
  /** By default, any state. */
  from?: string;
  /** The name of the state that it enters. */
  to: string;
  /** Such as `'punch'`, `'not grounded'` or `'jump and speed > 1'`. */
  when?: string;
  /** Not before this many seconds in the state, or the end of its clip. */
  after?: number | 'end';
  /** The seconds that it takes: 0.2 by default. */
  fade?: number;
}

/**
 * One state machine. It starts in its first state.
 * @public
 */
export interface LayerDefinition extends BoneMask {
  /** For {@link Controller.state}. */
  name?: string;
  /** It is in one of these at a time. */
  states: StateDefinition[];
  /** The ways between its states, in the order in which they are tried. */
  transitions?: TransitionDefinition[];
  /** From 0 to 1, or the name of a parameter that gives it. */
  weight?: number | string;
}

/**
 * For {@link Animatable.setController}.
 * @public
 */
export interface ControllerDefinition {
  /** With their first values. */
  parameters?: Record<string, number | boolean>;
  /** Names for {@link Controller.trigger}. Each is true for one update. */
  triggers?: string[];
  /** From the bottom up. */
  layers?: LayerDefinition[];
  /** These are a layer of their own, below the others. */
  states?: StateDefinition[];
  /** The ways between `states`. */
  transitions?: TransitionDefinition[];
}
