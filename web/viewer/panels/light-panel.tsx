import type { JSX } from 'preact';
import type { Stage } from '../model/stage.js';
import { ColorField, TripleField, useRevision } from './fields.js';

export function LightPanel({ stage }: { stage: Stage }): JSX.Element {
  useRevision(stage);
  const { light } = stage;
  const common = { stage, owner: 'Light' };
  return (
    <section>
      <h2>
        Light <small>{stage.lightIsLent ? 'the viewer’s: the scene has none' : light.id}</small>
      </h2>
      <TripleField {...common} name="Position" values={light.position} set={(values) => light.setPosition(values)} />
      <ColorField {...common} name="Ambient" color={light.ambientColor} />
      <ColorField {...common} name="Diffuse" color={light.diffuseColor} />
      <ColorField {...common} name="Specular" color={light.specularColor} />
    </section>
  );
}
