import { type Page, expect } from "@playwright/test";
import { editor, press, test, write } from "./served";

const rules = (mark: string) => `# ${mark}\ndef moves(n):\n    return range(n)\n`;
const draft = (page: Page, text: string) => page.locator(".drafts li").filter({ hasText: text });

test("Back and then a tab keeps the rules and the script", async ({ page, visit }) => {
  await visit();
  await press(page, "Explore");
  await write(page, rules("mine"));
  await page.goBack();
  await press(page, "Values");
  await page.getByLabel("Expression").fill("g := {7|1}");
  await page.goBack();
  await press(page, "Explore");
  await expect(editor(page)).toContainText("# mine");
  await press(page, "Values");
  await expect(page.getByLabel("Expression")).toHaveValue("g := {7|1}");
});

test("an example, a link and a paste leave the earlier text in Drafts", async ({
  page,
  server,
  visit,
}) => {
  await visit("view=explore");
  await write(page, rules("before the example"));
  await page.getByLabel("Check your own").fill("n % 77");
  await page.getByLabel("Example").selectOption("kayles");
  await expect(editor(page)).toContainText("pins");
  await write(page, rules("pasted over, all of it"));
  await write(page, rules("before the link"));
  await page.goto(`${new URL("./", server.page)}#view=values&value=1`);
  await page.getByLabel("Expression").fill("{9|2} + ^");
  await press(page, "^ > *");
  await page.getByLabel("Expression").press("1");
  await press(page, "Drafts");
  for (const text of ["pasted over", "before the link", "{9|2} + ^\n^ > *"]) {
    await expect(draft(page, text)).toHaveCount(1);
  }
  await draft(page, "before the example").getByRole("button", { name: "Open" }).click();
  await expect(editor(page)).toContainText("before the example");
  await expect(page.getByLabel("Check your own")).toHaveValue("n % 77");
});

test("text that is deleted key by key stays, and a mended slip makes no draft", async ({
  page,
  visit,
}) => {
  await visit("view=values&value=");
  await page.getByLabel("Expression").pressSequentially("{1|0} + {5|3");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2}");
  for (let i = 0; i < 13; i++) await page.keyboard.press("Backspace");
  await press(page, "Drafts");
  await expect(page.locator(".drafts pre")).toHaveText(["{1|0} + {5|2}"]);
});

test("two tabs, once closed, leave their texts to a server on another port @server", async ({
  page,
  context,
  server,
  visit,
}) => {
  for (const mark of ["one tab", "another tab"]) {
    const tab = await context.newPage();
    await tab.goto(`${server.address}#view=explore&example=bash`);
    await write(tab, rules(mark));
  }
  const [first, last] = context.pages().slice(1);
  await last!.keyboard.type("# last keys");
  await last!.close({ runBeforeUnload: true });
  await first!.close({ runBeforeUnload: true });
  await expect
    .poll(async () => JSON.stringify(await server.ask("drafts", {})))
    .toContain("last keys");
  const stopFirst = server.stop;
  await server.start();
  await stopFirst();
  await visit("view=explore");
  await expect(editor(page)).toContainText("# last keys");
  await press(page, "Drafts");
  await expect(draft(page, "one tab")).toHaveCount(1);
});

test("what is typed while the server is down reaches it later @server", async ({
  page,
  context,
  server,
  visit,
}) => {
  await visit("view=explore");
  await expect(page.locator("canvas")).toBeVisible();
  await server.stop();
  await write(page, rules("meanwhile"));
  await expect(page.getByRole("alert")).toContainText("only in this browser");
  await page.close();
  await server.start(server.address.port);
  const later = await context.newPage();
  await later.goto(`${server.address}#view=explore`);
  await expect(editor(later)).toContainText("meanwhile");
  await expect
    .poll(async () => JSON.stringify(await server.ask("drafts", {})))
    .toContain("meanwhile");
});

test("Play keeps a typed sum and a half-typed move", async ({ page, visit }) => {
  await visit("game=sum&position=1");
  await page.getByLabel("Position").fill("kayles(7) + nim(2)");
  await page.getByLabel("Or type a move").fill("take 1 fr");
  await page.getByLabel("Show why").check();
  await expect(page.getByRole("heading", { name: "Why" })).toBeVisible();
  await expect(page.getByLabel("Or type a move")).toHaveValue("take 1 fr");
  await page.getByLabel("Game", { exact: true }).selectOption("nim");
  await press(page, "Drafts");
  await draft(page, "kayles(7)").getByRole("button", { name: "Open" }).click();
  await expect(page.getByLabel("Position")).toHaveValue("kayles(7) + nim(2)");
});
