// The real PGlite, but loaded once for each worker, so that its WebAssembly is compiled only once.
module.exports = globalThis.requireOutsideSandbox('@electric-sql/pglite');
