// Tests of a page that the program under test serves: $BOUTON, or build/bouton. If $BOUTON_SITE names
// the folder of the static site, the page comes from there, by the plainest of hosts.

import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";

export const SITE = process.env.BOUTON_SITE;

/** It compresses nothing, lets nothing be cached, and has the site deep in a path. */
class Host {
  /** The files that it has sent. */
  readonly sent = new Map<string, Buffer>();
  private readonly http = createServer((request, response) => {
    const name = /^\/class\/7b\/([\w./-]*)/.exec(request.url ?? "")?.[1] || "index.html";
    const type = { js: "text/javascript", css: "text/css", html: "text/html" }[
      name.split(".").at(-1)!
    ];
    const bytes = readFileSync(`${SITE}/${name}`);
    this.sent.set(name, bytes);
    response.writeHead(200, { "Content-Type": type ?? "text/plain", "Cache-Control": "no-store" });
    response.end(bytes);
  });

  async start(): Promise<URL> {
    await once(this.http.listen(0, "127.0.0.1"), "listening");
    return new URL(`http://127.0.0.1:${(this.http.address() as AddressInfo).port}/class/7b/`);
  }

  stop(): void {
    this.http.close().closeAllConnections();
  }
}

/** It can be stopped and started again, with the same folders. */
class Server {
  readonly folder = mkdtempSync(`${tmpdir()}/bouton-page-`);
  /** As it was printed, with the token. */
  address = new URL("about:blank");
  /** Where the page is. */
  page = this.address;
  readonly host = new Host();
  origins: string[] = [];
  stop = async (): Promise<void> => {};

  async start(port = "0", keepsToken = false): Promise<void> {
    const program = process.env.BOUTON ?? "../build/bouton";
    const folders = { XDG_CACHE_HOME: this.folder, XDG_STATE_HOME: this.folder };
    const child = spawn(program, ["serve", "--port", port, "--no-open"], {
      env: {
        ...process.env,
        ...folders,
        BOUTON_TOKEN: keepsToken ? this.address.searchParams.get("token")! : "",
      },
    });
    const exit = once(child, "exit");
    this.stop = async () => {
      child.kill("SIGINT");
      await exit;
    };
    const [line] = await once(child.stdout, "data");
    this.address = new URL(/http\S+/.exec(String(line))![0]);
    this.page = SITE ? await this.host.start() : this.address;
    this.origins.push(this.page.origin);
  }

  async ask(route: string, body: object) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" } };
    const url = `${this.address.origin}/api/${route}${this.address.search}`;
    return (await fetch(url, { ...request, body: JSON.stringify(body) })).json();
  }
}

export const test = base.extend<{ server: Server; visit: (state?: string) => Promise<unknown> }>({
  // eslint-disable-next-line no-empty-pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    server.host.stop();
    await server.stop();
    rmSync(server.folder, { recursive: true });
  },
  // Each visit loads the page anew, as a link with the server's token does.
  visit: ({ page, server }, use) => {
    let visits = 0;
    return use((state = "") => page.goto(`${server.page}${SITE ? `?${++visits}` : ""}#${state}`));
  },
  // Whatever a test does, the page throws nothing and asks nothing of any other host.
  context: async ({ context, server }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (![...server.origins, "data:", "blob:"].some((own) => request.url().startsWith(own))) {
        faults.push(request.url());
      }
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const editor = (page: Page) => page.getByRole("textbox", { name: "Rules" });
export const turns = (page: Page) => page.locator(".history li");
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export async function write(page: Page, rules: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(rules);
}

/** The text of the file that a button saves. */
export async function saved(page: Page, button: Locator): Promise<string> {
  const download = page.waitForEvent("download");
  await button.click();
  return readFileSync(await (await download).path(), "utf8");
}
