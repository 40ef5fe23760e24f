// The page's part of the one catalogue of messages: the entries whose context is "web".

import chinese from "../../po/zh_CN.po";

let current: "en" | "zh" = "en";

export const language = (): string => current;

export function setLanguage(name: string): void {
  current = name === "zh" ? "zh" : "en";
}

/** The message, with the values in the places of {}, or of {0}, {1} and so on. */
export function tr(english: string, ...values: (string | number)[]): string {
  let next = 0;
  const message =
    (current === "zh" && Object.hasOwn(chinese, english) && chinese[english]) || english;
  return values.length === 0
    ? message
    : message.replace(/\{(\d*)\}/g, (_, index) => String(values[index ? Number(index) : next++]));
}
