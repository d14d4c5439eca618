import { type GraphicObject, Material } from 'fwgl';
import type { JSX } from 'preact';
import { t } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { mapsOf, propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';
import { TextureField } from './texture-field.js';

/** Properties that the lighting model does not use go in the closed section, with the rare ones. */
const everyday = /^(model|tint|emissive|opacity|doubleSided|wireframe)$/;
const ofModel: Record<string, RegExp> = { pbr: /^(metallic|roughness)$/, unlit: /^$/, toon: /^(diffuse|toonSteps)$/ };
const classic = /^(ambient|diffuse|specular|shininess)$/;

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
  const all = propertiesOf('material', material);
  const main = all.filter(({ name }) => everyday.test(name) || (ofModel[material.model] ?? classic).test(name));
  const common = { live, owner: material, ownerName: t('Material') };
  return (
    <>
      <Section title={t('Material')} note={material.shader && t('with a shader')}>
        <PropertyFields {...common} properties={main} />
        {toggle}
      </Section>
      <Section title={t('Maps and more')} open={false}>
        {mapsOf('material', material).map((name) => (
          <TextureField key={name} live={live} owner={material} name={name} />
        ))}
        <PropertyFields {...common} properties={all.filter((property) => !main.includes(property))} />
      </Section>
    </>
  );
}
