import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../../language.js';
import { emptyScene } from '../../model/samples.js';
import { Tool } from '../../ui/controls.js';
import { reloadPage } from '../page-reload.js';
import { storageFailure } from '../storage/local-files.js';
import { fileNameOf } from '../urls.js';
import type { Commands } from './commands.js';

const successMilliseconds = 5000;

function Notice({ isWarning, children }: { isWarning?: boolean; children: ComponentChildren }): JSX.Element | null {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <div class={isWarning ? 'file-notice caution' : 'file-notice'}>
      <div>{children}</div>
      <Tool label={t('Dismiss')} icon={<X />} onClick={() => setDismissed(true)} />
    </div>
  );
}

/** Messages about saves, drafts and changes on disk. */
export function Notices({ commands }: { commands: Commands }): JSX.Element {
  const { viewer } = commands;
  const doc = viewer.doc.value;
  const report = commands.report.value;
  const unreadable = viewer.unreadableDrafts.value;
  useEffect(() => {
    if (report?.warnings.length !== 0) return;
    const timer = setTimeout(() => {
      commands.report.value = undefined;
    }, successMilliseconds);
    return () => clearTimeout(timer);
  }, [report]);

  const revert = (
    <button type="button" onClick={() => commands.revert()}>
      {t('Revert to the file')}
    </button>
  );
  const hasConflict = doc?.hasConflict.value;
  const related = viewer.relatedDraft.value;
  return (
    <div class="file-notices" aria-live="polite">
      {storageFailure.value && <Notice isWarning>{storageFailure.value}</Notice>}
      {unreadable > 0 && (
        <Notice isWarning>
          {t(
            'Some stored work is damaged, or from a later version of the viewer ({count} in all). It has been left as it is.',
            { count: unreadable },
          )}
        </Notice>
      )}
      {hasConflict && (
        <Notice key={`behind ${doc.address}`} isWarning>
          <p>{t('The file has changed since you began to edit it. You are seeing your own version.')}</p>
          {revert}
        </Notice>
      )}
      {!hasConflict && doc?.isRestored.value && doc.isEdited.value && (
        <Notice key={`restored ${doc.address}`}>
          <p>{t('Your changes from before are back.')}</p>
          {doc.file.value.text !== emptyScene && revert}
        </Notice>
      )}
      {related && (
        <Notice key={related.key}>
          <p>{t('You have unsaved work on another version of {name}.', { name: fileNameOf(related.address) })}</p>
          <button type="button" onClick={() => viewer.choose(related.address, { key: related.key })}>
            {t('Open that version')}
          </button>
        </Notice>
      )}
      {doc && viewer.staleFile.value && (
        <Notice key={viewer.staleFile.value}>
          <p>{t('{name} has changed on disk. Your edits will outlast a reload.', { name: viewer.staleFile.value })}</p>
          <button type="button" onClick={() => reloadPage(doc.editor.live.peek())}>
            {t('Reload')}
          </button>
        </Notice>
      )}
      {report && (
        <Notice key={report} isWarning={report.warnings.length > 0}>
          <p>{report.text}</p>
          {report.warnings.length > 0 && (
            <ul>
              {report.warnings.slice(0, 5).map((warning) => (
                <li key={warning}>{warning}</li>
              ))}
              {report.warnings.length > 5 && <li>{t('And {count} more.', { count: report.warnings.length - 5 })}</li>}
            </ul>
          )}
        </Notice>
      )}
    </div>
  );
}
