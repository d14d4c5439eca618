// A node's bodies, agents, emitters and the like. Their fields follow the systems' own descriptions.

import type { Attachment, Scene, SceneNode } from 'fwgl';
import { Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { t, titleOf } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { offsetOf } from '../source/offsets.js';
import { loadXmlParser, tagsFrom, withChild } from '../source/tags.js';
import { Section } from '../ui/controls.js';
import { Menu } from '../ui/menu.js';
import { fieldLabel, Row } from './fields.js';
import { type ComponentProperty, components, isNodeElement, type Owner, type Property } from './properties.js';
import { PropertyFields } from './property-field.js';

type Props = PanelProps & { node: SceneNode | undefined };

const isTyped = (property: ComponentProperty): property is Property => !/^(address|numbers|words)$/.test(property.type);

/** A component's source file matters most, and so comes first. */
const isSource = ({ name }: ComponentProperty): boolean => /src$/i.test(name);

/** Applied when the field is left, since half of an address or a list means nothing. */
function ListField({
  live,
  owner,
  property,
}: {
  live: LiveScene;
  owner: Attachment;
  property: ComponentProperty;
}): JSX.Element {
  const { name, type, optional } = property;
  const shown = [(owner as unknown as Owner)[name] ?? []].flat().join(' ');
  const read = (text: string) => {
    if (text === '' && optional) return null;
    return type === 'numbers'
      ? text
          .split(/[\s,;]+/)
          .filter(Boolean)
          .map(Number)
      : text;
  };
  return (
    <Row title={titleOf(name)}>
      <input
        type="text"
        class="triple"
        spellcheck={false}
        aria-label={fieldLabel(titleOf(owner.elementName), titleOf(name))}
        key={shown}
        defaultValue={shown}
        onChange={({ currentTarget }) =>
          live.edit(() => Object.assign(owner, { [name]: read(currentTarget.value.trim()) }))
        }
      />
    </Row>
  );
}

function ComponentSection({ live, component }: { live: LiveScene; component: Attachment }): JSX.Element {
  const { elementName: name } = component;
  const { properties } = components[name];
  const fieldOf = (property: ComponentProperty) => (
    <ListField key={property.name} live={live} owner={component} property={property} />
  );
  return (
    <Section title={titleOf(name)}>
      {properties.filter(isSource).map(fieldOf)}
      <PropertyFields live={live} owner={component} ownerName={titleOf(name)} properties={properties.filter(isTyped)} />
      {properties.filter((property) => !isTyped(property) && !isSource(property)).map(fieldOf)}
      {!isNodeElement(name) && (
        <button type="button" class="whole" onClick={() => live.edit(() => component.dispose())}>
          <Trash2 aria-hidden="true" /> {t('Remove')}
        </button>
      )}
    </Section>
  );
}

/** Adds it to the XML, since parsing that downloads its game system. */
async function addComponent({ live, editor, node }: Props, sample: string): Promise<void> {
  await loadXmlParser();
  if (!live.edit(() => {})) return;
  const text = editor.currentText();
  const offset = node ? offsetOf(live, node, text) : 0;
  const [tag] = offset === undefined ? [] : tagsFrom(text, offset, isNodeElement, 1);
  if (tag) await editor.tryText(withChild(text, tag, sample));
  else
    live.editError.value = t(
      'This is a part of a model, as its file has it. Change it first, so that it has an element.',
    );
}

export function ComponentsPanel(props: Props): JSX.Element | null {
  const { live, node } = props;
  useRevision(live);
  const owner: SceneNode | Scene = node ?? live.scene;
  if (owner.disposed) return null;
  const present = owner.components;
  const items = Object.entries(components)
    .filter(([name, { on }]) => !isNodeElement(name) && (node ? on !== 'scene' : on !== undefined))
    .map(([name, { repeats, sample }]) => ({
      label: titleOf(name),
      disabled: !repeats && present.some(({ elementName }) => elementName === name),
      run: () => addComponent(props, sample),
    }));
  if (!node)
    items.push({
      label: t('Post effect'),
      disabled: false,
      run: () => addComponent(props, '<postEffect shader="effect.glsl"/>'),
    });
  return (
    <>
      {present.map((component, i) => (
        <ComponentSection key={`${component.elementName} ${i}`} live={live} component={component} />
      ))}
      <div class="attach">
        <Menu label={t('Attach')} icon={<Plus />} items={items} />
      </div>
    </>
  );
}
