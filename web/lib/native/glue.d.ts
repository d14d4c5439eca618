// Emscripten's JavaScript for each wasm module. The build points these names at the generated files.
declare module '#glue/engine' {
  const start: import('./exchange.js').StartModule;
  export default start;
}

declare module '#glue/formats' {
  const start: import('./exchange.js').StartModule;
  export default start;
}
