// Bound functions take and return doubles alone, so embind's JavaScript for other types need not be downloaded.
// Its code for doubles uses this constant without saying so.
const stillNeeded = ['$GenericWireTypeSize'].filter((name) => name in LibraryManager.library);
for (const type of ['bigint', 'bool', 'emval', 'integer', 'memory_view', 'std_string', 'std_wstring']) {
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: stillNeeded });
}
