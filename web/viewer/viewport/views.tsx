import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../language.js';
import type { Stage } from '../model/live-scene.js';
import type { Viewer } from '../model/viewer.js';
import { useShortcut } from '../ui/shortcuts.js';
import { Compass } from './compass.js';
import { Overlay } from './overlay.js';
import { Pointer } from './pointer.js';
import { Painter } from './renderer.js';
import { showsCompass, showsFixedView, showsGrid, splitsViews } from './settings.js';
import { frameSelection, lookFrom } from './viewpoints.js';
import { SplitSwitch, Strip } from './viewport-toolbar.js';

interface Tools {
  stage: Stage;
  painter: Painter;
  pointer: Pointer;
}

/** These two follow each picture, and the rest of the views need not. */
function OverPicture({ stage, painter, pointer }: Tools): JSX.Element | null {
  const picture = painter.picture.value;
  if (!picture) return null;
  return (
    <>
      <Overlay picture={picture} pointer={pointer} />
      {showsCompass.value && <Compass lens={picture.lens} onChoose={(side) => lookFrom(stage, side)} />}
    </>
  );
}

function Caption({ painter }: Tools): JSX.Element | null {
  const picture = painter.picture.value;
  if (!picture) return null;
  return (
    <p class="view-caption">
      <span class="count">{t('{count} triangles', { count: picture.triangles })}</span>
      {showsGrid.value && <span>{t('grid {cell}', { cell: String(picture.gridCell) })}</span>}
      <span class="view-hint">{t('drag to orbit, right-drag to pan, scroll to zoom')}</span>
    </p>
  );
}

export function Views({ viewer }: { viewer: Viewer }): JSX.Element {
  const editor = viewer.editor.value;
  const stage = editor?.stage.value;
  const editable = useRef<HTMLCanvasElement>(null);
  const fixed = useRef<HTMLCanvasElement>(null);
  const tools = useSignal<Tools | undefined>(undefined);

  useLayoutEffect(() => {
    if (!editor || !stage || stage.scene.disposed || !editable.current || !fixed.current) return;
    const painter = new Painter(stage, editor.text, editable.current, fixed.current);
    const pointer = new Pointer(stage, painter, editable.current, viewer.mode);
    tools.value = { stage, painter, pointer };
    return () => {
      tools.value = undefined;
      pointer.dispose();
      painter.dispose();
    };
  }, [stage]);

  const frame = () => {
    const canvas = editable.current;
    if (stage && canvas) stage.look(() => frameSelection(stage, canvas.clientWidth / canvas.clientHeight));
  };
  useShortcut('f', frame);

  const isOnTarget = tools.value?.pointer.hovered.value !== undefined;
  return (
    <div class="views">
      <Strip stage={stage} mode={viewer.mode.value} onFrame={frame} />
      <div class={showsFixedView.value && splitsViews.value ? 'view-panes split' : 'view-panes'}>
        <div class="editable-view">
          <div class={isOnTarget ? 'view-frame on-target' : 'view-frame'}>
            <canvas ref={editable} aria-label={t('Editable view')} />
          </div>
          {tools.value && <OverPicture {...tools.value} />}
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
