import type { JSX } from 'preact';
import type { Viewer } from './model/viewer.js';
import { CameraPanel } from './panels/camera-panel.js';
import { LightPanel } from './panels/light-panel.js';
import { Messages } from './panels/messages.js';
import { ObjectPanel } from './panels/object-panel.js';
import { Toolbar } from './panels/toolbar.js';
import { Tree } from './panels/tree.js';
import { Views } from './panels/views.js';

export function App({ viewer }: { viewer: Viewer }): JSX.Element {
  const stage = viewer.stage.value;
  return (
    <div class="app">
      <Toolbar viewer={viewer} />
      <nav class="graph">
        <h2>Scene graph</h2>
        {stage && <Tree stage={stage} />}
      </nav>
      <main>
        <Views stage={stage} />
        <Messages viewer={viewer} />
      </main>
      <aside>
        {stage && (
          <>
            <ObjectPanel stage={stage} />
            <LightPanel stage={stage} />
            <CameraPanel stage={stage} />
          </>
        )}
      </aside>
    </div>
  );
}
