import js from "@eslint/js";
import globals from "globals";

const asText = "Text from a PDF, a file name or a model must stay text: build nodes with h().";
const markupSinks = [
  "innerHTML",
  "outerHTML",
  "insertAdjacentHTML",
  "setHTMLUnsafe",
  "createContextualFragment",
  "srcdoc",
];

export default [
  js.configs.recommended,
  { files: ["peers/*.js", "test/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["static/js/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-len": ["error", { code: 120 }],
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: asText })),
        { object: "document", property: "write", message: asText },
      ],
    },
  },
];
