import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Generous on purpose: a time-out here means a hang. Speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
