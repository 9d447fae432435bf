const DECLARED = /^(\s*<\?xml[^>]*?encoding\s*=\s*["'])([^"']+)/i;

/** A file's text, however Notepad or another editor saved it, now declared as UTF-8. */
export async function readXmlFile(file: File): Promise<string> {
  return decode(new Uint8Array(await file.arrayBuffer())).replace(DECLARED, '$1utf-8');
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const declared = DECLARED.exec(new TextDecoder().decode(bytes))?.[2];
    const legacy = declared && !/^utf/i.test(declared) ? declared : 'windows-1252';
    return new TextDecoder(legacy).decode(bytes);
  }
}
