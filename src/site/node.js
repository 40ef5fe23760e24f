// For the command line under Node.js, which the tests run. It gets the environment of its process,
// and Z3 if BOUTON_Z3 names the script of that. As on a plain web host, Z3 can start no thread.
Module["preRun"] = () => {
  Object.assign(ENV, process.env);
  if (!process.env.BOUTON_Z3) return;
  addRunDependency("z3");
  delete globalThis.SharedArrayBuffer;
  require(process.env.BOUTON_Z3)().then((z3) => {
    Module["z3"] = () => z3;
    removeRunDependency("z3");
  });
};

// Emscripten takes every standard stream for a terminal.
Module["onRuntimeInitialized"] = () => {
  for (const stream of [0, 1, 2]) FS.streams[stream].tty = require("node:tty").isatty(stream);
};
