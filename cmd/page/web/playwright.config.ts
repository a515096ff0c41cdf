import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "test",
  testMatch: /\.(test|bench)\.ts$/,
  outputDir: "node_modules/.cache/test-results",
  reporter: "list",
  workers: 1,
  // The tests wait for states. These limits only end a test that has failed, so they allow for a very busy machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1440, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-background-networking", "--disable-component-update"],
    },
  },
});
