import { transformSync } from '@swc/core';
import { blocksOf, page } from './pages.js';

// The page's test runs as this file's own.
const [source] = blocksOf(page('docs/qa.md'), 'ts');
const { code } = transformSync(source, { module: { type: 'commonjs' }, jsc: { target: 'es2023' } });
new Function('require', 'exports', code)(require, {});
