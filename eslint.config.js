import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default defineConfig([
  globalIgnores([".*/", "site/"]),
  {
    files: ["{builder,templates,content,tests,benchmarks}/**/*.js"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // Readers' browsers go back to Safari 16.4. tsconfig.json holds the language's own built-ins to that line.
  {
    files: ["{templates,content}/**/*.js"],
    extends: [compat.configs["flat/recommended"]],
    languageOptions: { ecmaVersion: 2023 },
  },
  {
    files: ["templates/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          // Later than that, but in Safari 16.4 or harmless where unknown.
          allowAtRules: ["container", "page"],
          allowFunctions: ["color-mix"],
          allowProperties: [
            ...["container-type", "mask-image", "outline", "overscroll-behavior", "print-color-adjust", "resize"],
            ...["content-visibility", "font-variant-emoji", "forced-color-adjust", "orphans", "widows", "zoom"],
            ...["scrollbar-color", "scrollbar-width", "text-size-adjust", "text-wrap", "text-wrap-style"],
          ],
          allowPropertyValues: { "break-after": ["avoid"], "font-family": ["math"] },
          allowSelectors: ["details-content", "has", "marker", "selection"],
        },
      ],
    },
  },
]);
