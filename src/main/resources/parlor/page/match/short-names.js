const SHORT_NAME = 16;

/**
 * For a line that cannot wrap, where a long name would push out the words after it.
 * @type {(text: string, names: string[]) => string}
 */
export const withShortNames = (text, names) =>
  names
    .filter((name) => [...name].length > SHORT_NAME + 1)
    .reduce(
      (short, name) => short.replaceAll(name, () => [...name].slice(0, SHORT_NAME).join("") + "…"),
      text,
    );
