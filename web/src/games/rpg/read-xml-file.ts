/**
 * A file's text as the server would read it, now declared as UTF-8. Throws an error that a designer
 * can act on if the server would refuse the bytes.
 */
export async function readXmlFile(file: File): Promise<string> {
  // The decoder's tables of encodings are large, so they load only when a file is opened.
  const { declareUtf8, decodeXml, MAX_XML_BYTES } =
    await import('../../../../src/xml/decode').catch((cause: unknown) => {
      throw new Error('The server cannot be reached. Reload, and open the file again.', { cause });
    });
  // One byte past the limit is enough to refuse a file of any size.
  const bytes = new Uint8Array(await file.slice(0, MAX_XML_BYTES + 1).arrayBuffer());
  const { value, errors } = decodeXml(bytes);
  if (value !== null) return declareUtf8(value);
  throw new Error(
    errors.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message)).join(' '),
  );
}
