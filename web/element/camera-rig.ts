import { Camera, OrbitControls, type OrbitSettings, type OrbitView, type Playback, type Scene } from 'fwgl';
import * as vec from '../lib/math/vec.js';
import type { Attributes, Name, Quantity } from './attributes.js';
import { defaultView, fitScene } from './auto-framing.js';

export interface RigHost {
  readonly canvas: HTMLCanvasElement;
  readonly aspectRatio: number;
  onCameraChange(byVisitor: boolean): void;
}

const viewNames: Name[] = ['cameraOrbit', 'cameraTarget', 'fieldOfView'];
const limitNames: Name[] = ['minCameraOrbit', 'maxCameraOrbit'];
const flightSeconds = 0.6;
/** As shares of the distance at which the scene fills the picture. */
const [nearest, farthest] = [0.05, 4];

const resolve = (quantity: Quantity, auto: number): number | undefined =>
  quantity && quantity.value * (quantity.isShare ? auto : 1);

/** Places the active camera as the attributes say, and gives it controls. */
export class CameraRig {
  orbit: OrbitControls | undefined;
  /** Whether the visitor has moved the camera from its opening view. */
  isMoved = false;
  readonly #scene: Scene;
  readonly #attributes: Attributes;
  readonly #host: RigHost;
  readonly #defaultCamera: Camera | undefined;
  readonly #getPlayback: () => Playback | undefined;
  /** The scene's own camera, as its file placed it. */
  #ownView: OrbitControls['view'] | undefined;
  /** The distance that `auto` stands for. */
  #autoDistance = 1;
  #opening = { target: [0, 0, 0], distance: 1 };
  #fittedAspect = 0;
  #listening = '';
  #isOnScreen = false;

  constructor(scene: Scene, attributes: Attributes, host: RigHost, getPlayback: () => Playback | undefined) {
    this.#scene = scene;
    this.#attributes = attributes;
    this.#host = host;
    this.#getPlayback = getPlayback;
    if (!scene.activeCamera) this.#defaultCamera = scene.addCamera(new Camera({ fovY: defaultView.fovY }));
  }

  get rotates(): boolean {
    return this.#attributes.has('autoRotate') && !matchMedia('(prefers-reduced-motion: reduce)').matches;
  }

  /** Gives the scene its opening view. */
  start(): void {
    this.#attach();
    if (this.#defaultCamera || [...viewNames, ...limitNames].some((name) => this.#attributes.has(name))) this.reset(0);
  }

  apply(changed: Set<Name>, isOnScreen: boolean): void {
    this.#isOnScreen = isOnScreen;
    this.#attach();
    this.#configure();
    if ([...viewNames, 'orientation' as const].some((name) => changed.has(name)))
      this.reset(isOnScreen ? flightSeconds : 0);
  }

  /** A script may have chosen another camera, and the element may have another shape. */
  beforeFrame(): void {
    this.#attach();
    const { orbit } = this;
    const isResized = Math.abs(this.#host.aspectRatio / this.#fittedAspect - 1) > 0.01;
    if (!isResized || !orbit || orbit.camera !== this.#defaultCamera) return;
    this.#fittedAspect = this.#host.aspectRatio;
    // Whoever has zoomed or panned keeps their view.
    const [now, opening] = [orbit.view, this.#opening];
    const offset = vec.distance(now.target, opening.target) + Math.abs(now.distance - opening.distance);
    if (offset > opening.distance * 1e-3) return;
    const { target, distance } = this.#openingView(orbit);
    void orbit.flyTo({ target, distance }, 0);
  }

  /** Flies to the opening view. */
  reset(seconds = flightSeconds): Promise<boolean> {
    const { orbit } = this;
    if (!orbit) return Promise.resolve(false);
    const view = this.#openingView(orbit);
    const flight = orbit.flyTo(view, seconds);
    this.isMoved = false;
    return flight;
  }

  dispose(): void {
    this.orbit?.dispose();
    this.orbit = undefined;
    this.#host.canvas.removeAttribute('tabindex');
  }

  #attach(): void {
    const camera = this.#scene.activeCamera;
    const [listens, captureScroll] = [this.#attributes.has('controls'), this.#attributes.has('captureScroll')];
    const isSameCamera = (this.orbit?.camera ?? null) === camera;
    if (isSameCamera && this.#listening === String([listens, captureScroll])) return;
    this.#listening = String([listens, captureScroll]);
    // Removing `tabindex` takes the focus away.
    const hadFocus = this.#host.canvas.matches(':focus');
    this.dispose();
    if (!camera) return;
    const onChange = (byVisitor: boolean) => {
      this.isMoved ||= byVisitor;
      this.#host.onCameraChange(byVisitor);
    };
    // Without `controls` they still fly and rotate the camera, but must leave the canvas's input to the page.
    const canvas = listens ? this.#host.canvas : document.createElement('canvas');
    this.orbit = new OrbitControls(camera, canvas, { captureScroll, onChange });
    if (hadFocus) canvas.focus({ preventScroll: true });
    if (!isSameCamera && camera !== this.#defaultCamera) {
      this.#ownView = this.orbit.view;
      this.#autoDistance = this.#ownView.distance;
    }
    this.#configure();
  }

  #orbitIn(name: Name): Quantity[] {
    return this.#attributes.quantities(name, ['angle', 'angle', 'distance'], '30 20 auto');
  }

  #openingView({ camera }: OrbitControls): OrbitView {
    const attributes = this.#attributes;
    const own = camera === this.#defaultCamera ? undefined : this.#ownView;
    const [askedYaw, askedPitch, askedDistance] = this.#orbitIn('cameraOrbit');
    const [least, most] = limitNames.map((name) => this.#orbitIn(name));
    const angle = (asked: Quantity, auto: number, i: number) =>
      asked?.value ?? Math.min(Math.max(auto, least[i]?.value ?? -Infinity), most[i]?.value ?? Infinity);
    const [yaw, pitch] = [
      angle(askedYaw, (own ?? defaultView).yaw, 0),
      angle(askedPitch, (own ?? defaultView).pitch, 1),
    ];
    let fovY = attributes.number('fieldOfView', 'angle');
    if (fovY !== undefined && !(fovY > 0 && fovY < 180)) {
      attributes.warn('field-of-view', 'It must be degrees between 0 and 180.');
      fovY = undefined;
    }
    fovY ??= (own ?? defaultView).fovY;

    const { aspectRatio } = this.#host;
    // A model that is turned by hand may lose its corners for a moment, but not one that turns by itself.
    const turning = attributes.has('autoRotate') ? 1 : attributes.has('controls') ? 0.85 : 0;
    const auto = own ?? fitScene(this.#scene, { yaw, pitch, fovY, aspectRatio, turning }, this.#getPlayback());
    const distance = resolve(askedDistance, auto.distance) || auto.distance;
    const asked = attributes.quantities('cameraTarget', ['length', 'length', 'length'], '0 1 0');
    this.#fittedAspect = aspectRatio;
    this.#autoDistance = auto.distance;
    this.#opening = { target: auto.target.map((at, axis) => asked[axis]?.value ?? at), distance };
    if (!own) {
      const [near, far] = [Math.min(distance, auto.distance) / 200, Math.max(distance, auto.distance) * 100];
      Object.assign(camera, { nearPlaneDistance: near, farPlaneDistance: far });
    }
    this.#configure();
    return { ...own, ...this.#opening, yaw, pitch, fovY };
  }

  #configure(): void {
    const { orbit } = this;
    if (!orbit) return;
    const attributes = this.#attributes;
    const set = <Key extends keyof OrbitSettings>(
      key: Key,
      name: Name,
      value: OrbitSettings[Key] | undefined,
      auto: OrbitSettings[Key],
    ) => {
      const isSet = value !== undefined && attributes.attempt(name, () => Reflect.set(orbit, key, value));
      if (!isSet) Reflect.set(orbit, key, auto);
    };
    const follow = (key: keyof OrbitSettings, name: Name, auto: number) =>
      set(key, name, attributes.number(name), auto);
    follow('damping', 'damping', 0.05);
    follow('autoRotateDelay', 'autoRotateDelay', 3);
    follow('rotateSpeed', 'orbitSensitivity', 1);
    follow('zoomSpeed', 'zoomSensitivity', 1);
    follow('panSpeed', 'panSensitivity', 1);
    orbit.zoom = !attributes.has('disableZoom');
    orbit.pan = !attributes.has('disablePan');
    // A server that renders `autoRotate={true}` may write "true".
    const speed = /^(true|auto-rotate)$/.test(attributes.text('autoRotate'))
      ? undefined
      : attributes.number('autoRotate', 'angle');
    orbit.autoRotate = this.rotates && this.#isOnScreen && !attributes.has('paused') ? (speed ?? 15) : 0;

    const [auto, opening] = [this.#autoDistance, this.#opening.distance];
    const isDefault = orbit.camera === this.#defaultCamera;
    const limits = { min: Math.min(auto * nearest, opening), max: Math.max(auto * farthest, opening) };
    for (const [side, sign] of [
      ['min', -1],
      ['max', 1],
    ] as const) {
      const name = `${side}CameraOrbit` as const;
      const [yaw, pitch, distance] = this.#orbitIn(name);
      set(`${side}Yaw`, name, yaw?.value, sign * Infinity);
      set(`${side}Pitch`, name, pitch?.value, sign * 90);
      set(`${side}Distance`, name, resolve(distance, auto), isDefault ? limits[side] : 0);
    }
  }
}
