import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Inspector } from './inspector/inspector.js';
import { t } from './language.js';
import type { Viewer } from './model/viewer.js';
import { Messages } from './panels/messages.js';
import { Timeline } from './panels/timeline.js';
import { Toolbar } from './panels/toolbar.js';
import { SourcePane } from './source/source-pane.js';
import { readLesson } from './teach/lesson.js';
import { TeachLayer } from './teach/teach-layer.js';
import { TeachPanel } from './teach/teach-panel.js';
import { GraphPanel } from './tree/graph-panel.js';
import { Tabs } from './ui/tabs.js';
import { Views } from './viewport/views.js';

export function App({ viewer }: { viewer: Viewer }): JSX.Element {
  const editor = viewer.editor.value;
  const live = editor?.live.value;
  const tab = useSignal('Inspect');
  const showsSource = useSignal(false);
  useLayoutEffect(() => {
    if (editor && readLesson(editor.currentText())) tab.value = 'Learn';
  }, [editor]);
  return (
    <div class="app">
      <Toolbar viewer={viewer} showsSource={showsSource} />
      <main>
        <div class="work">
          <div class="picture">
            <Views viewer={viewer} />
          </div>
          {editor && showsSource.value && <SourcePane editor={editor} />}
        </div>
        {live && <Timeline live={live} editor={editor} />}
        <Messages viewer={viewer} />
      </main>
      <nav class="graph" aria-label={t('Nodes')}>
        {editor && live && <GraphPanel live={live} editor={editor} />}
      </nav>
      <aside>
        <Tabs label={t('Panel')} names={['Inspect', 'Learn']} chosen={tab}>
          {editor &&
            live &&
            (tab.value === 'Learn' ? (
              <TeachPanel live={live} editor={editor} />
            ) : (
              <Inspector live={live} editor={editor} />
            ))}
        </Tabs>
      </aside>
      {live && <TeachLayer live={live} />}
    </div>
  );
}
