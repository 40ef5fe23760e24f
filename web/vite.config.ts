import { defineConfig } from "vite";

// The program embeds exactly these three files.
export default defineConfig({
  build: {
    chunkSizeWarningLimit: 1000,
    modulePreload: false,
    rollupOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
});
