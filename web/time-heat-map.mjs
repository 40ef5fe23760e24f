// Times Wythoff's 200 x 200 heat map in Chromium, from the last keystroke until it is drawn.
/* global console, document, performance, process, requestAnimationFrame, Event, URL */

import { chromium } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const cache = mkdtempSync(`${tmpdir()}/bouton-cache-`);
const server = spawn(
  new URL("../build/bouton", import.meta.url).pathname,
  ["serve", "--port", "0", "--no-open"],
  {
    env: { ...process.env, XDG_CACHE_HOME: cache, XDG_STATE_HOME: `${cache}/state` },
  },
);
const address = /http\S+/.exec(String((await once(server.stdout, "data"))[0]))[0];
const browser = await chromium.launch({ executablePath });

async function typeAndWait(input) {
  const frame = () => new Promise(requestAnimationFrame);
  const old = document.querySelector("canvas");
  const began = performance.now();
  input.value = "0..199";
  input.dispatchEvent(new Event("input"));
  while (document.querySelector("canvas") === old) await frame();
  await frame();
  await frame();
  return Math.round(performance.now() - began);
}

const times = [];
for (let round = 0; round < 7; round++) {
  rmSync(`${cache}/bouton`, { recursive: true, force: true });
  const page = await browser.newPage();
  await page.goto(`${address}#view=explore&example=wythoff&d.a=0..199&d.b=0..1`);
  await page.locator("canvas").waitFor();
  await page.waitForTimeout(500);
  times.push(await page.getByLabel("b", { exact: true }).evaluate(typeAndWait));
  await page.close();
}
console.log(`Milliseconds, with the page's pause for more typing: ${times.sort((a, b) => a - b)}`);
await browser.close();
server.kill("SIGINT");
rmSync(cache, { recursive: true });
