import { expect } from "@playwright/test";
import { test } from "./served";

test("the token leaves the address, and reloads, links and new tabs work @server", async ({
  page,
  context,
  server,
  visit,
}) => {
  await visit("position=1+2");
  await expect(page.getByText("Nim: 1 2")).toBeVisible();
  expect(page.url()).not.toContain("token");
  expect(await context.cookies()).toEqual([]);
  await page.reload();
  await expect(page.getByText("Nim: 1 2")).toBeVisible();
  for (const link of [page.url(), `${server.address.origin}/?token=old#position=1+2`]) {
    const other = await context.newPage();
    await other.goto(link);
    await expect(other.getByText("Nim: 1 2")).toBeVisible();
  }
});

test("without the token a tab says so, and carries on once another has it @server", async ({
  page,
  context,
  server,
}) => {
  await page.goto(`${server.address.origin}/#position=1+2`);
  await expect(page.getByText("Open the address that bouton serve printed")).toBeVisible();
  await (await context.newPage()).goto(server.address.href);
  await expect(page.getByText("Nim: 1 2")).toBeVisible();
});
