import { chinese } from "./chinese";
import { english } from "./english";

/** The page's words in the language of the moment. */
export let t = english;

export function speak(language: string): void {
  t = language === "zh" ? chinese : english;
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
}
