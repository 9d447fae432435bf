/**
 * Brings a game's deadline forward to `inMs` from now. A stall on a busy machine must not earn the
 * game more time, so the heartbeat is set ahead, and by default the deadline is well in the past.
 */
export async function expireTurn(sql, table, inMs = -5000) {
  await sql(`INSERT INTO heartbeat VALUES (true, now() + interval '1 minute', 'epoch')
    ON CONFLICT (id) DO UPDATE SET beat_at = excluded.beat_at, resumed_at = excluded.resumed_at`);
  await sql('DELETE FROM outages');
  await sql(`UPDATE games SET deadline = now() + ($2 - 1) * interval '1 ms' WHERE id = $1`, [
    table.id,
    inMs,
  ]);
}
