// These outlive a LiveScene, which each undo replaces.
import { signal } from '@preact/signals';

export const showsGrid = signal(true);
export const showsMarkers = signal(true);
export const showsCompass = signal(true);
export const showsFixedView = signal(true);
/** Whether the fixed view has a pane of its own, rather than a corner of the other. */
export const splitsViews = signal(false);
export const usesLocalAxes = signal(false);
export const snaps = signal(false);
/** In world units, in degrees, and as a fraction of the current size. */
export const snapSteps = { translate: signal(0.5), rotate: signal(15), scale: signal(0.1) };

/** Canvas pixels for each CSS pixel, capped as `scene.run` caps them. */
export const pixelRatio = (): number => Math.min(devicePixelRatio, 2);
