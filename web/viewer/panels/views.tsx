import { effect } from '@preact/signals';
import { type Camera, OrbitControls } from 'fwgl';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Stage } from '../model/stage.js';

/** Draws when the scene or the canvas's size changes, and not otherwise. Returns what stops it. */
function keepDrawn(
  stage: Stage,
  canvas: HTMLCanvasElement,
  camera: Camera,
  report: (text: string) => void,
): () => void {
  const draw = () => {
    if (stage.scene.disposed) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
    try {
      stage.scene.draw(canvas, camera);
      report(`${stage.scene.stats.triangles.toLocaleString()} triangles`);
    } catch (error) {
      stage.refusal.value = (error as Error).message;
    }
  };
  const resizes = new ResizeObserver(draw);
  resizes.observe(canvas);
  const stopFollowing = effect(() => {
    if (stage.revision.value >= 0) draw();
  });
  return () => {
    resizes.disconnect();
    stopFollowing();
  };
}

function View({ stage, fixed }: { stage: Stage | undefined; fixed: boolean }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [count, setCount] = useState('');
  useLayoutEffect(() => {
    if (!stage || !canvas.current) return;
    const stopDrawing = keepDrawn(stage, canvas.current, fixed ? stage.fixedCamera : stage.camera, setCount);
    const controls = fixed
      ? undefined
      : new OrbitControls(stage.camera, canvas.current, { keys: false, onChange: () => stage.viewMoved() });
    return () => {
      stopDrawing();
      controls?.dispose();
    };
  }, [stage, fixed]);

  const name = fixed ? 'Fixed view' : 'Editable view';
  return (
    <figure>
      <canvas ref={canvas} aria-label={name} class={fixed ? '' : 'draggable'} />
      <figcaption>
        <b>{name}</b> {fixed ? '' : 'drag to orbit, scroll to zoom'}
        <span class="count">{count}</span>
      </figcaption>
    </figure>
  );
}

export function Views({ stage }: { stage: Stage | undefined }): JSX.Element {
  return (
    <div class="views">
      <View stage={stage} fixed={false} />
      <View stage={stage} fixed={true} />
    </div>
  );
}
