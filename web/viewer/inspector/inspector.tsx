import { Camera, GraphicObject, Joint, Label, Light, Model, type SceneNode } from 'fwgl';
import type { JSX } from 'preact';
import { t, titleOf } from '../language.js';
import type { Editor } from '../model/editor.js';
import type { Stage } from '../model/live-scene.js';
import { kindOf, labelOf } from '../model/outline.js';
import { useRevision } from '../model/revision.js';
import { Section } from '../ui/controls.js';
import { AttributesPanel } from './attributes-panel.js';
import { CameraPanel } from './camera-panel.js';
import { ComponentsPanel } from './components-panel.js';
import { Row } from './fields.js';
import { LightPanel } from './light-panel.js';
import { MaterialPanel } from './material-panel.js';
import { MatrixTable } from './matrix-table.js';
import { JointPanel, MorphPanel } from './pose-panel.js';
import { mapsOf, propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';
import { TextureField } from './texture-field.js';

interface Props {
  stage: Stage;
  editor: Editor;
}

function ScenePanel({ stage }: { stage: Stage }): JSX.Element {
  const { scene } = stage;
  return (
    <Section title={t('Scene')}>
      <PropertyFields stage={stage} owner={scene} ownerName={t('Scene')} properties={propertiesOf('scene', scene)} />
      {mapsOf('scene', scene).map((name) => (
        <TextureField key={name} stage={stage} owner={scene} name={name} />
      ))}
    </Section>
  );
}

function ActiveCameraRow({ stage, camera }: { stage: Stage; camera: Camera }): JSX.Element {
  useRevision(stage);
  const isActive = stage.scene.activeCamera === camera;
  const activate = () => stage.edit(() => Object.assign(stage.scene, { activeCamera: camera })) && stage.followCamera();
  return (
    <button type="button" class="whole" disabled={isActive} onClick={activate}>
      {isActive ? t('This is the scene’s camera') : t('Make it the scene’s camera')}
    </button>
  );
}

function NodePanels({ stage, editor, node }: Props & { node: SceneNode }): JSX.Element | null {
  useRevision(stage);
  if (node.disposed) return null;
  const kind = kindOf(node);
  const ofEveryNode = propertiesOf('group', node);
  const own = propertiesOf(kind, node).filter(({ name }) => !ofEveryNode.some((each) => each.name === name));
  const common = { stage, owner: node, ownerName: t('Object') };
  return (
    <>
      <Section title={t('Selected')} note={labelOf(node)}>
        <PropertyFields {...common} properties={ofEveryNode} />
        {node instanceof Model && (
          <Row title={t('File')}>
            <span class="triple unset">{node.source.replace(/.*[/\\]/, '')}</span>
          </Row>
        )}
      </Section>
      {own.length > 0 && !(node instanceof Joint) && (
        <Section title={titleOf(kind)}>
          <PropertyFields {...common} ownerName={node instanceof Light ? t('Light') : t('Object')} properties={own} />
          {node instanceof GraphicObject && !(node instanceof Label) && (
            <TextureField stage={stage} owner={node} name="texture" />
          )}
          {node instanceof Camera && <ActiveCameraRow stage={stage} camera={node} />}
        </Section>
      )}
      <ComponentsPanel stage={stage} editor={editor} node={node} />
      <JointPanel stage={stage} node={node} />
      {(node instanceof Model || node instanceof GraphicObject) && <MorphPanel stage={stage} node={node} />}
      {node instanceof GraphicObject && <MaterialPanel stage={stage} object={node} />}
      <Section title={t('Matrices')}>
        <MatrixTable label={t('Local matrix')} matrix={node.matrix} />
        <MatrixTable label={t('World matrix')} matrix={node.worldMatrix} />
      </Section>
    </>
  );
}

export function Inspector({ stage, editor }: Props): JSX.Element {
  const node = stage.selected.value;
  return (
    <div class="inspector">
      {node ? <NodePanels stage={stage} editor={editor} node={node} /> : <ScenePanel stage={stage} />}
      {!node && <ComponentsPanel stage={stage} editor={editor} node={node} />}
      <AttributesPanel stage={stage} editor={editor} node={node} />
      {!(node instanceof Light) && <LightPanel stage={stage} />}
      <CameraPanel stage={stage} />
    </div>
  );
}
