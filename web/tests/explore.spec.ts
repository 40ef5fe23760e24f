import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { press, saved, test, write } from "./served";

const BASH = "MOST = 3\ndef moves(n):\n    return range(max(0, n - MOST), n)\n";

test.beforeEach(({ visit }) => visit("view=explore"));

test("type the Bash game, get its formula, and keep it through a reload", async ({ page }) => {
  await page.getByRole("textbox", { name: "Rules" }).press("ControlOrMeta+a");
  await page.keyboard.type("MOST = 3\ndef moves(n):\nreturn range(max(0, n - MOST), n)");
  await page.getByLabel("MOST").fill("1..6");
  await page.getByRole("button", { name: "Guess the formula" }).click();
  await expect(page.locator("output")).toHaveText("n % (MOST + 1) != 0");
  await press(page, "Guess the Grundy value instead");
  await expect(page.locator("output")).toHaveText("n % (MOST + 1)");
  await page.getByLabel("Check your own").fill("n % MOST");
  await expect(page.getByText("Refuted at n = 1, MOST = 1")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Rules" })).toContainText("n - MOST");
  await expect(page.getByLabel("MOST", { exact: true })).toHaveValue("1..6");
  await expect(page.getByText("Refuted at n = 1, MOST = 1")).toBeVisible();
  await expect(page.locator("output")).toHaveText("n % (MOST + 1)");
});

test("prove a guess for all heaps, save it, and refute another formula", async ({ page }) => {
  await press(page, "Guess the formula");
  await press(page, "Prove the guess");
  const proof = page.locator(".proof");
  await expect(proof.locator(".verdict")).toHaveText("Proved.");
  await expect(proof.locator("code", { hasText: "n % (M + 1)" }).first()).toBeVisible();
  expect(await saved(page, page.getByRole("button", { name: "Save LaTeX" }))).toContain(
    "\\begin{document}",
  );
  await page.getByLabel("Check your own").fill("n % (M + 1) + (n == 35)");
  await press(page, "Prove yours");
  await expect(proof).toContainText("Refuted at n = 35");
  await page.getByLabel("Drop the upper ends").uncheck();
  await expect(proof.locator(".verdict")).toHaveText("Proved.");
});

test("a link holds the proof and the program", async ({ page, context }) => {
  await press(page, "Guess the formula");
  await page.getByLabel("Drop the upper ends").uncheck();
  await press(page, "Prove the guess");
  await expect(page.locator(".verdict")).toHaveText("Proved.");
  await page.getByLabel("Language", { exact: true }).last().selectOption("python");
  await press(page, "Write it from the guess");
  await expect(page.locator("pre.listing")).toContainText("def ");
  await expect(page).toHaveURL(/program=/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".proof")).toHaveText((await page.locator(".proof").textContent())!);
  await expect(other.locator("pre.listing")).toContainText("def ");
  await write(other, BASH);
  await expect(other).not.toHaveURL(/proof=|program=/);
});

test("a syntax error shows at its line", async ({ page }) => {
  await write(page, "def moves(n):\n    if n > 0:\n        yield n $ 2\n");
  await expect(page.locator(".error")).toContainText("rules:3:17:");
  await expect(
    page.locator(".cm-line").nth(2).locator(".cm-lintRange-error").first(),
  ).toContainText("$");
  await write(page, BASH);
  await expect(page.locator(".error, .cm-lintRange-error")).toHaveCount(0);
});

test("cancel an endless rule, and carry on @server", async ({ page, server }) => {
  let endless = "def moves(n):\n    while True:\n        pass\n    yield 0\n";
  for (const stop of [
    () => page.getByRole("button", { name: "Cancel" }).click(),
    () => write(page, BASH),
  ]) {
    const sent = page.waitForRequest(
      (one) => /table/.test(one.url()) && /while/.test(one.postData()!),
    );
    await write(page, (endless += "#")); // the same text again would be no edit
    const data = { channel: (await sent).postDataJSON().channel };
    const isRunning = async () => (await server.ask("progress", data)).running;
    await expect(page.getByRole("progressbar")).toBeVisible();
    expect(await isRunning()).toBe(true);
    await stop();
    await expect.poll(isRunning).toBe(false);
  }
  await page.getByLabel("Display").selectOption("table");
  await page.getByRole("button", { name: "n = 6: 2" }).click();
  await expect(page.locator(".options li").first()).toHaveText(/move to 4.*wins/);
  await page.getByRole("button", { name: "Play from here" }).click();
  await press(page, "Heap 1: leave 4");
  await expect(page.locator(".history li")).toHaveCount(2);
});

test("a heat map gives the moves of a cell, and saves as CSV and SVG", async ({ page }) => {
  await page.getByLabel("Example").selectOption("wythoff");
  await expect(page.getByLabel("b", { exact: true })).toHaveValue("0..99");
  await expect(page.getByRole("button", { name: "Guess the formula" })).toBeEnabled();
  for (const key of ["ArrowUp", "ArrowRight", "Enter"]) await page.locator("canvas").press(key);
  await expect(page.getByText("Moves at a = 1, b = 1")).toBeVisible();
  await expect(page.locator(".options li").first()).toHaveText(/move to \(0, 0\).*wins/);
  const starts = { CSV: /^a,b,grundy\n0,0,0\n/, SVG: /<svg/, rules: /def moves\(a, b\)/ };
  for (const [name, start] of Object.entries(starts)) {
    expect(await saved(page, page.getByRole("button", { name: `Save ${name}` }))).toMatch(start);
  }
});

test("find a misere quotient, of some heaps and of all", async ({ page }) => {
  await page.getByLabel("Example").selectOption("kayles");
  await page.getByLabel("Heaps up to").fill("5");
  await press(page, "Find the quotient");
  const quotient = page.locator(".quotient");
  await expect(quotient).toContainText("the heaps up to 5 has order 12");
  await write(page, BASH);
  await page.getByLabel("Heaps up to").fill("");
  await expect(quotient.locator(".verdict")).toHaveCount(0);
  await press(page, "Find the quotient");
  await expect(quotient).toContainText("all heaps has order 6");
  await expect(quotient).toContainText("with period 4");
});

test("every example has a picture", async ({ page }) => {
  for (const file of readdirSync("../examples/rules").filter((name) => name.endsWith(".py"))) {
    await page.getByLabel("Example").selectOption(file.replace(".py", ""));
    await expect(page.locator("figure, .error")).toBeVisible();
    expect(await page.locator(".error").allTextContents()).toEqual([]);
  }
});

test("text is never markup", async ({ page }) => {
  const text = "<img src=x onerror=alert(1)>";
  await write(page, `def moves(s):\n    if s == 'a':\n        yield '${text}'\n`);
  await page.getByLabel("s", { exact: true }).fill(`each('a', '${text}')`);
  await page.getByRole("button", { name: "s = 'a': 1" }).click();
  await expect(page.locator(".options")).toContainText(text);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a guess becomes a program, and what the rules print is shown", async ({ page }) => {
  await write(page, `print("loaded")\n${BASH}`);
  await page.getByLabel("MOST").fill("1..6");
  await page.getByLabel("n", { exact: true }).fill("0..3*MOST");
  await expect(page.locator(".listing")).toContainText("loaded");
  await press(page, "Guess the formula");
  await page.getByLabel("Language").selectOption("python");
  await press(page, "Write it from the guess");
  const program = await saved(page, page.getByRole("button", { name: "Save program" }));
  const answers = execFileSync("python3", ["-c", program], { input: "2\n12 3\n13 3\n" });
  expect(String(answers)).toBe("No\nYes\n");
});

test("Automatic guesses who wins, and reads a formula by its kind", async ({ page }) => {
  await page.getByLabel("Example").selectOption("wythoff");
  await expect(page.getByLabel("a", { exact: true })).toHaveValue("0..99");
  await press(page, "Guess the formula");
  await expect(page.getByText("The player to move wins exactly when")).toBeVisible();
  await page.getByLabel("Example").selectOption("bash");
  await expect(page.getByLabel("M", { exact: true })).toBeVisible();
  for (const formula of ["(n % (M + 1) > 0)", "not n % (M + 1) == 0", "n % (M + 1)"]) {
    await page.getByLabel("Check your own").fill(formula);
    await expect(page.getByText("It holds on all")).toBeVisible();
  }
  await page.getByLabel("Check your own").fill("n %% 2");
  await expect(page.locator(".error")).toContainText("the formula:1:4");
});

test("a slip in a box is not blamed on the rules", async ({ page }) => {
  for (const [name, slip, mend] of [
    ["M", "1,2,3", "each(1, 2, 3)"],
    ["n", "0-30", "0..30"],
  ] as const) {
    await page.getByLabel(name, { exact: true }).fill(slip);
    await expect(page.locator(".error")).toContainText(`Write ${mend}`);
    await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
    await press(page, `Use ${mend}`);
    await expect(page.getByLabel(name, { exact: true })).toHaveValue(mend);
    await expect(page.locator(".figure:not([inert]) canvas")).toBeVisible();
  }
});

test("Save gives what is shown, and works after Cancel @server", async ({ page }) => {
  await page.getByLabel("Display").selectOption("scatter");
  expect(await saved(page, page.getByRole("button", { name: "Save SVG" }))).toMatch(
    /rotate.*>grundy</,
  );
  await page.route(
    "**/api/table",
    (route) => /columns/.test(route.request().postData()!) || route.continue(),
  );
  await press(page, "Run again");
  await press(page, "Cancel");
  expect(await saved(page, page.getByRole("button", { name: "Save CSV" }))).toMatch(/^M,n,grundy/);
});

test("a large table goes on, and a heat map of outcomes has its key", async ({ page }) => {
  await page.getByLabel("Example").selectOption("wythoff");
  await expect(page.getByLabel("a", { exact: true })).toHaveValue("0..99");
  await page.getByLabel("Display").selectOption("table");
  await press(page, "Show more");
  await page.locator(".grid").evaluate((grid) => (grid.scrollIntoView(), grid.scrollTo(1e5, 1e5)));
  await expect(page.locator(".grid tr").first().getByText("99")).toBeInViewport();
  await expect(page.locator(".grid tr").last().locator("th")).toBeInViewport();
  await expect(page.getByText("The first 4000 of 10,000")).toBeVisible();
  await page.getByLabel("Display").selectOption("heat");
  await page.getByLabel("Example").selectOption("cop_and_robber");
  await expect(page.locator("figcaption")).toContainText("the mover wins");
  await expect(page.getByText("Each value is for Left")).toBeVisible();
  await page.getByLabel("Example").selectOption("node_kayles");
  await expect(page.getByLabel("N", { exact: true })).toBeVisible();
  await expect(page.getByLabel("EDGES")).toHaveCount(0);
});

test("a game on a string starts from strings, and a runaway says so", async ({ page }) => {
  await write(page, "def moves(s):\n    if s[:2] == '++':\n        yield '--' + s[2:]\n");
  await expect(page.getByRole("button", { name: "s = '++-': 1" })).toBeVisible();
  await write(page, "def moves(n):\n    yield n - 1\n");
  await expect(page.locator(".working")).toContainText("Play may never end");
});

test("a program from a refuted formula says so", async ({ page }) => {
  await page.getByLabel("Check your own").fill("n % 7 != 0");
  await expect(page.getByText("Refuted at")).toBeVisible();
  await press(page, "Write it from yours");
  await expect(page.getByText("the program gives wrong answers")).toBeInViewport();
});
