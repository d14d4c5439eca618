// Emscripten's glue scripts for the formats modules. They are bundled with the model readers, as one download.
export { default as formatsGlue } from '#glue/formats';
export { default as gltfGlue } from '#glue/gltf';
