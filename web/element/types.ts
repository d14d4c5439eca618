// The element's public types. The build joins their declarations to those of index.ts.
import type { FwglError, ToneMapping } from 'fwgl';

/**
 * The attributes of `<fwgl-scene>`, as properties: `camera-orbit` is `cameraOrbit`. A number is null, and a text is
 * empty, while its attribute is absent. Setting null removes the attribute.
 * @public
 */
export interface SceneElementProperties {
  /** The address of any file that `loadScene` opens. Changing it loads the new one. */
  src: string;
  /** What the picture shows, for those who cannot see it. */
  alt: string;
  /** The address of an image to show until the scene has been drawn. */
  poster: string;
  /** When it loads: at once by default, when it nears the window, or when the visitor presses its button. */
  loading: '' | 'eager' | 'lazy' | 'interaction';
  /** Whether the scene's files are fetched with cookies from other origins too. */
  withCredentials: boolean;

  /** Whether the mouse, fingers and keys move the camera, and a scene that moves has a button to pause it. */
  controls: boolean;
  /** Whether the camera orbits by itself, or else how many degrees a second it does. True is 15. */
  autoRotate: boolean | number;
  /** The seconds that `autoRotate` waits after the visitor has let go: 3 by default. */
  autoRotateDelay: number | null;
  /** The yaw, pitch and distance, such as `30 20 4`. Any may be `auto`, and the distance a percentage of that. */
  cameraOrbit: string;
  /** The point that the camera looks at, such as `0 1 0`. Any of the three may be `auto`. */
  cameraTarget: string;
  /** The least yaw, pitch and distance. */
  minCameraOrbit: string;
  /** The greatest yaw, pitch and distance. */
  maxCameraOrbit: string;
  /** The vertical field of view in degrees: 30 by default, or that of the scene's own camera. */
  fieldOfView: number | null;
  /** The seconds by which the camera lags behind a drag: 0.05 by default. */
  damping: number | null;
  /** Multiplies how far a drag or a key orbits. */
  orbitSensitivity: number | null;
  /** Multiplies how far the wheel, a pinch or a key zooms. */
  zoomSensitivity: number | null;
  /** Multiplies how far a drag or a key pans. */
  panSensitivity: number | null;
  /** Whether the visitor cannot zoom. The wheel then always scrolls the page. */
  disableZoom: boolean;
  /** Whether the visitor cannot pan. */
  disablePan: boolean;
  /** Whether the wheel and every swipe move the camera at once, and never scroll the page. */
  captureScroll: boolean;
  /** With `none`, there is no hint that the picture can be dragged. */
  interactionPrompt: '' | 'auto' | 'none';

  /** The environment map: `studio`, `none`, or the address of a panorama. */
  environment: string;
  /** Multiplies the environment map's brightness. */
  environmentIntensity: number | null;
  /** Turns the environment map and the skybox about Y, in degrees. */
  environmentRotation: number | null;
  /** The address of a panorama to show behind the scene. It lights a model too, unless there is an `environment`. */
  skybox: string;
  /** A colour, or `transparent`, which is the default for a model. */
  background: string;
  /** Multiplies all light. For a model with lights of its own, it multiplies the exposure that suits them. */
  exposure: number | null;
  /** The tone mapping curve: `neutral` by default for a model with PBR materials. */
  toneMapping: '' | ToneMapping;
  /** The opacity of a soft shadow on the ground, from 0 to 1. */
  contactShadow: number | null;
  /** How far that shadow spreads, from 0 to 4. */
  contactShadowSoftness: number | null;
  /** The strength of the glow around bright things. */
  bloom: number | null;
  /** How much creases and corners are darkened. */
  ambientOcclusion: number | null;
  /** Whether it keeps its full resolution while it moves, however slow the device. */
  fixedResolution: boolean;

  /** The name of the model's material variant. */
  variant: string;
  /** Turns the model, in degrees about x, y and z. A model whose up is Z needs `-90 0 0`. */
  orientation: string;
  /** The name of the clip to play, or `none`. A model plays its first by default. */
  animation: string;
  /** The seconds of the cross-fade when `animation` changes: 0.3 by default. */
  animationFade: number | null;
  /** While this is true, the scene's time stands still, and the camera does not orbit by itself. */
  paused: boolean;
  /** Whether `controls` always has a Pause button, for motion that it cannot see coming, such as tweens. */
  continuous: boolean;
}

/**
 * The element's own words, for translating.
 * @public
 */
export interface SceneElementStrings {
  /** For screen readers, if there is no `alt`. */
  scene: string;
  /** For screen readers: how the keys work. */
  instructions: string;
  /** Announced after the keys have moved the camera. `{yaw}` and `{pitch}` stand for degrees. */
  view: string;
  loading: string;
  /** The button of `loading="interaction"`. */
  start: string;
  /** The hint that the picture can be dragged. */
  prompt: string;
  play: string;
  pause: string;
  reset: string;
}

/**
 * The element's events. None bubbles.
 * @public
 */
export interface SceneElementEventMap extends HTMLElementEventMap {
  /** The poster has gone, since the first frame has been drawn. */
  reveal: Event;
  /** The controls, `auto-rotate` or an attribute has moved the camera. */
  'camera-change': CustomEvent<{ byVisitor: boolean }>;
  /** The chosen variant's textures have loaded. */
  'variant-change': Event;
  /** A new `environment` or `skybox` has loaded, and shows. */
  'environment-change': Event;
  /** An attribute cannot be used. `preventDefault()` keeps it out of the console. */
  warning: CustomEvent<FwglError>;
}

/** @public */
export type KebabCase<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${KebabCase<Rest>}`
  : Name;

/**
 * What `<fwgl-scene>` takes in JSX: each attribute under either of its names.
 * @public
 */
export type SceneElementAttributes = {
  [Name in keyof SceneElementProperties as Name | KebabCase<Name>]?:
    | SceneElementProperties[Name]
    | (number extends SceneElementProperties[Name] ? `${number}` : never)
    | undefined;
} & {
  [Type in Exclude<keyof SceneElementEventMap, keyof HTMLElementEventMap> as `on${Type}`]?: (
    event: SceneElementEventMap[Type],
  ) => void;
} & { strings?: Partial<SceneElementStrings> };
