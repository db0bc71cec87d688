// Replaces the command line's entry point with a bundle. Loading its 700 modules one by one took most of a command's time.
import { dirname, join, relative } from "node:path";
import { build } from "vite";
import { root } from "./checkout.mjs";

const dist = join(root, "dist");
const outDir = join(dist, "surfaces/cli");

/** Each module goes on finding assets and worker scripts from where it was compiled to. */
const keepModuleUrls = {
  name: "keep-module-urls",
  transform(code, id) {
    if (relative(dist, dirname(id)).startsWith("..")) return null;
    const path = JSON.stringify(`./${relative(outDir, id).replaceAll("\\", "/")}`);
    return code.replaceAll("import.meta.url", `new URL(${path}, import.meta.url).href`);
  },
};

await build({
  configFile: false,
  logLevel: "warn",
  root,
  plugins: [keepModuleUrls],
  ssr: { noExternal: ["kysely", "zod"] },
  build: {
    ssr: join(outDir, "main.js"),
    outDir,
    emptyOutDir: false,
    target: "node20",
    license: { fileName: "bundled-licences.md" },
    rolldownOptions: { output: { entryFileNames: "main.js", chunkFileNames: "bundle-[name].js" } },
  },
});
