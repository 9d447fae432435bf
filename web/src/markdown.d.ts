/** See `web/markdown-plugin.js`. */
declare module '*.md?html' {
  const html: string;
  export default html;
}
