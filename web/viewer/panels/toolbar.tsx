import type { Signal } from '@preact/signals';
import { CodeXml, MousePointer2, Move3d, Redo2, Rotate3d, Scale3d, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { FileControls } from '../files/file-controls.js';
import { type Mode, modes } from '../model/modes.js';
import type { Viewer } from '../model/viewer.js';
import { Tool } from '../ui/controls.js';
import { useShortcut } from '../ui/shortcuts.js';

const icons = { navigate: MousePointer2, translate: Move3d, rotate: Rotate3d, scale: Scale3d };

function UndoTools({ viewer }: { viewer: Viewer }): JSX.Element {
  const editor = viewer.editor.value;
  const undo = () => void editor?.undo();
  const redo = () => void editor?.redo();
  useShortcut('mod+z', undo);
  useShortcut('mod+shift+z', redo);
  useShortcut('mod+y', redo);
  return (
    <div class="tools">
      <Tool label="Undo" shortcut="mod+z" icon={<Undo2 />} disabled={!editor?.history.canUndo.value} onClick={undo} />
      <Tool
        label="Redo"
        shortcut="mod+shift+z"
        icon={<Redo2 />}
        disabled={!editor?.history.canRedo.value}
        onClick={redo}
      />
    </div>
  );
}

function ModeButton({ viewer, mode }: { viewer: Viewer; mode: Mode }): JSX.Element {
  const { key, label } = modes[mode];
  const Icon = icons[mode];
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={viewer.mode.value === mode}
      aria-keyshortcuts={key}
      title={`${label} (${key})`}
      onClick={() => {
        viewer.mode.value = mode;
      }}
    >
      <Icon />
      <span>
        <u>{key}</u>
        {label.slice(1)}
      </span>
    </button>
  );
}

export function Toolbar({ viewer, showsSource }: { viewer: Viewer; showsSource: Signal<boolean> }): JSX.Element {
  const toggleSource = () => {
    showsSource.value = !showsSource.value;
  };
  useShortcut('x', toggleSource);
  return (
    <header>
      <h1>FWGL</h1>
      <div class="tools">
        <FileControls viewer={viewer} />
      </div>
      <UndoTools viewer={viewer} />
      <fieldset class="modes" aria-label="Mode">
        {(Object.keys(modes) as Mode[]).map((mode) => (
          <ModeButton key={mode} viewer={viewer} mode={mode} />
        ))}
      </fieldset>
      <p class="hint" role="status">
        {viewer.loading.value ? 'Loading…' : modes[viewer.mode.value].hint}
      </p>
      <button
        type="button"
        role="switch"
        aria-checked={showsSource.value}
        aria-keyshortcuts="X"
        title="The scene’s XML (X)"
        onClick={toggleSource}
      >
        <CodeXml />
        XML
      </button>
      <a href="examples/">Examples</a>
    </header>
  );
}
