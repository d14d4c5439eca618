import type { Scene } from 'fwgl';
import { useInsertionEffect, useLayoutEffect, useRef } from 'react';
import { useParent, useThrow } from './binding.js';

/**
 * The scene of the nearest `<Scene>` above the component.
 * @public
 */
export function useScene(): Scene {
  return useParent('useScene').root.node;
}

/**
 * The canvas of the nearest `<Scene>` above the component, for controls and input of your own.
 * @public
 */
export function useCanvas(): HTMLCanvasElement {
  return useParent('useCanvas').root.canvas;
}

/**
 * Calls a function before each frame is drawn, for as long as the component is shown. What it throws goes to the
 * component's error boundary.
 * @param onFrame - Receives the delta time: the seconds since the last frame, capped at 0.25.
 * @public
 */
export function useFrame(onFrame: (seconds: number) => void): void {
  const { frameCallbacks } = useParent('useFrame').root;
  const fail = useThrow();
  const latest = useRef(onFrame);
  useInsertionEffect(() => {
    latest.current = onFrame;
  });
  useLayoutEffect(() => {
    const call = (seconds: number) => {
      try {
        latest.current(seconds);
      } catch (error) {
        frameCallbacks.delete(call);
        fail(error);
      }
    };
    frameCallbacks.add(call);
    return () => void frameCallbacks.delete(call);
  }, [frameCallbacks, fail]);
}
