import type { JSX } from 'preact';
import { formatShort } from './fields.js';

const four = [0, 1, 2, 3];

/** Laid out as in a textbook, with the translation in the last column. */
export function MatrixTable({ label, matrix }: { label: string; matrix: number[] }): JSX.Element {
  return (
    <table class="numbers" aria-label={label}>
      <caption>{label}</caption>
      <tbody>
        {four.map((row) => (
          <tr key={row}>
            {four.map((column) => {
              const text = formatShort(matrix[column * 4 + row], 4);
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
