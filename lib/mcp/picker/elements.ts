type Child = Node | string | false | undefined;

/** Children are appended as nodes, so a creator's text stays text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) made.setAttribute(name, value);
  made.append(...children.filter((child): child is Node | string => !!child));
  return made;
}

interface ButtonOptions {
  /** Identifies the button, so that it keeps the focus when the page is drawn again. */
  id: string;
  look?: string;
  name?: string;
  isOff?: boolean;
  onClick(): unknown;
}

export function button(options: ButtonOptions, ...children: Child[]): HTMLButtonElement {
  const { id, look, name, isOff, onClick } = options;
  // Not `disabled`, which would drop the focus.
  const attributes = { id, class: look, 'aria-label': name, 'aria-disabled': String(!!isOff) };
  const made = element('button', { type: 'button', ...attributes }, ...children);
  // The first click of a double one may be answered before the second comes.
  made.addEventListener('click', ({ detail }) => void (!isOff && detail < 2 && onClick()));
  return made;
}

export function replaceKeepingFocus(holder: HTMLElement, children: Child[]): void {
  const focused = document.hasFocus() && document.activeElement?.id;
  holder.replaceChildren(...children.filter((child): child is Node | string => !!child));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
