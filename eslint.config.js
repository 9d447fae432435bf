import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const games = readdirSync(new URL('src/games', import.meta.url));

const noGame = { regex: '(^|/)games/', message: 'Shared code must not import a game.' };
const noFramework = {
  regex: '^(node:|@nestjs/|@fastify/|(typeorm|pg|fastify|piscina|class-\\w+|fs|net|http)$)',
  message: 'Rules are pure: no Nest, TypeORM or I/O.',
};
const noServer = {
  regex:
    '\\.\\./(play|definitions|dice|leaderboard|database|http|config|cli|workers|health|metrics|dto)/|\\.(module|controller|service|repository|entity)\\.js$',
  message: 'Rules may import only other rules, engine/ and xml/.',
};
const noOtherGame = (game) => ({
  regex: `(\\.\\.|games)/(${games.filter((other) => other !== game).join('|')})/`,
  message: 'No game imports another.',
});
const restrictImports = (files, patterns, ignores = []) => ({
  files,
  ignores,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  globalIgnores(['**/dist', '**/schema.d.ts', '.parlour', 'coverage']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts', 'migrations/**/*.ts', 'web/src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // DTOs and entities are classes only to carry decorators, and are used as plain data.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['web/src/**'],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { globals: globals.browser },
  },
  { files: ['test/**'], languageOptions: { globals: globals.jest } },
  {
    files: ['test/client/**'],
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },

  // Imports point one way: a game → play → engine. Only the two entry points list the games.
  restrictImports(['src/**'], [noGame], ['src/app.module.ts', 'src/main.ts']),
  restrictImports(
    ['src/engine/**'],
    [noFramework, { regex: '^\\.\\./(?!common/)', message: 'engine/ imports only common/.' }],
  ),
  restrictImports(['src/xml/**'], [noGame, noFramework, noServer]),
  games.flatMap((game) => [
    restrictImports([`src/games/${game}/**`], [noOtherGame(game)]),
    restrictImports(
      [`src/games/${game}/{rules,solver}/**`],
      [noOtherGame(game), noFramework, noServer],
    ),
  ]),
);
