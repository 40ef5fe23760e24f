// The page's part of the one catalogue of messages: the entries whose context is "web".

import chinese from "../../po/zh_CN.po";

let current: "en" | "zh" = "en";

export const language = (): string => current;

export function setLanguage(name: string): void {
  current = name === "zh" ? "zh" : "en";
}

const WIDE = /[\u3000-\u9fff\uff00-\uffef]/;

/** In a row, with no space after one that ends in Chinese. */
export function sentences(...all: (string | false | null | undefined)[]): string {
  return all.reduce<string>((text, next) => {
    const gap = text && !WIDE.test(text.slice(-1)) ? " " : "";
    return next ? text + gap + next : text;
  }, "");
}

/**
 * The message, with the values in the places of {}, or of {0}, {1} and so on. A space beside one is
 * dropped where it would stand between two Chinese characters.
 */
export function tr(english: string, ...values: (string | number)[]): string {
  let next = 0;
  const message =
    (current === "zh" && Object.hasOwn(chinese, english) && chinese[english]) || english;
  if (values.length === 0) return message;
  return message.replace(/( ?)\{(\d*)\}( ?)/g, (whole, before, index, after, at) => {
    const value = String(values[index ? Number(index) : next++]);
    const touch = (a = "", b = ""): boolean => WIDE.test(a) && WIDE.test(b);
    const left = touch(message[at - 1], value[0]) ? "" : before;
    return left + value + (touch(value.at(-1), message[at + whole.length]) ? "" : after);
  });
}
