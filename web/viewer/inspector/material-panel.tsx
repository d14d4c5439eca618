import { type GraphicObject, Material } from 'fwgl';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { t, titleOf } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { featuresOf, groupOf, isInUse } from './material-groups.js';
import { mapsOf, propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';
import { TextureField } from './texture-field.js';

interface GroupProps {
  live: LiveScene;
  material: Material;
  group: string;
}

function Fields({ live, material, group }: GroupProps): JSX.Element {
  const properties = propertiesOf('material', material).filter(({ name }) => groupOf(material, name) === group);
  return <PropertyFields live={live} owner={material} ownerName={t('Material')} properties={properties} />;
}

function Maps({ live, material, group }: GroupProps): JSX.Element {
  const names = mapsOf('material', material).filter((name) => groupOf(material, name) === group);
  return (
    <>
      {names.map((name) => (
        <TextureField key={name} live={live} owner={material} name={name} />
      ))}
    </>
  );
}

/** It starts open if the material uses the feature, and does not close when a slider reaches 0. */
function Feature(props: GroupProps): JSX.Element {
  const { material, group } = props;
  const open = useMemo(() => isInUse(material, group), [material, group]);
  return (
    <Section title={titleOf(group)} open={open}>
      <Fields {...props} />
      <Maps {...props} />
    </Section>
  );
}

export function MaterialPanel({ live, object }: { live: LiveScene; object: GraphicObject }): JSX.Element {
  useRevision(live);
  const { material } = object;
  const toggle = (
    <button
      type="button"
      class="whole"
      onClick={() => live.edit(() => Object.assign(object, { material: material ? null : new Material() }))}
    >
      {material ? t('Remove material') : t('Add a material')}
    </button>
  );
  if (!material) return <Section title={t('Material')}>{toggle}</Section>;
  const common = { live, material };
  return (
    <>
      <Section title={t('Material')} note={material.shader && t('with a shader')}>
        <Fields {...common} group="main" />
        {toggle}
      </Section>
      {featuresOf(material).map((feature) => (
        <Feature key={feature} {...common} group={feature} />
      ))}
      <Section title={t('Maps and more')} open={false}>
        <Maps {...common} group="more" />
        <Fields {...common} group="more" />
      </Section>
    </>
  );
}
