// Builds the page for `bouton serve`, or with `--mode site` the static site. BOUTON_ENGINE then names
// the folder in which Emscripten has made the engine.

import { po } from "gettext-parser";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type Plugin, type UserConfig, defineConfig } from "vite";

/** A catalogue as a module: the page's own messages, by their English. */
const catalogue: Plugin = {
  name: "catalogue",
  transform(text, file) {
    if (!file.endsWith(".po")) return;
    const own = Object.values(po.parse(text).translations["web"] ?? {});
    const entries = own.map(({ msgid, msgstr }) => [msgid, msgstr[0]]);
    return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
  },
};

// The program embeds exactly these three files.
const served: UserConfig = {
  plugins: [catalogue],
  resolve: { alias: { "#backend": resolve("src/served.ts") } },
  build: {
    chunkSizeWarningLimit: 1000,
    modulePreload: false,
    rollupOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
};

const POLICY =
  "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; worker-src 'self' blob:; " +
  "style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

function site(engine: string): UserConfig {
  const z3 = "node_modules/z3-solver";
  const parts = resolve(engine, "parts");
  const files: Plugin = {
    name: "site",
    buildStart() {
      mkdirSync(parts, { recursive: true });
      for (const [name, stem] of Object.entries({
        engine: `${engine}/engine`,
        z3: `${z3}/build/z3-built`,
      })) {
        copyFileSync(`${stem}.js`, `${parts}/${name}.js`);
        writeFileSync(`${parts}/${name}.bin`, gzipSync(readFileSync(`${stem}.wasm`)));
      }
    },
    transformIndexHtml: (html) => ({
      html: html.replace(
        /<noscript>.*<\/noscript>/s,
        "<noscript>This page needs JavaScript. 此页面需要 JavaScript。</noscript>",
      ),
      tags: [
        {
          tag: "meta",
          attrs: { "http-equiv": "Content-Security-Policy", content: POLICY },
          injectTo: "head",
        },
      ],
    }),
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const names = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
        const some = (isZ3: boolean): string =>
          JSON.stringify(names.filter((name) => name.startsWith("assets/z3") === isZ3));
        const source = readFileSync("src/site/offline.js", "utf8")
          .replace('["FIRST"]', some(false))
          .replace('["LATER"]', some(true));
        this.emitFile({ type: "asset", fileName: "offline.js", source });
        this.emitFile({
          type: "asset",
          fileName: "LICENSE-z3.txt",
          source: readFileSync(`${z3}/LICENSE.txt`),
        });
      },
    },
  };
  return {
    base: "./",
    plugins: [catalogue, files],
    resolve: { alias: { "#backend": resolve("src/site/backend.ts"), "#parts": parts } },
    build: { chunkSizeWarningLimit: 1000, modulePreload: false, assetsInlineLimit: 0 },
  };
}

export default defineConfig(({ mode }) =>
  mode === "site" ? site(process.env.BOUTON_ENGINE ?? "../build/wasm") : served,
);
