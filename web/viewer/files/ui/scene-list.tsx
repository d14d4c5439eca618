import type { JSX } from 'preact';
import type { SceneEntry } from '../../../shared/project-listing.js';
import { t } from '../../language.js';
import { lessonScenes, sampleScenes } from '../../model/samples.js';
import type { Viewer } from '../../model/viewer.js';
import { fileNameOf, shortAddress } from '../urls.js';

const translated = ({ name, url }: SceneEntry): SceneEntry => ({ name: t(name), url });

export function SceneList({ viewer }: { viewer: Viewer }): JSX.Element {
  const address = viewer.address.value;
  const groups = Object.entries({
    [t('Your files')]: viewer.project.value?.scenes ?? [],
    [t('Samples')]: sampleScenes.map(translated),
    [t('Lessons')]: lessonScenes.map(translated),
  });
  const isListed = groups.some(([, scenes]) => scenes.some(({ url }) => shortAddress(url) === address));
  return (
    <select
      aria-label={t('Scene')}
      value={address}
      onChange={({ currentTarget }) => {
        viewer.choose(currentTarget.value);
        currentTarget.blur();
      }}
    >
      {address && !isListed && <option value={address}>{fileNameOf(address) || address}</option>}
      {groups.map(
        ([label, scenes]) =>
          scenes.length > 0 && (
            <optgroup key={label} label={label}>
              {scenes.map(({ name, url }) => (
                <option key={url} value={shortAddress(url)}>
                  {name}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}
