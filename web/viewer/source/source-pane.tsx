import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { language, t } from '../language.js';
import type { Editor } from '../model/editor.js';

/** The document's XML. The code editor is most of the viewer's weight, so it is fetched when this is first opened. */
export function SourcePane({ editor }: { editor: Editor }): JSX.Element {
  const parent = useRef<HTMLElement>(null);
  const [failure, setFailure] = useState('');
  useEffect(() => {
    const closing = new AbortController();
    import('./code-editor.js').then(
      ({ showCode }) => closing.signal.aborted || showCode(parent.current as HTMLElement, editor, closing.signal),
      () => setFailure(t('The code editor could not be fetched. Check the connection, and reload the page.')),
    );
    return () => closing.abort();
  }, [editor, language.value]);
  return (
    <section class="source" aria-label="XML" ref={parent}>
      {failure && <p class="error">{failure}</p>}
    </section>
  );
}
