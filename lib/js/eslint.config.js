// For lib/js, tests/js and bench/js. `npm run lint` runs it from the top of the repository.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
    { ignores: ['**/dist/', '**/build/'] },
    js.configs.recommended,
    ...typescript.configs.recommended,
    { files: ['**/*.js'], languageOptions: { globals: globals.node } },
    { rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'max-len': ['error', 120] } },
];
