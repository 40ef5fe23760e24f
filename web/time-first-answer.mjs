// Times the static site in Chromium, from opening a link in a fresh profile until the answer is drawn.
/* global console, document, performance, process, URL */

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";

const site = new URL("../build/site/", import.meta.url);
if (!existsSync(site)) {
  console.log("The site is not built, so it is not timed.");
  process.exit();
}
const TYPES = { js: "text/javascript", css: "text/css", html: "text/html" };
const sent = new Map();
// Like most hosts, it compresses text.
const host = createServer((request, response) => {
  const name = request.url.slice(1) || "index.html";
  const type = TYPES[name.split(".").at(-1)];
  const bytes = readFileSync(new URL(name, site));
  if (!sent.has(name)) sent.set(name, type ? gzipSync(bytes) : bytes);
  response.writeHead(200, type ? { "Content-Type": type, "Content-Encoding": "gzip" } : {});
  response.end(sent.get(name));
});
await once(host.listen(0, "127.0.0.1"), "listening");
const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });

async function open(megabits, latency) {
  const page = await browser.newPage();
  const tools = await page.context().newCDPSession(page);
  const speed = { downloadThroughput: megabits * 125_000, uploadThroughput: -1, latency };
  await tools.send("Network.emulateNetworkConditions", { offline: false, ...speed });
  await page.goto(`http://127.0.0.1:${host.address().port}/#view=explore&example=bash`);
  const drawn = await page.waitForFunction(
    () => document.querySelector("canvas") && performance.now(),
  );
  const milliseconds = Math.round(await drawn.jsonValue());
  await page.close();
  return milliseconds;
}

for (const [megabits, latency] of [
  [10_000, 0],
  [50, 20],
  [20, 40],
]) {
  const times = [];
  for (let round = 0; round < 5; round++) times.push(await open(megabits, latency));
  console.log(`${megabits} Mbit/s, ${latency} ms away: ${times.sort((a, b) => a - b)} ms`);
}
console.log(`Bytes: ${[...sent.values()].reduce((sum, bytes) => sum + bytes.length, 0)}`);
await browser.close();
host.close();
