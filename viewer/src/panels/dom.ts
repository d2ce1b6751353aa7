/** Strings become text nodes, so no name is ever read as markup. Null children are left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string | null)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    if (child !== null) made.append(child);
  }
  return made;
}

/** Isolated, so that one written from right to left does not reorder what is round it. */
export function name(text: string): HTMLElement {
  return text.trim() ? element("bdi", { title: text }, text) : element("i", {}, "unnamed");
}

export function section(id: string, title: string, ...children: (Node | null)[]): HTMLElement {
  return element("section", { id }, element("h2", {}, title), ...children);
}
