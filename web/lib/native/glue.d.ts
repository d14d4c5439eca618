// Types for Emscripten's glue scripts and for shaders. The build resolves these names to files.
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

declare module '#glue/*' {
  const start: import('./exchange.js').StartModule;
  export default start;
}

declare module '*.glsl' {
  const source: string;
  export default source;
}
