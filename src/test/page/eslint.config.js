import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, sha256: "readonly" } },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-lines": ["error", 320],
      "no-shadow": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { object: "location", property: "pathname", message: "It may begin with a proxy's path: use currentPath()." },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
          message: "Names and titles must stay text.",
        },
      ],
    },
  },
  { files: ["**/lib/router.js"], rules: { "no-restricted-properties": "off" } },
  {
    // The starter bot and the benchmark's rival run in Node, and are meant to be short.
    files: ["**/*.mjs", "**/*.cjs"],
    languageOptions: { globals: globals.nodeBuiltin },
    rules: {
      curly: ["error", "multi-line"],
      "no-unused-vars": ["error", { varsIgnorePattern: "^_$" }],
    },
  },
];
