import { _runtime, Scene as EngineScene, type FwglError, init, type SceneOptions } from 'fwgl';
import {
  type CSSProperties,
  createElement,
  type ForwardedRef,
  type ForwardRefExoticComponent,
  type HTMLAttributes,
  type ReactNode,
  type RefAttributes,
  Suspense,
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useRef,
  useState,
} from 'react';
import { ParentContext, useThrow } from './binding.js';
import { component } from './node-component.js';
import { changedNames, isSettable, noProps, type Props, pick, readProp, setProp } from './props.js';
import { isAlive, Root } from './root.js';

/**
 * The props of {@link Scene}: the scene's options, and the attributes and handlers of the `<div>` that holds the canvas.
 * @public
 */
export interface SceneProps extends SceneOptions, Omit<HTMLAttributes<HTMLDivElement>, keyof SceneOptions> {
  /** Nodes, controls, and HTML to show over the canvas. */
  children?: ReactNode;
  /** Shown on the server, while the engine starts, and while a child that has no `<Suspense>` of its own is loading. */
  fallback?: ReactNode;
  /** While this is true, the scene's time stands still. `useFrame` is still called, and changes are still drawn. */
  paused?: boolean;
  /** The most canvas pixels for each CSS pixel: 2 by default. */
  maxPixelRatio?: number;
  /** Called for each of the scene's warnings, which otherwise go to the console. */
  onWarning?: (warning: FwglError) => void;
}

const ownProps = ['children', 'fallback', 'paused', 'maxPixelRatio', 'onWarning'];
const htmlProps = /^(style|className|id|role|title|lang|dir|hidden|inert|slot|tabIndex|(aria|data)-.+|on[A-Z].*)$/;

const isForDiv = (name: string): boolean => htmlProps.test(name) && !ownProps.includes(name);
const isNotForScene = (name: string): boolean => htmlProps.test(name) || ownProps.includes(name);

/** It fills the `<div>`, or is half as high as it is wide if that has no height. */
const stageStyle: CSSProperties = {
  position: 'relative',
  isolation: 'isolate',
  overflow: 'hidden',
  width: '100%',
  height: '100%',
  aspectRatio: '2',
};
const canvasStyle: CSSProperties = { position: 'absolute', inset: 0, zIndex: -1, width: '100%', height: '100%' };

function updateScene(scene: EngineScene, before: Props, after: Props): void {
  let fresh: EngineScene | undefined;
  try {
    for (const name of changedNames(before, after, isNotForScene)) {
      // The constructor explains whatever is wrong with a name.
      if (!isSettable(scene, name)) new EngineScene({ [name]: after[name] });
      if (after[name] === undefined) fresh ??= new EngineScene();
      setProp(scene, name, after[name] === undefined ? readProp(fresh as EngineScene, name) : after[name]);
    }
  } finally {
    fresh?.dispose();
  }
}

/** Starts the engine, and then makes the scene, which lasts as long as the component. */
function useRoot(canvas: { current: HTMLCanvasElement | null }): Root | null {
  const [root, setRoot] = useState<Root | null>(null);
  const life = useRef<{ root?: Root; hasEnded?: boolean }>({}).current;
  const fail = useThrow();
  useInsertionEffect(() => {
    life.hasEnded = false;
    return () => {
      life.hasEnded = true;
      life.root?.dispose();
    };
  }, [life]);
  useEffect(() => {
    // Suspense takes the ref away while it hides the canvas.
    const element = canvas.current;
    const start = () => {
      if (life.hasEnded || !element) return;
      life.root ??= new Root(new EngineScene(), element);
      setRoot(life.root);
    };
    init().then(start).catch(fail);
    return _runtime.onEngineLost(fail);
  }, [canvas, life, fail]);
  return root;
}

function useLoop(root: Root | null, { paused = false, maxPixelRatio }: SceneProps): void {
  useEffect(() => {
    if (!root || !isAlive(root.node)) return;
    const onFrame = (seconds: number) => {
      for (const callback of root.frameCallbacks) callback(seconds);
    };
    const loop = root.node.run(root.canvas, onFrame, { maxPixelRatio });
    loop.paused = paused;
    return () => loop.stop();
  }, [root, paused, maxPixelRatio]);
}

function useSceneElement(props: Props, ref: ForwardedRef<EngineScene>): ReactNode {
  const { children, fallback = null, onWarning } = props as SceneProps;
  const canvas = useRef<HTMLCanvasElement>(null);
  const root = useRoot(canvas);
  const applied = useRef(noProps);
  useInsertionEffect(() => {
    if (!root || !isAlive(root.node)) return;
    updateScene(root.node, applied.current, props);
    applied.current = props;
  });
  useInsertionEffect(
    () => (root && onWarning && isAlive(root.node) ? root.node.on('warning', onWarning) : undefined),
    [root, onWarning],
  );
  useImperativeHandle(ref, () => (root?.node ?? null) as EngineScene, [root]);
  useLoop(root, props);

  const content =
    root && createElement(ParentContext.Provider, { value: root }, createElement(Suspense, { fallback }, children));
  return createElement(
    'div',
    pick(props, isForDiv),
    createElement(
      'div',
      { style: stageStyle },
      createElement('canvas', { ref: canvas, style: canvasStyle }),
      content ?? fallback,
    ),
  );
}

/**
 * A canvas, with a scene that is drawn on it whenever it changes. It starts the engine, and frees the scene when it
 * unmounts. On a server it renders the canvas and its `fallback`. Its `ref` receives the scene.
 * @public
 */
export const Scene: ForwardRefExoticComponent<SceneProps & RefAttributes<EngineScene>> = /* @__PURE__ */ component<
  EngineScene,
  SceneProps
>('Scene', useSceneElement);
