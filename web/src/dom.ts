// Builds elements. A string only ever becomes a text node or an attribute.

export type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined | EventListener>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/** Replaces the children. The focus stays on whichever new one has its `data-key`. */
export function fill(parent: Element, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  if (key) {
    parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
  }
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return el("section", { class: "card" }, title && el("h2", {}, title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return el("div", { class: "row" }, ...children);
}

export function button(label: string, action: () => void, kind = ""): HTMLButtonElement {
  return el("button", { type: "button", class: kind, onclick: action }, label);
}

function labelled(label: string, control: HTMLElement): HTMLElement {
  control.setAttribute("aria-label", label);
  control.dataset.key = label;
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** The letters that an input method is still composing are not typed yet. */
export function onTyping(input: HTMLInputElement | HTMLTextAreaElement, change: () => void): void {
  let heard = input.value;
  const hear = (event: Event): void => {
    if (event instanceof InputEvent && event.isComposing) return;
    // Browsers differ in whether `input` follows `compositionend`.
    if (event.type === "input" || input.value !== heard) change();
    heard = input.value;
  };
  input.addEventListener("input", hear);
  input.addEventListener("compositionstart", () => (heard = input.value));
  input.addEventListener("compositionend", hear);
}

export function textInput(
  label: string,
  value: string,
  change: (value: string) => void,
  hint = "",
): HTMLElement {
  const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const input = el("input", { type: "text", value, placeholder: hint, ...plain });
  onTyping(input, () => change(input.value));
  return labelled(label, input);
}

export function select(
  label: string,
  choices: [value: string, text: string][],
  value: string,
  change: (value: string) => void,
): HTMLElement {
  const options = choices.map(([one, text]) =>
    el("option", { value: one, selected: one === value }, text),
  );
  const control = el("select", {}, ...options);
  control.addEventListener("change", () => change(control.value));
  return labelled(label, control);
}

export function checkbox(label: string, on: boolean, change: (on: boolean) => void): HTMLElement {
  const input = el("input", { type: "checkbox", checked: on, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  return el("label", { class: "check" }, input, label);
}

/** Paragraphs from the solver, in which one that starts with a space is laid out. */
export function prose(paragraphs: string[]): HTMLElement {
  const box = el("div", { class: "prose" });
  for (const text of paragraphs) {
    const last = box.lastElementChild;
    if (!text.startsWith(" ")) {
      if (text) box.append(el("p", {}, text));
    } else if (last instanceof HTMLPreElement) {
      last.append(`\n${text}`);
    } else {
      box.append(el("pre", { tabindex: 0 }, text));
    }
  }
  return box;
}

/** As an image, so that nothing in it can run. */
export function picture(svg: string, description: string): HTMLImageElement {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return el("img", { class: "picture", src, alt: description });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Runs once the calls have paused, unless the view has gone by then. */
export function debounced(view: AbortSignal, action: () => void): () => void {
  let timer = 0;
  view.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, 150);
  };
}
