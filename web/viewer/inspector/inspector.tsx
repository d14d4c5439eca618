import { Camera, GraphicObject, Joint, Label, Light, Model, type SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { t, titleOf } from '../language.js';
import type { PanelProps } from '../model/editor.js';
import type { LiveScene } from '../model/live-scene.js';
import { kindOf, labelOf } from '../model/outline.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { AttributesPanel } from './attributes-panel.js';
import { CameraPanel } from './camera-panel.js';
import { ComponentsPanel } from './components-panel.js';
import { Choice, Row } from './fields.js';
import { LightPanel } from './light-panel.js';
import { MaterialPanel } from './material-panel.js';
import { MatrixTable } from './matrix-table.js';
import { JointPanel, MorphPanel } from './pose-panel.js';
import { mapsOf, propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';
import { TextureField } from './texture-field.js';

function ScenePanel({ live }: { live: LiveScene }): JSX.Element {
  const { scene } = live;
  return (
    <Section title={t('Scene')}>
      <PropertyFields live={live} owner={scene} ownerName={t('Scene')} properties={propertiesOf('scene', scene)} />
      {mapsOf('scene', scene).map((name) => (
        <TextureField key={name} live={live} owner={scene} name={name} />
      ))}
    </Section>
  );
}

function ActiveCameraRow({ live, camera }: { live: LiveScene; camera: Camera }): JSX.Element {
  useRevision(live);
  const isActive = live.scene.activeCamera === camera;
  const activate = () => live.edit(() => Object.assign(live.scene, { activeCamera: camera })) && live.followCamera();
  return (
    <button type="button" class="whole" disabled={isActive} onClick={activate}>
      {isActive ? t('This is the scene’s camera') : t('Make it the scene’s camera')}
    </button>
  );
}

function VariantRow({ live, model }: { live: LiveScene; model: Model }): JSX.Element | null {
  useRevision(live);
  const { variants, variant } = model;
  if (variants.length === 0) return null;
  const choices = [{ name: t('Default'), value: '' }, ...variants.map((name) => ({ name, value: name }))];
  const choose = (name: string) => live.edit(() => Object.assign(model, { variant: name || null }));
  return (
    <Row title={t('Variant')}>
      <Choice class="triple" label={t('Variant')} value={variant ?? ''} choices={choices} set={choose} />
    </Row>
  );
}

function NodePanels({ live, editor, node }: PanelProps & { node: SceneNode }): JSX.Element | null {
  useRevision(live);
  if (node.disposed) return null;
  const kind = kindOf(node);
  const ofEveryNode = propertiesOf('group', node);
  const own = propertiesOf(kind, node).filter(({ name }) => !ofEveryNode.some((each) => each.name === name));
  const common = { live, owner: node, ownerName: t('Object') };
  return (
    <>
      <Section title={t('Selected')} note={labelOf(node)}>
        <PropertyFields {...common} properties={ofEveryNode} />
        {node instanceof Model && (
          <Row title={t('File')}>
            <span class="triple unset">{node.source.replace(/.*[/\\]/, '')}</span>
          </Row>
        )}
        {node instanceof Model && <VariantRow live={live} model={node} />}
      </Section>
      {own.length > 0 && !(node instanceof Joint) && (
        <Section title={titleOf(kind)}>
          <PropertyFields {...common} ownerName={node instanceof Light ? t('Light') : t('Object')} properties={own} />
          {node instanceof GraphicObject && !(node instanceof Label) && (
            <TextureField live={live} owner={node} name="texture" />
          )}
          {node instanceof Camera && <ActiveCameraRow live={live} camera={node} />}
        </Section>
      )}
      <ComponentsPanel live={live} editor={editor} node={node} />
      <JointPanel live={live} node={node} />
      {(node instanceof Model || node instanceof GraphicObject) && <MorphPanel live={live} node={node} />}
      {node instanceof GraphicObject && <MaterialPanel live={live} object={node} />}
      <Section title={t('Matrices')}>
        <MatrixTable label={t('Local matrix')} matrix={node.matrix} />
        <MatrixTable label={t('World matrix')} matrix={node.worldMatrix} />
      </Section>
    </>
  );
}

export function Inspector({ live, editor }: PanelProps): JSX.Element {
  const node = live.selected.value;
  return (
    <div class="inspector">
      {node ? <NodePanels live={live} editor={editor} node={node} /> : <ScenePanel live={live} />}
      {!node && <ComponentsPanel live={live} editor={editor} node={node} />}
      <AttributesPanel live={live} editor={editor} node={node} />
      {!(node instanceof Light) && <LightPanel live={live} />}
      <CameraPanel live={live} />
    </div>
  );
}
