import type { ClothAttributes } from '../schema.generated.js';

/** A cloth's grid of vertices, row by row from the top left. */
export class ClothGrid {
  readonly columns: number;
  readonly rows: number;
  readonly count: number;
  /** The flat grid, in the node's local space. */
  readonly restPositions: Float32Array;
  readonly uvs: number[] = [];
  readonly indices: number[] = [];
  readonly pins: number[] = [];

  constructor({ size: [width, height], segments: [across, down], pin }: ClothAttributes) {
    const columns = across + 1;
    this.columns = columns;
    this.rows = down + 1;
    this.count = columns * this.rows;
    this.restPositions = new Float32Array(this.count * 3);
    for (let i = 0; i < this.count; i++) {
      const [column, row] = [i % columns, Math.floor(i / columns)];
      const [u, v] = [column / across, 1 - row / down];
      this.restPositions.set([(u - 0.5) * width, (v - 0.5) * height], i * 3);
      this.uvs.push(u, v);
      const isOn: Record<string, boolean> = {
        top: row === 0,
        bottom: row === down,
        left: column === 0,
        right: column === across,
      };
      if (pin.some((name) => name.split('-').every((side) => isOn[side]))) this.pins.push(i);
      if (column === across || row === down) continue;
      const [right, below, beyond] = [i + 1, i + columns, i + columns + 1];
      // Diagonals alternate, so that it folds alike both ways.
      if ((column + row) % 2 === 0) this.indices.push(i, below, beyond, i, beyond, right);
      else this.indices.push(i, below, right, right, below, beyond);
    }
  }

  /** Vertex normals, by central differences. */
  computeNormals(points: Float32Array, normals: Float32Array): void {
    const { columns, rows } = this;
    for (let i = 0; i < this.count; i++) {
      const [column, row] = [i % columns, Math.floor(i / columns)];
      const [left, right] = [(column > 0 ? i - 1 : i) * 3, (column < columns - 1 ? i + 1 : i) * 3];
      const [above, below] = [(row > 0 ? i - columns : i) * 3, (row < rows - 1 ? i + columns : i) * 3];
      const ax = points[right] - points[left];
      const ay = points[right + 1] - points[left + 1];
      const az = points[right + 2] - points[left + 2];
      const bx = points[above] - points[below];
      const by = points[above + 1] - points[below + 1];
      const bz = points[above + 2] - points[below + 2];
      const [x, y, z] = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
      const length = Math.sqrt(x * x + y * y + z * z);
      normals[i * 3] = length > 0 ? x / length : 0;
      normals[i * 3 + 1] = length > 0 ? y / length : 0;
      normals[i * 3 + 2] = length > 0 ? z / length : 1;
    }
  }
}
