import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

export default defineConfig({
  testDir: "tests",
  outputDir: `${tmpdir()}/bouton-page-tests-${process.getuid?.()}`,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  reporter: "line",
  use: { locale: "en", launchOptions: { executablePath, args: ["--disable-quic"] } },
});
