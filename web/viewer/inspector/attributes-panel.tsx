// Attributes that a program cannot set on a live node, such as a joint's ranges or a model's file. They are edited in the text.

import type { SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { t, titleOf } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import { offsetOf } from '../source/offsets.js';
import { attributeOf, loadXmlParser, type Tag, tagsFrom, withAttribute } from '../source/tags.js';
import { Section } from '../ui/controls.js';
import { Row } from './fields.js';
import { hasOwnPanel, otherAttributesOf } from './properties.js';

const maxElements = 60;

type Props = PanelProps & { node: SceneNode | undefined };

function Attributes({ live, editor, node }: Props): JSX.Element {
  const text = editor.text.value;
  const isParsed = editor.isParsed.value;
  const tags = useMemo(() => {
    if (!isParsed || node?.disposed || live.hasSimulated.peek()) return undefined;
    const offset = node ? offsetOf(live, node, text) : 0;
    return offset === undefined ? [] : tagsFrom(text, offset, hasOwnPanel, maxElements);
  }, [live, node, text, isParsed]);
  // While the text is being read, the fields stay as they were, so that the focus does too.
  const [shown] = useState({ text, tags: [] as Tag[] });
  if (tags) Object.assign(shown, { text, tags });

  const set = async (tag: Tag, name: string, value: string) => {
    if (shown.text === editor.currentText()) await editor.tryText(withAttribute(shown.text, tag, name, value.trim()));
    else live.editError.value = t('The text has changed meanwhile. Try again.');
  };
  if (shown.tags.length === 0) return <p class="note">{t('This is a part of a model, as its file has it.')}</p>;
  return (
    <>
      {shown.tags.map((tag, i) => (
        <div key={i} class={i > 0 ? 'nested' : ''}>
          <code>{`<${tag.name}>`}</code>
          {otherAttributesOf(tag.name).map((name) => (
            <Row key={name} title={titleOf(name)}>
              <input
                type="text"
                class="triple"
                spellcheck={false}
                aria-label={t('{element} attribute {name}', { element: titleOf(tag.name), name })}
                key={attributeOf(tag, name)}
                defaultValue={attributeOf(tag, name)}
                onChange={({ currentTarget }) => set(tag, name, currentTarget.value)}
              />
            </Row>
          ))}
        </div>
      ))}
    </>
  );
}

export function AttributesPanel(props: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const toggle = (opens: boolean) =>
    loadXmlParser().then(
      () => setOpen(opens),
      (error) => (props.live.editError.value = error.message),
    );
  return (
    <Section title={t('Other attributes')} note={t('as text')} open={false} onToggle={toggle}>
      {isOpen && <Attributes {...props} />}
    </Section>
  );
}
