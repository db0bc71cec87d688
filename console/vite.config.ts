import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  // Nothing is inlined, since the content security policy allows only files from the server itself.
  build: { outDir: "../dist/console", emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
});
