import { GraphicObject, Texture } from 'fwgl';
import type { JSX } from 'preact';
import { kindOf, labelOf } from '../model/outline.js';
import { sampleTextures } from '../model/samples.js';
import type { Stage } from '../model/stage.js';
import { brief, ColorField, TripleField, useRevision } from './fields.js';
import { MotionFields } from './motion-fields.js';

const four = [0, 1, 2, 3];

/** Laid out as in a textbook, with the translation in the last column. */
function MatrixTable({ label, matrix }: { label: string; matrix: number[] }): JSX.Element {
  return (
    <table aria-label={label}>
      <caption>{label}</caption>
      <tbody>
        {four.map((row) => (
          <tr key={row}>
            {four.map((column) => {
              const text = brief(matrix[column * 4 + row], 4);
              return (
                <td key={column} class={Number(text) === Number(row === column) ? 'plain' : ''}>
                  {text}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function TextureField({ stage, object }: { stage: Stage; object: GraphicObject }): JSX.Element {
  useRevision(stage);
  const source = object.texture?.source ?? '';
  const choices = [{ name: 'None', url: '' }, ...sampleTextures];
  if (!choices.some(({ url }) => url === source)) choices.push({ name: source.replace(/.*[/\\]/, ''), url: source });
  const use = (image: string | File | undefined) =>
    stage.edit(() => object.setTexture(image ? new Texture(image) : null));
  return (
    <div class="row">
      <span>Texture</span>
      <select
        aria-label="Texture"
        value={source}
        onChange={({ currentTarget }) => {
          use(currentTarget.value);
          currentTarget.blur();
        }}
      >
        {choices.map(({ name, url }) => (
          <option key={url} value={url}>
            {name}
          </option>
        ))}
      </select>
      <label class="button">
        File…
        <input
          type="file"
          accept="image/*,.tga"
          aria-label="Texture file"
          onChange={({ currentTarget }) => {
            if (currentTarget.files?.length) use(currentTarget.files[0]);
            // So that the same file can be picked again.
            currentTarget.value = '';
          }}
        />
      </label>
      <button type="button" aria-label="Remove texture" disabled={!object.texture} onClick={() => use(undefined)}>
        Remove
      </button>
    </div>
  );
}

export function ObjectPanel({ stage }: { stage: Stage }): JSX.Element | null {
  useRevision(stage);
  const node = stage.selected.value;
  if (!node) return null;
  const common = { stage, owner: 'Object' };
  return (
    <section>
      <h2>
        Selected{' '}
        <small>
          {labelOf(node)}
          {labelOf(node) !== kindOf(node) && ` (${kindOf(node)})`}
        </small>
      </h2>
      <TripleField {...common} name="Position" values={node.position} set={(values) => node.setPosition(values)} />
      <TripleField
        {...common}
        name="Rotation"
        values={node.rotation}
        step={5}
        set={(values) => node.setRotation(values)}
      />
      <TripleField {...common} name="Scale" values={node.scaling} set={(values) => node.setScale(values)} />
      <MotionFields stage={stage} />
      {node instanceof GraphicObject && <ColorField {...common} name="Colour" color={node.color} />}
      {node instanceof GraphicObject && <TextureField stage={stage} object={node} />}
      <MatrixTable label="Local matrix" matrix={node.matrix} />
      <MatrixTable label="World matrix" matrix={node.worldMatrix} />
    </section>
  );
}
