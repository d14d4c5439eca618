import { FolderOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { t } from '../../language.js';
import { folderOfDropped } from '../picked-files.js';
import type { Commands } from './commands.js';

/** The whole page takes files. */
export function DropZone({ commands }: { commands: Commands }): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', run: (event: DragEvent, data: DataTransfer) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          // Before the code editor, which would paste the file.
          event.preventDefault();
          event.stopPropagation();
          run(event, event.dataTransfer);
        },
        { capture: true, signal: listening.signal },
      );
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    on('drop', (_, data) => {
      setOver(false);
      commands.open(folderOfDropped(data));
    });
    return () => listening.abort();
  }, [commands]);
  if (!isOver) return null;
  return (
    <div class="drop-zone">
      <FolderOpen />
      <strong>{t('Drop to open')}</strong>
      <span>{t('A scene or a model with its textures, a folder or a zip')}</span>
    </div>
  );
}
