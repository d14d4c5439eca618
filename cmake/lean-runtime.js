// Stands in for the parts of Emscripten's JavaScript that the engine has no use for, and that a page would download.

// Bound functions take and return doubles alone, so nothing needs converting, and no type needs describing.
for (const type of 'bigint bool emval float integer memory_view std_string std_wstring void'.split(' ')) {
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: [] });
}
addToLibrary({
  _embind_register_function__deps: ['$UTF8ToString', '$wasmTable'],
  // The invoker finds the function when it is called, by which time the part that holds it has come.
  _embind_register_function: (name, _count, _types, _signature, invoker, bound) => {
    // biome-ignore lint/complexity/useLiteralKeys: the quotes keep the name from being shortened
    Module[UTF8ToString(name)] = wasmTable['get'](invoker).bind(null, bound);
  },
});

// libc links these for signals, which nothing raises.
for (const name of ['_setitimer_js', '_emscripten_runtime_keepalive_clear', 'proc_exit']) {
  addToLibrary({ [name]: () => 0, [`${name}__deps`]: [] });
}

// Emscripten numbers all GL objects from one counter, and pads the table of each kind up to it, for good.
const { $GL } = LibraryManager.library;
// It also refuses a program whose number is not below the counter.
if ($GL) Object.assign($GL, { counter: 2 ** 31, getNewId: (table) => table.length || 1 });
