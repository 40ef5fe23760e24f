// What only the static site has to do.

import { expect } from "@playwright/test";
import { gzipSync } from "node:zlib";
import { editor, press, test, write } from "./served";

const rules = (text: string, more: string) =>
  `view=explore&rules=${encodeURIComponent(text)}&${more}`;
const ENDLESS = "def moves(n):\n    while n:\n        pass\n    yield from ()\n";

test("the first load is small, and Z3 comes only for a proof @site", async ({
  page,
  visit,
  server,
}) => {
  await visit("view=explore&example=bash");
  await expect(page.locator("canvas")).toBeVisible();
  const sent = [...server.host.sent];
  expect(sent.some(([name]) => name.startsWith("assets/z3-"))).toBe(false);
  expect(sent.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0)).toBeLessThan(3_000_000);
  await press(page, "Guess the formula");
  await expect(page.getByText("Proved for")).toBeVisible();
});

test("it works once the host has gone, and keeps what was typed @site", async ({
  page,
  visit,
  server,
}) => {
  await visit("view=explore&example=bash");
  await write(page, "def moves(n):\n    yield from range(n // 2, n)\n");
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  server.host.stop();
  await page.goto("about:blank");
  await visit("view=explore");
  await expect(editor(page)).toContainText("n // 2");
  await expect(page.locator("canvas")).toBeVisible();
  await press(page, "Guess the formula");
  await expect(page.getByText("Proved for")).toBeVisible();
});

test("work shows its progress, and Cancel ends it @site", async ({ page, visit }) => {
  await visit("view=play&game=domineering&position=9x9&as=second");
  await expect(page.locator(".working")).toContainText("positions");
  await press(page, "Cancel");
  await expect(page.getByText("Cancelled.").first()).toBeVisible();
  await visit(rules(ENDLESS, "d.n=0..3"));
  await press(page, "Cancel");
  await write(page, "def moves(n):\n    yield from range(n)\n");
  await expect(page.locator("canvas")).toBeVisible();
});

test("memory has its limit @site", async ({ page, visit }) => {
  await visit(rules("def moves(n):\n    yield len([0] * 10**9) - 10**9\n", "d.n=1..2"));
  await expect(page.getByText("the memory limit is 1 GiB").first()).toBeVisible();
});

test("a deep game is solved, or refused in words @site", async ({ page, visit }) => {
  const deep = "def moves(n):\n    if n > 0 and n != 7:\n        yield (n * n - 1) // (n + 1)\n";
  await visit(rules(deep, "d.n=200000"));
  const canSwitch = await page.evaluate(() => "promising" in WebAssembly);
  const answer = page.getByRole("cell", { name: "1", exact: true });
  await expect(canSwitch ? answer : answer.or(page.getByText("goes deeper").first())).toBeVisible();
});

test("the solver speaks the page's language", async ({ page, visit }) => {
  await visit("view=play&game=nim&position=x&lang=zh");
  await expect(page.getByText("应为").first()).toBeVisible();
});
