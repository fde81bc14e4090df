/**
 * A `ref` for a choice that has just come up.
 * @param {HTMLElement | null} group
 */
export function focusFirstButton(group) {
  group?.querySelector("button")?.focus();
}
