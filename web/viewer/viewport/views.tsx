import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import type { Viewer } from '../model/viewer.js';
import { Compass } from './compass.js';
import { Overlay } from './overlay.js';
import { Pointer } from './pointer.js';
import { ViewportRenderer } from './renderer.js';
import { showsCompass, showsFixedView, showsGrid, splitsViews } from './settings.js';
import { frameSelection, lookFrom } from './viewpoints.js';
import { SplitSwitch, ViewportToolbar } from './viewport-toolbar.js';

interface Tools {
  live: LiveScene;
  renderer: ViewportRenderer;
  pointer: Pointer;
}

/** This and `Caption` re-render with each frame, so that the rest of `Views` need not. */
function ViewOverlays({ live, renderer, pointer }: Tools): JSX.Element | null {
  const overlay = renderer.overlay.value;
  if (!overlay) return null;
  return (
    <>
      <Overlay overlay={overlay} pointer={pointer} />
      {showsCompass.value && <Compass projector={overlay.projector} onChoose={(side) => lookFrom(live, side)} />}
    </>
  );
}

function Caption({ renderer }: Tools): JSX.Element | null {
  const overlay = renderer.overlay.value;
  if (!overlay) return null;
  return (
    <p class="view-caption">
      <span class="count">{t('{count} triangles', { count: overlay.triangles })}</span>
      {showsGrid.value && <span>{t('grid {cell}', { cell: String(overlay.gridCell) })}</span>}
      <span class="view-hint">{t('drag to orbit, right-drag to pan, scroll to zoom')}</span>
    </p>
  );
}

export function Views({ viewer }: { viewer: Viewer }): JSX.Element {
  const editor = viewer.editor.value;
  const live = editor?.live.value;
  const editable = useRef<HTMLCanvasElement>(null);
  const fixed = useRef<HTMLCanvasElement>(null);
  const tools = useSignal<Tools | undefined>(undefined);

  useLayoutEffect(() => {
    if (!editor || !live || live.scene.disposed || !editable.current || !fixed.current) return;
    const renderer = new ViewportRenderer(live, editor.text, editable.current, fixed.current);
    const pointer = new Pointer(live, renderer, editable.current, viewer.mode);
    tools.value = { live, renderer, pointer };
    return () => {
      tools.value = undefined;
      pointer.dispose();
      renderer.dispose();
    };
  }, [live]);

  const frame = () => {
    const canvas = editable.current;
    if (live && canvas) live.updateView(() => frameSelection(live, canvas.clientWidth / canvas.clientHeight));
  };

  const isOnTarget = tools.value?.pointer.hovered.value !== undefined;
  return (
    <div class="views">
      <ViewportToolbar live={live} mode={viewer.mode.value} onFrame={frame} />
      <div class={showsFixedView.value && splitsViews.value ? 'view-panes split' : 'view-panes'}>
        <div class="editable-view">
          <div class={isOnTarget ? 'view-frame on-target' : 'view-frame'}>
            <canvas ref={editable} aria-label={t('Editable view')} />
          </div>
          {tools.value && <ViewOverlays {...tools.value} />}
          {tools.value && <Caption {...tools.value} />}
        </div>
        <div class="fixed-view" hidden={!showsFixedView.value}>
          <canvas ref={fixed} aria-label={t('Fixed view')} />
          <p class="view-caption">{t('Fixed view')}</p>
          <SplitSwitch />
        </div>
      </div>
    </div>
  );
}
