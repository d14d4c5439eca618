import type { Signal } from '@preact/signals';
import { CodeXml, Languages, MousePointer2, Move3d, Redo2, Rotate3d, Scale3d, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { FileControls } from '../files/ui/file-controls.js';
import { bindLanguages, t } from '../language.js';
import { type Mode, modes } from '../model/modes.js';
import type { Viewer } from '../model/viewer.js';
import { Tool } from '../ui/controls.js';
import { useShortcut } from '../ui/shortcuts.js';

const icons = { navigate: MousePointer2, translate: Move3d, rotate: Rotate3d, scale: Scale3d };

function UndoTools({ viewer }: { viewer: Viewer }): JSX.Element {
  const editor = viewer.editor.value;
  const undo = () => void editor?.undo();
  const redo = () => void editor?.redo();
  useShortcut('mod+y', redo);
  return (
    <div class="tools">
      <Tool
        label={t('Undo')}
        shortcut="mod+z"
        icon={<Undo2 />}
        disabled={!editor?.history.canUndo.value}
        onClick={undo}
      />
      <Tool
        label={t('Redo')}
        shortcut="mod+shift+z"
        icon={<Redo2 />}
        disabled={!editor?.history.canRedo.value}
        onClick={redo}
      />
    </div>
  );
}

function ModeButton({ viewer, mode }: { viewer: Viewer; mode: Mode }): JSX.Element {
  const { key } = modes[mode];
  const label = t(modes[mode].label);
  const [before, letter, after] = label.split(new RegExp(`(${key})(.*)`, 'i'));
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
        {before}
        <u>{letter}</u>
        {after}
      </span>
    </button>
  );
}

function LanguageSwitch(): JSX.Element {
  const select = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => bindLanguages(select.current as HTMLSelectElement), []);
  // Blurring hands the keyboard back to the scene.
  return (
    <label class="button tool language" title={t('Language')}>
      <Languages />
      <select ref={select} aria-label={t('Language')} onChange={({ currentTarget }) => currentTarget.blur()} />
    </label>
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
      <fieldset class="modes" aria-label={t('Mode')}>
        {(Object.keys(modes) as Mode[]).map((mode) => (
          <ModeButton key={mode} viewer={viewer} mode={mode} />
        ))}
      </fieldset>
      <p class="hint" role="status">
        {viewer.loading.value ? t('Loading…') : t(modes[viewer.mode.value].hint)}
      </p>
      <button
        type="button"
        role="switch"
        aria-checked={showsSource.value}
        aria-keyshortcuts="X"
        title={t('The scene’s XML (X)')}
        onClick={toggleSource}
      >
        <CodeXml />
        XML
      </button>
      <a href="examples/">{t('Examples')}</a>
      <LanguageSwitch />
    </header>
  );
}
