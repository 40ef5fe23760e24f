import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";

const found = (programs: string) =>
  execFileSync("sh", ["-c", `command -v ${programs.split(" ").join(" || command -v ")}`])
    .toString()
    .trim();
const chromium = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? found("chromium"),
    args: ["--disable-quic", "--disable-background-networking"],
  },
};
// A stock Firefox is driven through WebDriver BiDi, which Playwright's types do not list yet.
const firefox = {
  browserName: "_bidiFirefox" as "firefox",
  launchOptions: { executablePath: process.env.FIREFOX ?? found("firefox-esr firefox") },
};
const desktop = { width: 1280, height: 800 };
const phone = { width: 375, height: 700 };
/** The others say nothing that depends on the browser or on the width. */
const everywhere = /(intent|frame|site)\.spec/;

export default defineConfig({
  testDir: "tests",
  outputDir: `${tmpdir()}/bouton-page-tests-${process.getuid?.()}`,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  reporter: "line",
  grepInvert: process.env.BOUTON_SITE ? /@server/ : /@site/,
  use: { locale: "en" },
  projects: [
    { name: "chromium", use: { ...chromium, viewport: desktop } },
    { name: "chromium-phone", use: { ...chromium, viewport: phone }, testMatch: everywhere },
    { name: "firefox", use: { ...firefox, viewport: desktop }, testMatch: everywhere },
    { name: "firefox-phone", use: { ...firefox, viewport: phone }, testMatch: everywhere },
  ],
});
