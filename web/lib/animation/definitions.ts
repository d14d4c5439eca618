// The options of clips, tweens and controllers. Scene files use the same names.
// The members of the empty interfaces here are generated from engine/schema/animation.ts.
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
export type AnimatedValue = number | boolean | ArrayLike<number> | PointLike | ColorLike;

/**
 * A keyframe track, which animates one property.
 * @public
 */
export interface TrackDefinition {}

/**
 * Options for {@link Animatable.addClip}.
 * @public
 */
export interface ClipDefinition {}

/**
 * Options for {@link Animatable.addClips}.
 * @public
 */
export interface AddClipsOptions {}

/**
 * How clips are applied. On a controller or a layer, these are the defaults for its states.
 * @public
 */
export interface PlayMode {}

/**
 * A bone mask: which bones are animated. Each id stands for a bone and its descendants, and the nearest listed ancestor
 * of a bone decides.
 * @public
 */
export interface BoneMask {}

/**
 * Options for playing either a clip or an action.
 * @public
 */
export interface TimingOptions {}

/**
 * Options for playing a clip.
 * @public
 */
export interface PlayOptions extends TimingOptions, BoneMask, PlayMode {}

/**
 * Options for playing a V-ART action.
 * @public
 */
export interface ActionOptions extends TimingOptions {}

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
export interface StateDefinition extends PlayMode {}

/**
 * A transition from one state to another. The first whose conditions hold is taken.
 * @public
 */
export interface TransitionDefinition {}

/**
 * One layer of a controller, which is a state machine of its own. It starts in its first state.
 * @public
 */
export interface LayerDefinition extends BoneMask, PlayMode {}

/**
 * Options for {@link Animatable.setController}.
 * @public
 */
export interface ControllerDefinition extends PlayMode {}
