// The fields that forms share.
import { el } from "../lib/html.js";
import { games } from "../lib/server-info.js";

/** @typedef {import("../lib/html.js").Content} Content */

/**
 * A choice among a few, as radio buttons that look like chips.
 * @template T
 * @param {string} label
 * @param {[T, Content][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} onChoice
 * @param {string} [className] the group's class
 */
export function radios(label, choices, chosen, onChoice, className = "chips") {
  return el(
    "fieldset",
    { class: className },
    el("legend", label),
    choices.map(([value, content]) =>
      el(
        "label.chip",
        el("input", {
          type: "radio",
          name: label,
          checked: value === chosen,
          onChange: () => onChoice(value),
        }),
        content,
      ),
    ),
  );
}

/**
 * @template T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} onChoice
 */
export function selectField(label, choices, chosen, onChoice) {
  /** @param {{currentTarget: HTMLSelectElement}} change */
  const onChange = (change) => onChoice(choices[change.currentTarget.selectedIndex][0]);
  return el(
    "label.field",
    label,
    el(
      "select",
      { onChange },
      choices.map(([value, text]) => el("option", { selected: value === chosen }, text)),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} onText
 * @param {Record<string, unknown>} [attributes]
 */
export function textField(label, value, onText, attributes) {
  /** @param {{currentTarget: HTMLInputElement}} input */
  const onInput = (input) => onText(input.currentTarget.value);
  return el("label.field", label, el("input", { value, onInput, ...attributes }));
}

/**
 * @param {string} value
 * @param {(value: string) => void} onText
 */
export function nameField(value, onText) {
  return textField("Your name", value, onText, {
    placeholder: "Guest",
    autocomplete: "nickname",
    enterKeyHint: "go",
  });
}

/**
 * @param {string} chosen a game's id, or nothing for all
 * @param {(game: string) => void} onChoice
 * @param {(game: string) => number | string} [count]
 */
export function gameFilter(chosen, onChoice, count) {
  /** @type {[string, Content][]} */
  const choices = [{ id: "", title: "All" }, ...games].map(({ id, title }) => [
    id,
    [title, count && el("span.count-badge", count(id))],
  ]);
  return radios("Game", choices, chosen, onChoice, "chips filter");
}

/** @param {string} fault */
export function faultLine(fault) {
  return fault && el("p.fault", { role: "alert" }, fault);
}

/**
 * @param {string} label
 * @param {string} detail
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, detail, checked, onChange) {
  return el(
    "label.check",
    el("input", { type: "checkbox", checked, onChange: () => onChange(!checked) }),
    el("span", `${label} `, el("span.note", `— ${detail}`)),
  );
}
