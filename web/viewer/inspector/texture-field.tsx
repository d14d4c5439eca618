import { Texture } from 'fwgl';
import { FolderOpen, SlidersHorizontal, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { addAssets } from '../files/storage/assets.js';
import { t, titleOf } from '../language.js';
import type { LiveScene } from '../model/live-scene.js';
import { useRevision } from '../model/revision.js';
import { sampleTextures } from '../model/samples.js';
import { Switch, Tool } from '../ui/controls.js';
import { Choice, Row } from './fields.js';
import { type Owner, propertiesOf } from './properties.js';
import { PropertyFields } from './property-field.js';

interface TextureProps {
  live: LiveScene;
  owner: object;
  /** Of the property that holds the texture. */
  name: string;
}

function nameOf({ source }: Texture): string {
  return (!source.startsWith('data:') && source.replace(/.*[/\\]/, '')) || t('An image of its own');
}

/** A texture of another image, with the old one's wrapping, filtering and transform. */
function replacementFor(old: Texture | undefined, address: string): Texture {
  const texture = new Texture(address);
  // Only a render target has a resolution.
  const settings = old ? propertiesOf('texture', old).filter(({ name }) => name !== 'resolution') : [];
  for (const { name } of settings) Object.assign(texture, { [name]: (old as unknown as Owner)[name] });
  return texture;
}

export function TextureField({ live, owner, name }: TextureProps): JSX.Element {
  useRevision(live);
  const [showsSettings, setShowsSettings] = useState(false);
  const held = (owner as Owner)[name];
  const texture = held instanceof Texture ? held : undefined;
  const title = titleOf(name);
  const choices = [
    { name: t('None'), value: '' },
    ...(held ? [{ name: texture ? nameOf(texture) : t('Six images'), value: 'present' }] : []),
    ...(name === 'environment' ? [{ name: t('Studio'), value: 'studio' }] : []),
    ...sampleTextures.map((sample) => ({ name: t(sample.name), value: new URL(sample.url, document.baseURI).href })),
  ];
  const use = (address: string) => {
    if (address === 'present') return;
    live.edit(() => Object.assign(owner, { [name]: address ? replacementFor(texture, address) : null }));
  };
  const useFile = async (file: File) => {
    try {
      use((await addAssets([file]))[0]);
    } catch (error) {
      live.editError.value = (error as Error).message;
    }
  };
  return (
    <>
      <Row title={title}>
        <div class="triple picker">
          <Choice label={title} value={held ? 'present' : ''} choices={choices} set={use} />
          <label class="button tool" title={t('From a file')}>
            <FolderOpen />
            <input
              type="file"
              accept="image/*,.tga,.hdr,.exr,.ktx2"
              aria-label={t('{title} file', { title })}
              onChange={({ currentTarget }) => {
                if (currentTarget.files?.length) useFile(currentTarget.files[0]);
                // So that the same file can be picked again.
                currentTarget.value = '';
              }}
            />
          </label>
          {texture && (
            <Switch
              label={t('{title} settings', { title })}
              icon={<SlidersHorizontal />}
              checked={showsSettings}
              onChange={setShowsSettings}
            />
          )}
          {!!held && (
            <Tool label={t('Remove {title}', { title: title.toLowerCase() })} icon={<X />} onClick={() => use('')} />
          )}
        </div>
      </Row>
      {texture && showsSettings && (
        <div class="nested">
          <PropertyFields live={live} owner={texture} ownerName={title} properties={propertiesOf('texture', texture)} />
        </div>
      )}
    </>
  );
}
