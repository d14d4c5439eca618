import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Editor } from '../model/editor.js';
import type { Stage } from '../model/stage.js';
import { FrustumSection } from './frustum-section.js';
import { LessonSection } from './lesson-section.js';
import { LightSection } from './light-section.js';
import { MatricesSection } from './matrices-section.js';
import { panelIsOpen } from './settings.js';
import { VertexSection } from './vertex-section.js';

export function TeachPanel({ stage, editor }: { stage: Stage; editor: Editor }): JSX.Element {
  useLayoutEffect(() => {
    panelIsOpen.value = true;
    return () => (panelIsOpen.value = false);
  }, []);
  return (
    <div class="teach">
      <LessonSection stage={stage} editor={editor} />
      <MatricesSection stage={stage} />
      <LightSection stage={stage} />
      <FrustumSection stage={stage} />
      <VertexSection stage={stage} />
    </div>
  );
}
