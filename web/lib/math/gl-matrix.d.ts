// gl-matrix has types only for its index, which exports namespaces that esbuild cannot tree-shake.
declare module 'gl-matrix/esm/vec2.js' {
  import { vec2 } from 'gl-matrix';
  export = vec2;
}
declare module 'gl-matrix/esm/vec3.js' {
  import { vec3 } from 'gl-matrix';
  export = vec3;
}
declare module 'gl-matrix/esm/vec4.js' {
  import { vec4 } from 'gl-matrix';
  export = vec4;
}
declare module 'gl-matrix/esm/quat.js' {
  import { quat } from 'gl-matrix';
  export = quat;
}
declare module 'gl-matrix/esm/mat4.js' {
  import { mat4 } from 'gl-matrix';
  export = mat4;
}
