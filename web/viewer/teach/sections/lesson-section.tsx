import type { JSX } from 'preact';
import { t, tIfKnown } from '../../language.js';
import type { LiveScene } from '../../model/live-scene.js';
import { Section } from '../../ui/controls.js';
import type { Lesson } from '../lesson.js';

/** A node's id in double quotes becomes a button that selects it. */
function Words({ live, text }: { live: LiveScene; text: string }): JSX.Element {
  const parts = text.split(/("[^"]+")/).map((part, i) => {
    const id = part.slice(1, -1);
    if (i % 2 === 0 || live.scene.disposed || !live.scene.find(id)) return part;
    return (
      <button
        key={i}
        type="button"
        class="node-link"
        aria-label={t('Select {id}', { id })}
        aria-current={live.selected.value === live.scene.find(id)}
        onClick={() => live.select(live.scene.find(id) ?? undefined)}
      >
        {id}
      </button>
    );
  });
  return <>{parts}</>;
}

export function LessonSection({ live, lesson }: { live: LiveScene; lesson: Lesson }): JSX.Element {
  const each = (Tag: 'p' | 'li', texts: string[]) =>
    texts.map((text, i) => (
      <Tag key={i}>
        <Words live={live} text={tIfKnown(text)} />
      </Tag>
    ));
  return (
    <div class="lesson">
      <Section title={tIfKnown(lesson.title)} note={t('lesson')}>
        {each('p', lesson.idea)}
        {lesson.steps.length > 0 && <ol aria-label={t('Things to try')}>{each('li', lesson.steps)}</ol>}
        {each('p', lesson.closing)}
      </Section>
    </div>
  );
}
