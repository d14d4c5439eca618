import { Copy, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../language.js';
import { Dialog, Tool } from '../../ui/controls.js';
import type { Packed } from '../export/packing.js';
import { type Draft, discardDraft } from '../storage/drafts.js';
import { encodePath, fileNameOf } from '../urls.js';
import type { Commands } from './commands.js';
import { Prompt } from './prompt.js';

function Copyable({ label, note, content, warnings }: Packed<string> & { label: string; note: string }): JSX.Element {
  const [status, setStatus] = useState('');
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(content);
      setStatus(t('Copied to the clipboard.'));
    } catch {
      setStatus(t('Select the text, and copy it.'));
    }
  };
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.setSelectionRange(0, 0);
    copy();
  }, [content]);
  return (
    <div class="file-form">
      <textarea
        ref={field}
        aria-label={label}
        class={content.includes('\n') ? 'program' : ''}
        readOnly
        value={content}
        spellcheck={false}
      />
      <p class="note">{[note, ...warnings].join(' ')}</p>
      <div class="file-actions">
        <span role="status">{status}</span>
        <button type="button" class="primary" onClick={copy}>
          <Copy /> {t('Copy')}
        </button>
      </div>
    </div>
  );
}

function DraftRow({ draft, commands }: { draft: Draft; commands: Commands }): JSX.Element {
  const { viewer } = commands;
  const [isConfirming, setConfirming] = useState(false);
  const isOpen = viewer.doc.value?.draftKey.value === draft.key;
  const name = fileNameOf(draft.address);
  const when = new Date(draft.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const discard = () => viewer.attempt(() => discardDraft(draft).then(() => viewer.listDrafts()));
  const notes = [
    isOpen && t('open'),
    draft.isOpenElsewhere && t('open in another tab'),
    draft.downloaded && t('downloaded'),
  ];
  return (
    <li>
      <button
        type="button"
        class="entry"
        onClick={() => {
          commands.setDialog();
          if (!isOpen) viewer.choose(draft.address, { key: draft.key });
        }}
      >
        <span>{name}</span>
        <small>{[...notes, when].filter(Boolean).join(' · ')}</small>
      </button>
      {isConfirming ? (
        <button type="button" class="danger" ref={(button) => button?.focus()} onClick={discard}>
          {t('Discard for good')}
        </button>
      ) : (
        <Tool
          label={t('Discard {name}', { name })}
          icon={<Trash2 />}
          disabled={isOpen || draft.isOpenElsewhere}
          onClick={() => setConfirming(true)}
        />
      )}
    </li>
  );
}

export function Dialogs({ commands }: { commands: Commands }): JSX.Element | null {
  const { viewer } = commands;
  const dialogState = commands.dialogState.value;
  const close = () => commands.setDialog();
  const dialog = (title: string, content: JSX.Element) => (
    <Dialog key={title} title={title} onClose={close}>
      {content}
    </Dialog>
  );
  const open = async (address: string, isPicked = false) => {
    close();
    await viewer.choose(address, { isPicked });
  };

  switch (dialogState?.kind) {
    case 'address':
      return dialog(
        t('Open an address'),
        <Prompt
          label={t('Address of a scene or a model')}
          note={t('Its server must let other sites read it (CORS).')}
          action={t('Open')}
          onAnswer={open}
        />,
      );
    case 'name':
      return dialog(
        t('Save under a new name'),
        <Prompt
          label={t('File name')}
          value={dialogState.suggested}
          note={t('It goes into the folder that is being served. No file is replaced.')}
          action={t('Save')}
          onAnswer={(name) => commands.saveAs(name)}
        />,
      );
    case 'conflict':
      return dialog(
        t('The file has changed on disk'),
        <>
          <p>{t('Saving would lose that change, so nothing was written.')}</p>
          <div class="file-actions">
            <button type="button" class="primary" onClick={() => commands.askForName()}>
              {t('Save under a new name')}
            </button>
            <button type="button" onClick={() => commands.revert()}>
              {t('Revert to the file')}
            </button>
            <button type="button" class="danger" onClick={() => commands.save(true)}>
              {t('Overwrite the file')}
            </button>
          </div>
        </>,
      );
    case 'scene':
      return dialog(
        t('Which one shall be opened?'),
        <ul class="file-list">
          {dialogState.paths.map((path) => (
            <li key={path}>
              <button type="button" class="entry" onClick={() => open(dialogState.folder + encodePath(path), true)}>
                <span>{path}</span>
              </button>
            </li>
          ))}
        </ul>,
      );
    case 'drafts':
      return dialog(
        t('Unsaved work'),
        <>
          <p class="note">
            {viewer.drafts.value.length > 0
              ? t('These changes are kept in this browser.')
              : t('There is none. Changes are kept here until you save them.')}
          </p>
          <ul class="file-list">
            {viewer.drafts.value.map((draft) => (
              <DraftRow key={draft.key} draft={draft} commands={commands} />
            ))}
          </ul>
        </>,
      );
    case 'program':
      return dialog(
        t('The scene as JavaScript'),
        <Copyable label={t('Program')} note={t('Run it as a module, in a page that has a canvas.')} {...dialogState} />,
      );
    case 'link':
      return dialog(
        t('Share as a link'),
        <Copyable label={t('Link')} note={t('The scene is inside the link. Nothing is uploaded.')} {...dialogState} />,
      );
    default:
      return null;
  }
}
