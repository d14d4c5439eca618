import { FolderOpen, Link, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Prompt } from '../files/ui/prompt.js';
import { t, titleOf } from '../language.js';
import type { Editor } from '../model/editor.js';
import { Dialog } from '../ui/controls.js';
import { Menu } from '../ui/menu.js';
import { type Addition, add, addModel, addModelFiles } from './edits/additions.js';
import { KindIcon } from './kind-icon.js';

const sections: Addition[][] = [
  ['group', 'cube', 'sphere', 'plane', 'cylinder', 'cone', 'torus', 'capsule', 'label', 'sprite', 'joint', 'wave'],
  ['tube', 'extrusion', 'lathe', 'arrow', 'axes', 'grid', 'frustum'],
  ['point light', 'directional light', 'spot light', 'hemisphere light', 'camera'],
];

function AddressDialog({ editor, onClose }: { editor: Editor; onClose(): void }): JSX.Element {
  const [loading, setLoading] = useState(false);
  const load = async (address: string) => {
    if (loading || !address) return;
    setLoading(true);
    await addModel(editor, address).finally(() => setLoading(false));
    onClose();
  };
  return (
    <Dialog title={t('Add a model')} onClose={onClose}>
      <Prompt
        label={t('Address')}
        inputMode="url"
        placeholder="models/robot.glb"
        note={t('A whole address, or one that starts from the scene’s folder.')}
        action={loading ? t('Loading…') : t('Add model')}
        onAnswer={load}
      />
    </Dialog>
  );
}

export function AddMenu({ editor }: { editor: Editor }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [asking, setAsking] = useState(false);
  const itemFor = (kind: Addition) => ({
    label: titleOf(kind),
    icon: <KindIcon kind={kind} />,
    run: () => add(editor, kind),
  });
  return (
    <>
      <Menu
        label={t('Add')}
        icon={<Plus />}
        items={[
          ...sections.flatMap((kinds) => [...kinds.map(itemFor), 'line' as const]),
          { label: t('Model from a file…'), icon: <FolderOpen />, run: () => picker.current?.click() },
          { label: t('Model from an address…'), icon: <Link />, run: () => setAsking(true) },
        ]}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // So that the same file can be picked again.
          currentTarget.value = '';
          if (files.length > 0) addModelFiles(editor, files);
        }}
      />
      {asking && <AddressDialog editor={editor} onClose={() => setAsking(false)} />}
    </>
  );
}
