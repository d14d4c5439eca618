import { useSignal } from '@preact/signals';
import type { SceneNode } from 'fwgl';
import { ChevronsDownUp, ChevronsUpDown, Copy, Eye, EyeOff, FolderInput, Layers, Pencil, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Tool } from '../ui/controls.js';
import { useShortcut } from '../ui/shortcuts.js';
import { AddMenu } from './add-menu.js';
import { duplicate, remove, toggleVisible } from './edits/operations.js';
import { MoveDialog } from './move-dialog.js';
import { announce, notice } from './notice.js';
import { SearchField } from './search-field.js';
import { Tree } from './tree.js';

function SceneRow({ live }: { live: LiveScene }): JSX.Element {
  const { outline } = live;
  const matches = outline.matches.value;
  return (
    <div class="scene-row">
      <button type="button" aria-current={!live.selected.value} onClick={() => live.select(undefined)}>
        <Layers aria-hidden="true" />
        {t('Scene')}
      </button>
      <span aria-live={matches ? 'polite' : 'off'}>
        {matches
          ? t('{count} matches', { count: matches.size })
          : t('{count} nodes', { count: outline.nodes.value.length })}
      </span>
      {outline.hasFolds ? (
        <Tool label={t('Unfold all')} icon={<ChevronsUpDown />} onClick={() => outline.unfoldAll()} />
      ) : (
        <Tool label={t('Fold all')} icon={<ChevronsDownUp />} onClick={() => outline.foldAll()} />
      )}
    </div>
  );
}

function SelectionTools({ live, editor, onRename }: PanelProps & { onRename(node: SceneNode): void }): JSX.Element {
  const moving = useSignal<SceneNode | undefined>(undefined);
  const selected = live.selected.value;
  useRevision(live);
  const onSelection = (run: (node: SceneNode) => unknown) => () => {
    const node = editor.live.peek().selected.peek();
    if (node) run(node);
  };
  const rename = onSelection(onRename);
  const copy = onSelection((node) => duplicate(editor, node));
  const hide = onSelection((node) => toggleVisible(editor.live.peek(), node));
  const erase = onSelection((node) => remove(editor, node));
  const askWhere = onSelection((node) => {
    moving.value = node;
  });
  // Backspace is the key marked "delete" on a Mac.
  useShortcut('Backspace', erase);

  const disabled = !selected;
  const isHidden = selected?.visible === false;
  const EyeIcon = isHidden ? EyeOff : Eye;
  return (
    <div class="graph-tools">
      <Tool label={t('Rename')} shortcut="F2" icon={<Pencil />} disabled={disabled} onClick={rename} />
      <Tool label={t('Duplicate')} shortcut="mod+d" icon={<Copy />} disabled={disabled} onClick={copy} />
      <Tool label={t('Move to…')} shortcut="m" icon={<FolderInput />} disabled={disabled} onClick={askWhere} />
      <Tool
        label={isHidden ? t('Show') : t('Hide')}
        shortcut="h"
        icon={<EyeIcon />}
        disabled={disabled}
        onClick={hide}
      />
      <Tool label={t('Delete')} shortcut="Delete" icon={<Trash2 />} disabled={disabled} onClick={erase} />
      {moving.value && !moving.value.disposed && (
        <MoveDialog
          editor={editor}
          node={moving.value}
          onClose={() => {
            moving.value = undefined;
          }}
        />
      )}
    </div>
  );
}

function Notice({ live }: { live: LiveScene }): JSX.Element {
  // After an undo, or in another document, it is no longer true.
  useEffect(() => () => announce(''), [live]);
  const { text, shown } = notice.value;
  return (
    <p class={shown ? 'graph-notice' : 'graph-notice unseen'} aria-live="polite">
      {text}
    </p>
  );
}

export function GraphPanel({ live, editor }: PanelProps): JSX.Element {
  const renaming = useSignal<SceneNode | undefined>(undefined);
  const startRenaming = (node: SceneNode) => {
    const { outline } = editor.live.peek();
    // Its row has to be there to type in.
    if (outline.matches.peek()?.has(node) === false) outline.query = '';
    outline.reveal(node);
    renaming.value = node;
  };
  return (
    <div class="graph-panel">
      <div class="graph-head">
        <SearchField live={live} />
        <AddMenu editor={editor} />
      </div>
      <SceneRow live={live} />
      <Tree live={live} editor={editor} renaming={renaming} />
      <Notice live={live} />
      <SelectionTools live={live} editor={editor} onRename={startRenaming} />
    </div>
  );
}
