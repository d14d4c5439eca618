import {
  Box,
  Braces,
  File,
  FileArchive,
  FileCode,
  FilePlus,
  FolderOpen,
  Globe,
  History,
  Image,
  Link,
  Package,
  RotateCcw,
  Save,
  SaveAll,
  Spline,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { language, t } from '../../language.js';
import type { Viewer } from '../../model/viewer.js';
import { Menu, type MenuItem } from '../../ui/menu.js';
import { describeShortcut, useShortcut } from '../../ui/shortcuts.js';
import { folderOfPicked } from '../picked-files.js';
import { fileNameOf } from '../urls.js';
import { Commands } from './commands.js';
import { Dialogs } from './dialogs.js';
import { DropZone } from './drop-zone.js';
import { Notices } from './notices.js';
import { SceneList } from './scene-list.js';

function pick(commands: Commands, webkitdirectory: boolean): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, webkitdirectory });
  input.addEventListener('change', () => input.files?.length && commands.open(folderOfPicked(input.files)));
  input.click();
}

function itemsOf(commands: Commands): (MenuItem | 'line')[] {
  const { viewer } = commands;
  const doc = viewer.doc.value;
  const item = (label: string, icon: JSX.Element, run: () => unknown, disabled = !doc) => ({
    label,
    icon,
    run,
    disabled,
  });
  const showDrafts = () => viewer.listDrafts().then(() => commands.setDialog({ kind: 'drafts' }));
  return [
    item(t('New scene'), <FilePlus />, () => commands.newScene(), false),
    { ...item(t('Open files or a zip…'), <File />, () => pick(commands, false), false), shortcut: 'mod+o' },
    item(t('Open a folder…'), <FolderOpen />, () => pick(commands, true), false),
    item(t('Open an address…'), <Globe />, () => commands.setDialog({ kind: 'address' }), false),
    item(t('Unsaved work…'), <History />, showDrafts, false),
    'line',
    { ...item(t('Save'), <Save />, () => commands.save()), shortcut: 'mod+s' },
    ...(viewer.project.value ? [item(t('Save under a new name…'), <SaveAll />, () => commands.askForName())] : []),
    item(t('Revert to the file'), <RotateCcw />, () => commands.revert(), !doc?.isEdited.value),
    'line',
    item(t('Download XML'), <FileCode />, () => commands.download('xml')),
    item(t('Download zip with assets'), <FileArchive />, () => commands.download('zip')),
    item(t('Download .fwgl'), <Package />, () => commands.download('fwgl')),
    item(t('Download GLB'), <Box />, () => commands.download('glb')),
    item(t('Download PNG'), <Image />, () => commands.download('png')),
    item(t('Download SVG'), <Spline />, () => commands.download('svg')),
    'line',
    item(t('Copy as JavaScript'), <Braces />, () => commands.show('program')),
    item(t('Share as a link'), <Link />, () => commands.show('link')),
  ];
}

/** The toolbar's part in opening and saving. */
export function FileControls({ viewer }: { viewer: Viewer }): JSX.Element {
  const commands = useMemo(() => new Commands(viewer), [viewer]);
  const doc = viewer.doc.value;
  const isUnsaved = doc?.isUnsaved.value ?? false;
  const save = () => {
    // A field gives up its value when it loses the focus.
    const field = document.activeElement;
    if (field instanceof HTMLInputElement) {
      field.blur();
      field.focus();
    }
    if (!commands.dialogState.peek()) commands.save();
  };
  useShortcut('mod+s', save, { whileTyping: true });
  useShortcut('mod+o', () => pick(commands, false));
  useEffect(() => {
    if (doc) document.title = `${isUnsaved ? '• ' : ''}${fileNameOf(doc.address)} – ${t('FWGL viewer')}`;
  }, [doc, isUnsaved, language.value]);

  return (
    <div class="file-controls">
      <Menu label={t('File')} items={itemsOf(commands)} />
      <SceneList viewer={viewer} />
      <button
        type="button"
        class={isUnsaved ? 'save unsaved' : 'save'}
        aria-label={t('Save')}
        title={`${isUnsaved ? `${t('There are unsaved changes.')} ` : ''}${viewer.project.value ? t('Save') : t('Download the XML')} (${describeShortcut('mod+s')})`}
        disabled={!doc}
        onClick={save}
      >
        <Save />
        <span>{t('Save')}</span>
      </button>
      <Dialogs commands={commands} />
      <Notices commands={commands} />
      <DropZone commands={commands} />
    </div>
  );
}
