// Installs the page's packages, unless those of the lock file are there already.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";

const [lock, installed] = ["package-lock.json", "node_modules/installed.json"];
if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(lock))) {
  execSync("npm ci --ignore-scripts --loglevel error", { stdio: "inherit" });
  copyFileSync(lock, installed);
}
