import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  { files: ["data/**/*.js"], languageOptions: { globals: globals.browser } },
  // The report's scripts are inlined in its page.
  { files: ["data/report/*.js"], languageOptions: { sourceType: "script" } },
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
