// What clips, tweens and controllers are made from. Scene files have the same names.
import type { ColorLike } from '../values/color.js';
import type { PointLike } from '../values/point.js';

/**
 * An animation clip that a node can play.
 * @public
 */
export interface Clip {
  /** The name to give {@link Animatable.play}. */
  name: string;
  /** Its length in seconds. */
  duration: number;
}

/**
 * A value of any property that can be animated.
 * @public
 */
export type AnimatedValue = number | boolean | PointLike | ColorLike;

/**
 * A keyframe track, which animates one property.
 * @public
 */
export interface TrackDefinition {
  /** The id of a descendant of the clip's node. By default the target is that node itself. */
  target?: string;
  /** Such as `position`, `rotation`, `quaternion`, `color`, `fovY`, `angles`, `material.opacity` or `morph.smile`. */
  property: string;
  /** The time of each keyframe in seconds, in rising order. */
  times: ArrayLike<number>;
  /** The value at each keyframe, or all of their numbers in one flat list. */
  values: ArrayLike<number> | readonly AnimatedValue[];
  /** `'linear'` by default. `'cubic'` goes smoothly through the keyframes. */
  interpolation?: 'linear' | 'step' | 'cubic';
}

/**
 * Options for {@link Animatable.addClip}.
 * @public
 */
export interface ClipDefinition {
  /** The name to play it by. */
  name: string;
  /** Its keyframe tracks. Without any, the events are added to the existing clip of this name. */
  tracks?: TrackDefinition[];
  /** Animation events, in seconds from its start. As playback passes each, `on` calls the listeners for its name. */
  events?: { name: string; time: number }[];
  /** In seconds. By default, the time of its last keyframe. */
  duration?: number;
}

/**
 * A bone mask: which bones are animated. Each id stands for a bone and its descendants, and the nearest listed ancestor
 * of a bone decides.
 * @public
 */
export interface BoneMask {
  /** The ids of the bones to animate. By default, all of them. */
  mask?: string | string[];
  /** The ids of bones to leave alone. */
  except?: string | string[];
}

/**
 * Options for playing either a clip or an action.
 * @public
 */
export interface TimingOptions {
  /** Where to start, in seconds. */
  time?: number;
  /** The playback rate: 1 by default. Below 0, a clip plays backward. */
  speed?: number;
  /** True by default for a clip, and as its file says for an action. Without looping, the last pose is held. */
  loop?: boolean;
  /** Whether it holds its pose until its `paused` is set to false. */
  paused?: boolean;
}

/**
 * Options for playing a clip.
 * @public
 */
export interface PlayOptions extends TimingOptions, BoneMask {
  /** The seconds over which it cross-fades from what its layer was playing. */
  fade?: number;
  /** Its animation layer: 0 by default. A layer plays one clip, over those of lower layers. */
  layer?: number;
  /** Its blend weight over the layers below, from 0 to 1. */
  weight?: number;
}

/**
 * Options for playing a V-ART action.
 * @public
 */
export interface ActionOptions extends TimingOptions {
  /** Of the actions that move one degree of freedom, the highest priority wins, and then the latest. 1 by default. */
  priority?: number;
}

/**
 * Options for {@link Animatable.tween}.
 * @public
 */
export interface TweenOptions {
  /** The easing curve. By default it eases in and out. `'back'` overshoots before it settles. */
  easing?: 'ease' | 'linear' | 'in' | 'out' | 'back' | 'bounce';
  /** Seconds before it starts. */
  delay?: number;
  /** Plays in reverse afterwards (a yoyo), which takes as long again. */
  back?: boolean;
  /** Repeats until it is stopped. */
  loop?: boolean;
}

/**
 * One state of a controller.
 * @public
 */
export interface StateDefinition {
  /** Its name in transitions, which is unique in its layer. */
  name: string;
  /** By default, the clip of the state's name. With null it plays nothing, and the layers below show. */
  clip?: string | null;
  /**
   * A one-dimensional blend tree, in place of one clip: each clip with its threshold of the parameter `by`, such as
   * `{ idle: 0, walk: 1.4 }`.
   */
  blend?: Record<string, number>;
  /** The parameter that drives the blend tree. */
  by?: string;
  /** How fast its clips play: 1 by default. */
  speed?: number;
  /** Whether it loops: true by default, unless a transition with no condition leaves it at its end. */
  loop?: boolean;
}

/**
 * A transition from one state to another. The first whose conditions hold is taken.
 * @public
 */
export interface TransitionDefinition {
  /** The state that it leaves. By default, any state. */
  from?: string;
  /** The name of the state that it enters. */
  to: string;
  /** Its condition, such as `'punch'`, `'not grounded'` or `'jump and speed > 1'`. */
  when?: string;
  /** Its exit time: it waits for this many seconds in the state, or for the end of the state's clip. */
  after?: number | 'end';
  /** The length of the cross-fade, in seconds: 0.2 by default. */
  fade?: number;
}

/**
 * One layer of a controller, which is a state machine of its own. It starts in its first state.
 * @public
 */
export interface LayerDefinition extends BoneMask {
  /** Its name for {@link Controller.state}. */
  name?: string;
  /** Its states. It is in one at a time. */
  states: StateDefinition[];
  /** Its transitions, in the order in which they are tried. */
  transitions?: TransitionDefinition[];
  /** Its blend weight from 0 to 1, or the name of a parameter that gives it. */
  weight?: number | string;
}

/**
 * Options for {@link Animatable.setController}.
 * @public
 */
export interface ControllerDefinition {
  /** Its parameters, with their initial values. */
  parameters?: Record<string, number | boolean>;
  /** Names for {@link Controller.trigger}. Each is true for one update. */
  triggers?: string[];
  /** Its layers, from the bottom up. */
  layers?: LayerDefinition[];
  /** States that make a layer of their own, below the others. */
  states?: StateDefinition[];
  /** The transitions between `states`. */
  transitions?: TransitionDefinition[];
}
