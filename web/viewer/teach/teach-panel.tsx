import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { PanelProps } from '../model/editor.js';
import { readLesson } from './lesson.js';
import { FrustumSection } from './sections/frustum-section.js';
import { LessonSection } from './sections/lesson-section.js';
import { LightSection } from './sections/light-section.js';
import { MatricesSection } from './sections/matrices-section.js';
import { VertexSection } from './sections/vertex-section.js';
import { panelIsOpen } from './settings.js';

const sections = [
  { Content: MatricesSection, mention: /\bmatri(x|ces)\b/i },
  { Content: LightSection, mention: /\b(Light|Ambient|Diffuse|Specular|Normals)\b/ },
  { Content: FrustumSection, mention: /\bfrustum\b/i },
  { Content: VertexSection, mention: /\bfollow a vertex\b/i },
];

export function TeachPanel({ live, editor }: PanelProps): JSX.Element {
  useLayoutEffect(() => {
    panelIsOpen.value = true;
    return () => (panelIsOpen.value = false);
  }, []);
  const lesson = readLesson(editor.text.value);
  // The sections that the steps mention come first, so that both can be seen at once.
  const steps = lesson?.steps.join(' ') ?? '';
  const ordered = [...sections].sort((a, b) => Number(b.mention.test(steps)) - Number(a.mention.test(steps)));
  return (
    <div class="teach">
      {lesson && <LessonSection live={live} lesson={lesson} />}
      {ordered.map(({ Content, mention }) => (
        <Content key={mention} live={live} />
      ))}
    </div>
  );
}
