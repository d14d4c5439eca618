import type { JSX } from 'preact';
import type { Mat4 } from '../../../lib/math/types.js';
import { t } from '../../language.js';
import { formatNumber } from './format.js';

const four = [0, 1, 2, 3];

interface MatrixProps {
  name: string;
  meaning: string;
  /** The operator before it. */
  sign?: string;
  matrix: Mat4;
  /** In the matrix's own order. */
  changed?: readonly boolean[];
}

/** As a textbook prints it, with the translation in the last column. */
export function TextbookMatrix({ name, meaning, sign, matrix, changed }: MatrixProps): JSX.Element {
  return (
    <div class="factor">
      {sign !== undefined && <span class="sign">{sign}</span>}
      <span class="meaning">
        <b>{name}</b>
        {meaning}
      </span>
      <table class="textbook-matrix" aria-label={t('{name} transform', { name })}>
        <tbody>
          {four.map((row) => (
            <tr key={row}>
              {four.map((column) => {
                const at = column * 4 + row;
                const text = formatNumber(matrix[at]);
                return <td key={column}>{changed?.[at] ? <mark title={t('Just changed')}>{text}</mark> : text}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
