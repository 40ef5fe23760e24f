// Nothing is done that was not asked for, and nothing that was asked for is dropped.

import { type Page, expect } from "@playwright/test";
import { press, test, turns, write } from "./served";

/** The solver's reply takes far longer than any test. */
const SLOW = "game=cram&position=7x9";

async function typeMove(page: Page, words: string): Promise<void> {
  await expect(page.getByText(/^(Your move|轮到你了)$/)).toBeVisible();
  await page.locator("form input").fill(words);
  await page.keyboard.press("Enter");
}

test("a double click makes one move", async ({ page, visit }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit("game=nim&position=9+9+9");
  const stone = page.getByRole("button", { name: "Heap 1: leave 8" });
  await stone.click();
  await expect(turns(page)).toHaveCount(2);
  // As the second click would come, where the reply is quick.
  await page.locator('.spot[aria-disabled="false"]').first().dispatchEvent("click", { detail: 2 });
  await page.locator(".options button").first().dblclick();
  await expect(turns(page)).toHaveCount(4);
  await expect(page.getByText("Your move")).toBeVisible();
  await expect(turns(page)).toHaveCount(4);
});

test("a typed number is an amount, and a listed move is that move", async ({ page, visit }) => {
  await visit("game=subtraction&position=20&p.s=1,3,4");
  await typeMove(page, "3");
  await expect(turns(page).first()).toHaveText("You take 3, leaving 17");
  for (const words of ["从第 1 堆取 2 个", "第１堆拿２个", "从第 1 堆取 2 个，剩下 1 4 5"]) {
    await visit(`game=nim&position=3+4+5&lang=zh&typed=${words.length}`);
    await expect(page.locator("form input")).toHaveValue(`${words.length}`);
    await typeMove(page, words);
    await expect(turns(page).first()).toContainText("剩下 1 4 5");
  }
  await typeMove(page, "把 1 变成 2");
  await expect(page.locator(".error")).toContainText("不是合法的走法");
  await expect(turns(page)).toHaveCount(2);
});

test("your move is drawn and kept while Bouton thinks", async ({ page, visit }) => {
  await visit(SLOW);
  await press(page, "a1, empty");
  await press(page, "b1, empty");
  for (const disturb of [
    () => page.getByRole("button", { name: "c3, empty" }).click({ force: true }),
    () => page.reload(),
  ]) {
    await expect(page.getByText("Bouton is thinking")).toBeVisible();
    await disturb();
    await expect(page.locator(".domino")).toHaveCount(2);
  }
  await expect(page.getByRole("button", { name: "Cancel" })).toBeInViewport();
  await press(page, "Cancel");
  await expect(page.getByText("Bouton has not replied")).toBeVisible();
  await press(page, "Run again");
  await expect(page.getByText("Bouton is thinking")).toBeVisible();
  await press(page, "Undo");
  await expect(page.locator(".domino")).toHaveCount(0);
});

test("Undo after a failure takes back one move @server", async ({ page, visit, server }) => {
  await visit("game=nim&position=9+9+9&moves=1");
  await expect(turns(page)).toHaveCount(2);
  await server.stop();
  await page.locator(".options button").first().click();
  await expect(page.locator(".channel .error")).toContainText("does not answer");
  await press(page, "Undo");
  await expect(page.locator(".channel .error")).toBeVisible();
  await server.start(server.address.port, true);
  await press(page, "Undo");
  await expect(page.locator(".channel .error")).toHaveCount(0);
  await expect(turns(page)).toHaveCount(2);
});

test("a formula that is typed while a table loads stays whole", async ({ page, visit }) => {
  await visit("view=explore&example=bash");
  await page.getByLabel("n", { exact: true }).fill("0..400");
  const formula = "n % (M + 1) != 0";
  await page.getByLabel("Check your own").pressSequentially(formula, { delay: 40 });
  await expect(page.getByLabel("Check your own")).toHaveValue(formula);
  await expect(page.getByText(/It holds on all.*when the mover wins/)).toBeVisible();
});

test("an error is pointed to from wherever the window is", async ({ page, visit }) => {
  await visit("view=explore&example=bash");
  await write(page, `def moves(n):\n    yield ${"n - 1 + ".repeat(8)}len('石子') $ 2\n`);
  await expect(page.locator(".error mark")).toHaveText("$");
  await page.getByRole("heading", { name: "Program" }).scrollIntoViewIfNeeded();
  await page.evaluate(() => scrollTo(0, 1e5));
  await press(page, "Show");
  await expect(page.locator(".error")).toBeInViewport();
  await expect(page.locator(".pointer")).toHaveCount(0);
});

test("what an input method is composing is not sent", async ({ page, visit, browserName }) => {
  await visit("game=nim&position=3+4");
  await expect(page.getByText("Nim: 3 4")).toBeVisible();
  const box = page.getByLabel("Position");
  await box.focus();
  await page.keyboard.press("End");
  if (browserName === "chromium") {
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", { text: "wu", selectionStart: 2, selectionEnd: 2 });
    await expect(box).toHaveValue("3 4wu");
    await expect(page.getByText("Nim: 3 4", { exact: true })).toBeVisible();
    await input.send("Input.insertText", { text: " 5" });
  } else {
    // BiDi has no input method, so these are the events that one makes.
    await box.evaluate((input: HTMLInputElement) => {
      input.dispatchEvent(new CompositionEvent("compositionstart"));
      input.value += "wu";
      input.dispatchEvent(new InputEvent("input", { isComposing: true }));
    });
    await expect(page.getByText("Nim: 3 4", { exact: true })).toBeVisible();
    await box.evaluate((input: HTMLInputElement) => {
      input.value = "3 4 5";
      input.dispatchEvent(new CompositionEvent("compositionend"));
    });
  }
  await expect(page.getByText("Nim: 3 4 5")).toBeVisible();
});
