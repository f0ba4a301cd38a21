// Making and finding elements. Users' text enters the page only as text nodes.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

export function button(text: string, onclick: () => void, label = text): HTMLButtonElement {
  return make("button", { type: "button", onclick, ariaLabel: label }, text);
}

/** Tells the user something in the line that a screen reader follows. */
export function say(text: string): void {
  byId("status", HTMLParagraphElement).textContent = text;
}

export function download(name: string, contents: Uint8Array): void {
  // As bytes of no known type, a saved web page is never shown as part of this site.
  const href = URL.createObjectURL(new Blob([contents.slice()], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
