// What the engine asks of JavaScript, as a library for Emscripten. Whoever starts the engine may give
// it `z3()`, which returns Z3's own module if that has been loaded.

addToLibrary({
  // Where the browser has promising(), a call through that gets a stack of its own. Nothing here
  // waits, so the call is over when the promise comes back. Elsewhere the one stack has to do.
  bouton_switch_stack__sig: "vppp",
  bouton_switch_stack__deps: ["$stackSave", "$stackRestore", "$wasmTable"],
  bouton_switch_stack: (top, call, work) => {
    const outer = stackSave();
    if (top) stackRestore(top);
    const run = wasmTable.get(call);
    if (WebAssembly.promising) WebAssembly.promising(run)(BigInt(work)).catch(() => {});
    else run(BigInt(work));
    stackRestore(outer);
  },

  bouton_overflow: () => {
    throw new RangeError("Maximum call stack size exceeded");
  },

  bouton_run_z3__sig: "ppd",
  bouton_run_z3__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  bouton_run_z3: (script, work) => {
    const z3 = Module["z3"]?.();
    if (!z3) return 0;
    const onHeap = (text) => {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const address = z3._malloc(bytes.length);
      z3.HEAPU8.set(bytes, address);
      return address;
    };
    z3.ccall("Z3_global_param_set", null, ["string", "string"], ["rlimit", String(work)]);
    const settings = z3._Z3_mk_config();
    const context = z3._Z3_mk_context(settings);
    z3._Z3_del_config(settings);
    z3._set_noop_error_handler(context);
    const text = onHeap(UTF8ToString(script));
    const said = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, text));
    z3._free(text);
    z3._Z3_del_context(context);
    return stringToNewUTF8(said);
  },

  bouton_load_module__sig: "ippppp",
  bouton_load_module__deps: ["$addFunction", "$UTF8ToString", "$wasmTable"],
  bouton_load_module: (bytes, size, names, count, entries) => {
    let own;
    try {
      const module = new WebAssembly.Module(HEAPU8.slice(bytes, bytes + size));
      own = new WebAssembly.Instance(module, { e: { m: wasmMemory, t: wasmTable } }).exports;
    } catch {
      return 0;
    }
    const words = new DataView(wasmMemory.buffer);
    for (let i = 0; i < count; i++) {
      const entry = own[UTF8ToString(words.getUint32(names + 8 * i, true))];
      if (entry) words.setUint32(entries + 8 * i, addFunction(entry), true);
    }
    return 1;
  },

  bouton_drop_function__sig: "vp",
  bouton_drop_function__deps: ["$removeFunction"],
  bouton_drop_function: (entry) => entry && removeFunction(entry),
});
