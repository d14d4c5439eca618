// JavaScript that is not ours to write, or that is a download of its own. The build says which files these names are.
declare module '#part/formats' {
  export const readModel: typeof import('../loaders/model-readers.js').readModel;
  export const formatsGlue: import('./exchange.js').StartModule;
  export const gltfGlue: import('./exchange.js').StartModule;
}

declare module '#part/draco' {
  export const decodeMeshes: typeof import('../loaders/draco.js').decodeMeshes;
}

declare module '#part/import' {
  export const toGlb: typeof import('../import/index.js').toGlb;
}

declare module '#glue/assimp' {
  interface Assimp {
    ConvertFile(
      name: string,
      format: 'glb2',
      bytes: Uint8Array,
      exists: (path: string) => boolean,
      read: (path: string) => Uint8Array | undefined,
    ): { IsSuccess(): boolean; GetFile(index: number): { GetContent(): Uint8Array } };
  }
  const start: import('./wasm.js').Glue<Assimp>;
  export default start;
}

declare module '#glue/draco' {
  export interface DracoMesh {
    num_faces(): number;
    num_points(): number;
  }
  export interface Draco extends Record<`DT_${string}`, number> {
    Mesh: new () => DracoMesh;
    Decoder: new () => {
      DecodeArrayToMesh(bytes: Int8Array, length: number, mesh: DracoMesh): { ok(): boolean; error_msg(): string };
      GetAttributeByUniqueId(mesh: DracoMesh, id: number): object;
      GetAttributeDataArrayForAllPoints(
        mesh: DracoMesh,
        values: object,
        type: number,
        length: number,
        address: number,
      ): boolean;
      GetTrianglesUInt32Array(mesh: DracoMesh, length: number, address: number): boolean;
    };
    HEAPU8: Uint8Array;
    _malloc(length: number): number;
    _free(address: number): void;
    getPointer(object: object): number;
    destroy(object: object): void;
  }
  const start: import('./wasm.js').Glue<Draco>;
  export default start;
}

declare module '#part/systems' {
  export const readComponents: typeof import('../systems/index.js').readComponents;
}

// The game systems, and their own modules.
declare module '#part/*' {
  export function init(): Promise<void>;
}

declare module '#glue/*' {
  const start: import('./exchange.js').StartModule;
  export default start;
}

declare module '*.glsl' {
  const source: string;
  export default source;
}
