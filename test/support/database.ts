import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

export async function query(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export function embeddedDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-data-'));
  const empty = process.env.TEST_EMPTY_DATA_DIR;
  if (empty) cpSync(empty, folder, { recursive: true });
  return {
    env: { DATA_DIR: folder },
    drop: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

/**
 * An empty database, as the settings that lead to it: on the server at `serverUrl` if there is
 * one, else embedded.
 */
export async function createDatabase(serverUrl = process.env.TEST_DATABASE_URL) {
  if (!serverUrl) return embeddedDatabase();
  const name = `parlour_${randomUUID().replaceAll('-', '')}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    env: { DATABASE_URL: url.href },
    drop: () => query(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}
