// Tests of a page that the program under test serves: $BOUTON, or build/bouton.

import { test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

export const test = base.extend<object, { origin: string }>({
  origin: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const cache = mkdtempSync(`${tmpdir()}/bouton-cache-`);
      const program = process.env.BOUTON ?? "../build/bouton";
      const server = spawn(program, ["serve", "--port", "0", "--no-open"], {
        env: { ...process.env, XDG_CACHE_HOME: cache },
      });
      const [line] = await once(server.stdout, "data");
      await use(/http\S+/.exec(String(line))![0]);
      server.kill("SIGINT");
      await once(server, "exit");
      rmSync(cache, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ origin }, use) => use(origin),
  // Whatever a test does, the page throws nothing and asks nothing of any other host.
  page: async ({ page, origin }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (![origin, "data:", "blob:"].some((own) => request.url().startsWith(own))) {
        faults.push(request.url());
      }
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});
