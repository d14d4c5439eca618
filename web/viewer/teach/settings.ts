// What the Learn tab has switched on. It is kept here because each undo makes a new LiveScene.
import { computed, signal } from '@preact/signals';

export const terms = ['Ambient', 'Diffuse', 'Specular'] as const;
export type Term = (typeof terms)[number];

export const termsOff = signal<readonly Term[]>([]);
export const showsFrustum = signal(true);
export const showsNormals = signal(false);
export const followsVertex = signal(false);
/** From 0, as a mesh's indices count. */
export const vertexNumber = signal(0);

/** A shape with too few vertices shows its last. */
export function followedVertex(count: number): number {
  return Math.min(vertexNumber.value, count - 1);
}

export const panelIsOpen = signal(false);

/** The editable view's size in CSS pixels, and its aspect ratio. */
export const firstView = signal({ width: 1, height: 1, aspect: 1 });

/** Changes whenever the views must be drawn again. */
export const drawnSettings = computed(() =>
  [termsOff, showsFrustum, showsNormals, followsVertex, vertexNumber, firstView].map((each) => each.value),
);
